//! Uses the management canister. It has no `.did` file: its types come from `export_candid!`.

use candid::{Nat, Principal};
use ic_cdk::{call::Call, query, update};
use ic_cdk_management_canister as ic;
use k256::ecdsa::signature::{hazmat::PrehashVerifier, Verifier};
use std::{cell::RefCell, collections::BTreeMap, error::Error, time::Duration};

thread_local! {
    static NAMES: RefCell<BTreeMap<u64, String>> = RefCell::default();
}

type Outcome<T> = Result<T, Box<dyn Error>>;

const KEY: &str = "test_key_1";
const MESSAGE: [u8; 32] = [7; 32];

fn told<T>(outcome: Outcome<T>) -> Result<T, String> {
    outcome.map_err(|error| error.to_string())
}

/// Nearly all of its cost is in libraries.
#[update]
fn add(count: u64) {
    let mut names = NAMES.take();
    for number in 0..count {
        names.insert(number, number.to_string());
    }
    NAMES.set(names);
}

#[update]
fn fail_later() {
    ic_cdk_timers::set_timer(Duration::from_secs(5), async { panic!("too late") });
}

/// The body of the response, in upper case.
#[update]
async fn fetch(url: String) -> Result<String, String> {
    let transform = ic::transform_context_from_query("shout".into(), vec![]);
    let request = ic::HttpRequestArgs {
        url,
        transform: Some(transform),
        ..Default::default()
    };
    let response = ic::http_request(&request).await;
    let body = response.map_err(|error| error.to_string())?.body;
    Ok(String::from_utf8_lossy(&body).into())
}

#[query(hidden = true)]
fn shout(mut raw: ic::TransformArgs) -> ic::HttpRequestResult {
    assert!(raw.response.status == 200_u8, "the server failed");
    raw.response.body.make_ascii_uppercase();
    raw.response
}

/// Whether an ECDSA, a BIP 340 and an Ed25519 signature fit the keys for `path`. They are made for
/// the path "a".
#[update]
async fn verify(path: String) -> Result<Vec<bool>, String> {
    let all = async {
        Ok(vec![
            verify_ecdsa(&path).await?,
            verify_schnorr(&path, ic::SchnorrAlgorithm::Bip340secp256k1).await?,
            verify_schnorr(&path, ic::SchnorrAlgorithm::Ed25519).await?,
        ])
    };
    told(all.await)
}

async fn verify_ecdsa(path: &str) -> Outcome<bool> {
    let key_id = ic::EcdsaKeyId {
        curve: ic::EcdsaCurve::Secp256k1,
        name: KEY.into(),
    };
    let key = ic::ecdsa_public_key(&ic::EcdsaPublicKeyArgs {
        canister_id: None,
        derivation_path: vec![path.into()],
        key_id: key_id.clone(),
    })
    .await?;
    let signed = ic::sign_with_ecdsa(&ic::SignWithEcdsaArgs {
        message_hash: MESSAGE.into(),
        derivation_path: vec!["a".into()],
        key_id,
    })
    .await?;
    let key = k256::ecdsa::VerifyingKey::from_sec1_bytes(&key.public_key).or(Err("no key"))?;
    let signature =
        k256::ecdsa::Signature::from_slice(&signed.signature).or(Err("no signature"))?;
    Ok(key.verify_prehash(&MESSAGE, &signature).is_ok())
}

async fn verify_schnorr(path: &str, algorithm: ic::SchnorrAlgorithm) -> Outcome<bool> {
    let key_id = ic::SchnorrKeyId {
        algorithm,
        name: KEY.into(),
    };
    let key = ic::schnorr_public_key(&ic::SchnorrPublicKeyArgs {
        canister_id: None,
        derivation_path: vec![path.into()],
        key_id: key_id.clone(),
    })
    .await?;
    let signed = ic::sign_with_schnorr(&ic::SignWithSchnorrArgs {
        message: MESSAGE.into(),
        derivation_path: vec!["a".into()],
        key_id,
        aux: None,
    })
    .await?;
    let (key, signature) = (&key.public_key[..], &signed.signature[..]);
    let checked = if algorithm == ic::SchnorrAlgorithm::Ed25519 {
        ed25519_dalek::VerifyingKey::try_from(key)
            .and_then(|key| key.verify(&MESSAGE, &signature.try_into()?))
    } else {
        k256::schnorr::VerifyingKey::from_bytes(&key[1..])
            .and_then(|key| key.verify_raw(&MESSAGE, &signature.try_into()?))
    };
    Ok(checked.is_ok())
}

/// Creates a canister with this module.
#[update]
async fn spawn(module: Vec<u8>) -> Principal {
    let created =
        ic::create_canister_with_extra_cycles(&Default::default(), 1_000_000_000_000).await;
    let canister_id = created.expect("cannot create").canister_id;
    ic::install_code(&ic::InstallCodeArgs {
        mode: ic::CanisterInstallMode::Install,
        canister_id,
        wasm_module: module,
        arg: vec![],
    })
    .await
    .expect("cannot install");
    canister_id
}

/// Gives it cycles, stops it, and deletes it. Returns its last balance, and what a call then gets.
#[update]
async fn retire(canister_id: Principal) -> Result<(Nat, String), String> {
    let steps = async {
        let target = ic::CanisterIdRecord { canister_id };
        ic::deposit_cycles(&target, 500).await?;
        ic::stop_canister(&target).await?;
        let cycles = ic::canister_status(&target).await?.cycles;
        ic::delete_canister(&target).await?;
        let refusal = Call::unbounded_wait(canister_id, "any").await.err();
        Ok((cycles, refusal.ok_or("it still answers")?.to_string()))
    };
    told(steps.await)
}

ic_cdk::export_candid!();

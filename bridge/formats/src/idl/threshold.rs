//! Threshold signatures, derived as on the network but from master keys that are no secret.

use super::boundary::ffi::{ExtendedPublicKey, SignatureScheme, ThresholdKey};
use crate::guard::Result;

fn secp256k1_key(key: &ThresholdKey) -> (ic_secp256k1::PrivateKey, [u8; 32]) {
    use ic_secp256k1::{DerivationIndex, DerivationPath, PrivateKey};
    let path = key.path.iter().map(|it| DerivationIndex(it.bytes.clone()));
    PrivateKey::generate_from_seed(&master_seed(key))
        .derive_subkey(&DerivationPath::new(path.collect()))
}

fn ed25519_key(key: &ThresholdKey) -> (ic_ed25519::DerivedPrivateKey, [u8; 32]) {
    use ic_ed25519::{DerivationIndex, DerivationPath, PrivateKey};
    let path = key.path.iter().map(|it| DerivationIndex(it.bytes.clone()));
    PrivateKey::generate_from_seed(&master_seed(key))
        .derive_subkey(&DerivationPath::new(path.collect()))
}

fn master_seed(key: &ThresholdKey) -> Vec<u8> {
    [&[key.scheme.repr], key.name.as_bytes()].concat()
}

pub fn threshold_public_key(key: &ThresholdKey) -> ExtendedPublicKey {
    if key.scheme == SignatureScheme::Ed25519 {
        let (secret, chain_code) = ed25519_key(key);
        let key = secret.public_key().serialize_raw().into();
        return ExtendedPublicKey { key, chain_code };
    }
    let (secret, chain_code) = secp256k1_key(key);
    let key = secret.public_key().serialize_sec1(true);
    ExtendedPublicKey { key, chain_code }
}

pub fn threshold_sign(key: &ThresholdKey, message: &[u8]) -> [u8; 64] {
    match key.scheme {
        SignatureScheme::Ecdsa => secp256k1_key(key).0.sign_digest_with_ecdsa(message),
        SignatureScheme::Bip340 => secp256k1_key(key)
            .0
            .sign_message_with_bip340_no_rng(message),
        _ => ed25519_key(key).0.sign_message(message),
    }
}

pub fn threshold_sign_taproot(
    key: &ThresholdKey,
    message: &[u8],
    merkle_root: &[u8],
) -> Result<[u8; 64]> {
    let (secret, _) = secp256k1_key(key);
    let signature = secret.sign_message_with_bip341_no_rng(message, merkle_root);
    Ok(signature.map_err(|_| "the Merkle root must have 0 or 32 bytes")?)
}

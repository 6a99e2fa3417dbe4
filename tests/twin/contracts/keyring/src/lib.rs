//! A wallet that stores signers, and takes signatures, in the layout of passkey-kit's.
#![no_std]
#[path = "../../webauthn.rs"]
mod webauthn;

use soroban_sdk::{
    auth::Context, contract, contractimpl, contracttype, Address, Bytes, BytesN, Env, Map, Vec,
};

#[contracttype]
#[derive(Clone)]
pub enum Key {
    Policy(Address),
    Ed25519(BytesN<32>),
    Secp256r1(Bytes),
}

/// The number is how much a signer counts.
#[contracttype]
pub enum Stored {
    Other(u32),
    Secp256r1(BytesN<65>, u32),
}

#[contracttype]
#[derive(Clone)]
pub struct Assertion {
    pub authenticator_data: Bytes,
    pub client_data_json: Bytes,
    pub signature: BytesN<64>,
}

#[contracttype]
#[derive(Clone)]
pub enum Proof {
    Policy,
    Ed25519(BytesN<64>),
    Secp256r1(Assertion),
}

#[contracttype]
pub struct Proofs(pub Map<Key, Proof>);

#[contract]
pub struct Keyring;

#[contractimpl]
impl Keyring {
    pub fn add(env: Env, key: Key, stored: Stored) {
        env.storage().persistent().set(&key, &stored);
    }

    /// As another wallet's policy.
    pub fn allow() {}

    pub fn __check_auth(env: Env, payload: BytesN<32>, proofs: Proofs, _calls: Vec<Context>) {
        let mut total = 0;
        for (key, proof) in proofs.0 {
            let stored: Stored = env.storage().persistent().get(&key).unwrap();
            total += match (key, proof, stored) {
                (Key::Policy(policy), Proof::Policy, Stored::Other(weight)) => {
                    KeyringClient::new(&env, &policy).allow();
                    weight
                }
                (Key::Ed25519(key), Proof::Ed25519(signature), Stored::Other(weight)) => {
                    env.crypto()
                        .ed25519_verify(&key, payload.as_ref(), &signature);
                    weight
                }
                (_, Proof::Secp256r1(proof), Stored::Secp256r1(key, weight)) => {
                    let parts = [proof.authenticator_data, proof.client_data_json];
                    webauthn::check(&env, &key, payload.to_array(), parts, &proof.signature);
                    weight
                }
                _ => 0,
            };
        }
        assert!(total >= 2, "too few signers");
    }
}

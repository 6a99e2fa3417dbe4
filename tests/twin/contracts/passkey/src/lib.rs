//! A wallet with one passkey.
#![no_std]
#[path = "../../webauthn.rs"]
mod webauthn;

use soroban_sdk::{auth::Context, contract, contractimpl, contracttype, Bytes, BytesN, Env, Vec};

#[contracttype]
pub struct Assertion {
    pub authenticator_data: Bytes,
    pub client_data_json: Bytes,
    pub signature: BytesN<64>,
}

#[contract]
pub struct Passkey;

#[contractimpl]
impl Passkey {
    pub fn __constructor(env: Env, key: BytesN<65>) {
        env.storage().instance().set(&0u32, &key);
    }

    pub fn length(data: Bytes) -> u32 {
        data.len()
    }

    pub fn __check_auth(env: Env, payload: BytesN<32>, proof: Assertion, _calls: Vec<Context>) {
        let key = env.storage().instance().get(&0u32).unwrap();
        let parts = [proof.authenticator_data, proof.client_data_json];
        webauthn::check(&env, &key, payload.to_array(), parts, &proof.signature);
    }
}

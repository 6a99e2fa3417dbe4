//! An account that stores rules, and takes signatures, in the layout of OpenZeppelin's.
#![no_std]
#[path = "../../webauthn.rs"]
mod webauthn;

use soroban_sdk::{
    auth::Context,
    contract, contractimpl, contracttype,
    xdr::{FromXdr, ToXdr},
    Address, Bytes, BytesN, Env, IntoVal, Map, Vec,
};

#[contracttype]
#[derive(Clone, PartialEq)]
pub enum Member {
    Delegated(Address),
    External(Address, Bytes),
}

#[contracttype]
pub enum Scope {
    Default,
    CallContract(Address),
}

#[contracttype]
pub struct Rule {
    pub context_type: Scope,
    pub signer_ids: Vec<u32>,
    pub quorum: u32,
}

#[contracttype]
pub struct Seat {
    pub signer: Member,
}

#[contracttype]
pub enum Key {
    ContextRuleData(u32),
    SignerData(u32),
}

#[contracttype]
pub struct Assertion {
    pub authenticator_data: Bytes,
    pub client_data: Bytes,
    pub signature: BytesN<64>,
}

#[contracttype]
pub struct Votes {
    pub context_rule_ids: Vec<u32>,
    pub signers: Map<Member, Bytes>,
}

fn check_vote(env: &Env, digest: &BytesN<32>, member: Member, proof: Bytes) {
    match member {
        Member::Delegated(address) => {
            address.require_auth_for_args((digest.clone(),).into_val(env))
        }
        Member::External(_, key) if key.len() == 32 => {
            let (key, proof) = (key.try_into().unwrap(), proof.try_into().unwrap());
            env.crypto().ed25519_verify(&key, digest.as_ref(), &proof);
        }
        Member::External(_, key) => {
            let (key, proof) = (
                key.try_into().unwrap(),
                Assertion::from_xdr(env, &proof).unwrap(),
            );
            let parts = [proof.authenticator_data, proof.client_data];
            webauthn::check(env, &key, digest.to_array(), parts, &proof.signature);
        }
    }
}

#[contract]
pub struct Council;

#[contractimpl]
impl Council {
    pub fn seat(env: Env, id: u32, signer: Member) {
        env.storage()
            .persistent()
            .set(&Key::SignerData(id), &Seat { signer });
    }

    pub fn rule(env: Env, id: u32, rule: Rule) {
        env.storage()
            .persistent()
            .set(&Key::ContextRuleData(id), &rule);
    }

    pub fn __check_auth(env: Env, payload: BytesN<32>, votes: Votes, calls: Vec<Context>) {
        let store = env.storage().persistent();
        assert!(votes.context_rule_ids.len() == calls.len());
        for id in votes.context_rule_ids.iter() {
            let rule: Rule = store.get(&Key::ContextRuleData(id)).unwrap();
            let seats = rule
                .signer_ids
                .iter()
                .map(|id| store.get::<_, Seat>(&Key::SignerData(id)).unwrap());
            let present = seats.filter(|seat| votes.signers.contains_key(seat.signer.clone()));
            assert!(present.count() as u32 >= rule.quorum, "no quorum");
        }
        let mut signed = Bytes::from(payload);
        signed.append(&votes.context_rule_ids.to_xdr(&env));
        let digest = env.crypto().sha256(&signed).to_bytes();
        for (member, proof) in votes.signers {
            check_vote(&env, &digest, member, proof);
        }
    }
}

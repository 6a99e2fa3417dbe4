#![no_std]
use soroban_sdk::{contract, contractimpl, contracttype, Address, BytesN, ContractExecutable, Env};

#[contracttype]
pub struct Member {
    pub points: u32,
}

#[contract]
pub struct Club;

#[contractimpl]
impl Club {
    pub fn join(env: Env, who: Address) {
        env.storage().persistent().set(&who, &Member { points: 5 });
    }

    pub fn upgrade(env: Env, code: BytesN<32>) {
        env.deployer()
            .update_current_contract(ContractExecutable::Wasm(code));
    }
}

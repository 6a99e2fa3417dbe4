//! The contract that others call.
#![no_std]
use soroban_sdk::{contract, contracterror, contractimpl, symbol_short, token, Address, Env};

#[contracterror]
#[derive(Clone, Copy)]
pub enum BackError {
    /// The vault is shut for the night.
    VaultShut = 1,
}

#[contract]
pub struct Back;

#[contractimpl]
impl Back {
    pub fn ping() -> u32 {
        1
    }

    pub fn price(env: Env) -> u32 {
        let stored: Option<u32> = env.storage().instance().get(&symbol_short!("price"));
        stored.unwrap()
    }

    pub fn scale(base: u32, factor: u32, offset: u32) -> u32 {
        base * factor + offset
    }

    pub fn open() -> Result<u32, BackError> {
        Err(BackError::VaultShut)
    }

    pub fn collect(env: Env, asset: Address, from: Address, amount: i128) {
        token::Client::new(&env, &asset).transfer(&from, env.current_contract_address(), &amount);
    }
}

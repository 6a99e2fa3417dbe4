#![no_std]
use soroban_sdk::{contract, contractimpl, Env};

// Getters that differ only in their key, as every storage.rs has.
#[inline(never)]
fn fee_rate(e: &Env) -> u64 {
    e.storage().instance().get(&"fee_rate").unwrap()
}

#[inline(never)]
fn deadline(e: &Env) -> u64 {
    e.storage().instance().get(&"the_deadline").unwrap()
}

#[inline(never)]
fn cap(e: &Env) -> u64 {
    e.storage().instance().get(&"cap").unwrap()
}

#[contract]
pub struct Getters;

#[contractimpl]
impl Getters {
    pub fn init(e: Env) {
        e.storage().instance().set(&"fee_rate", &1u64);
        e.storage().instance().set(&"the_deadline", &2u64);
        e.storage().instance().set(&"cap", &3u64);
    }
    pub fn spin(e: Env) -> u64 {
        let mut sum = fee_rate(&e);
        loop {
            sum ^= deadline(&e);
            if sum == 0 {
                return cap(&e);
            }
        }
    }
    pub fn get_fee(e: Env) -> u64 {
        fee_rate(&e)
    }
    pub fn get_deadline(e: Env) -> u64 {
        deadline(&e)
    }
    pub fn get_cap(e: Env) -> u64 {
        cap(&e)
    }
}

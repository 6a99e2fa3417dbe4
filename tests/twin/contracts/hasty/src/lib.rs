//! Built without optimisation or overflow checks.
#![no_std]
use soroban_sdk::{contract, contractimpl};

#[contract]
pub struct Hasty;

#[contractimpl]
impl Hasty {
    pub fn add(a: u32, b: u32) -> u32 {
        a + b
    }
}

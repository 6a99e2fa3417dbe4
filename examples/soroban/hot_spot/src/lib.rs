#![no_std]

use soroban_sdk::contract;

#[contract]
pub struct Contract;

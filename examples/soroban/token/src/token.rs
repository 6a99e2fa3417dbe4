//! A token with balances in persistent storage, and events. Anyone may mint: it is for profiling.
#![no_std]

use soroban_sdk::{
    contract, contracterror, contractevent, contractimpl, contracttype, panic_with_error, Address,
    Env,
};

const DAY_IN_LEDGERS: u32 = 17_280;

#[contracttype]
enum Key {
    Balance(Address),
    Supply,
}

#[contracterror]
#[derive(Clone, Copy)]
pub enum TokenError {
    /// Amounts must be zero or more.
    NegativeAmount = 2,
    /// The sender holds less than the amount.
    InsufficientBalance = 3,
}

#[contractevent(data_format = "single-value")]
struct Mint {
    #[topic]
    to: Address,
    amount: i128,
}

#[contractevent(data_format = "single-value")]
struct Transfer {
    #[topic]
    from: Address,
    #[topic]
    to: Address,
    amount: i128,
}

#[contract]
pub struct Token;

#[contractimpl]
impl Token {
    /// Creates `amount` new tokens for `to`.
    pub fn mint(env: Env, to: Address, amount: i128) {
        check_amount(&env, amount);
        write_balance(&env, &to, read_balance(&env, &to) + amount);
        let supply = Self::total_supply(env.clone()) + amount;
        env.storage().instance().set(&Key::Supply, &supply);
        Mint { to, amount }.publish(&env);
    }

    /// Moves `amount` tokens. The sender must authorise it.
    pub fn transfer(env: Env, from: Address, to: Address, amount: i128) {
        from.require_auth();
        check_amount(&env, amount);
        let held = read_balance(&env, &from);
        if held < amount {
            panic_with_error!(&env, TokenError::InsufficientBalance);
        }
        write_balance(&env, &from, held - amount);
        write_balance(&env, &to, read_balance(&env, &to) + amount);
        Transfer { from, to, amount }.publish(&env);
    }

    /// How many tokens `id` holds.
    pub fn balance(env: Env, id: Address) -> i128 {
        read_balance(&env, &id)
    }

    /// How many tokens there are.
    pub fn total_supply(env: Env) -> i128 {
        env.storage().instance().get(&Key::Supply).unwrap_or(0)
    }
}

fn check_amount(env: &Env, amount: i128) {
    if amount < 0 {
        panic_with_error!(env, TokenError::NegativeAmount);
    }
}

fn read_balance(env: &Env, owner: &Address) -> i128 {
    let key = Key::Balance(owner.clone());
    env.storage().persistent().get(&key).unwrap_or(0)
}

fn write_balance(env: &Env, owner: &Address, amount: i128) {
    let key = Key::Balance(owner.clone());
    let storage = env.storage().persistent();
    storage.set(&key, &amount);
    storage.extend_ttl(&key, 29 * DAY_IN_LEDGERS, 30 * DAY_IN_LEDGERS);
}

//! A constant-product pool of two tokens. A trader pays it first, then calls `swap`.
#![no_std]

use soroban_sdk::{
    contract, contracterror, contractevent, contractimpl, contracttype, panic_with_error,
    token::TokenClient, Address, Env,
};

const FEE_PER_MILLE: i128 = 3;

#[contracttype]
enum Key {
    /// The token that the pool gives for this one.
    Counterpart(Address),
    Reserve(Address),
}

#[contracterror]
#[derive(Clone, Copy)]
pub enum PoolError {
    /// The pool already trades this token.
    AlreadyOpen = 1,
    /// The pool does not trade this token.
    UnknownToken = 2,
    /// The payment is too small to buy anything.
    NothingToSwap = 4,
}

#[contractevent]
struct Swap {
    #[topic]
    to: Address,
    amount_in: i128,
    amount_out: i128,
}

#[contract]
pub struct Pool;

#[contractimpl]
impl Pool {
    /// Starts trading two tokens for each other.
    pub fn open(env: Env, token_a: Address, token_b: Address) {
        let storage = env.storage().instance();
        for (token, other) in [(&token_a, &token_b), (&token_b, &token_a)] {
            let key = Key::Counterpart(token.clone());
            if storage.has(&key) {
                panic_with_error!(&env, PoolError::AlreadyOpen);
            }
            storage.set(&key, other);
        }
        update_reserves(&env, [&token_a, &token_b]);
    }

    /// Adds `amount` of `token` to the reserves, as a gift.
    pub fn deposit(env: Env, from: Address, token: Address, amount: i128) {
        from.require_auth();
        TokenClient::new(&env, &token).transfer(&from, env.current_contract_address(), &amount);
        update_reserves(&env, [&token, &counterpart(&env, &token)]);
    }

    /// Pays `to` for what the pool holds of `token_in` above its reserve. Returns the token and
    /// the amount paid.
    pub fn swap(env: Env, token_in: Address, to: Address) -> (Address, i128) {
        let pool = env.current_contract_address();
        let token_out = counterpart(&env, &token_in);
        let reserve_in = Self::reserve(env.clone(), token_in.clone());
        let reserve_out = Self::reserve(env.clone(), token_out.clone());
        let amount_in = TokenClient::new(&env, &token_in).balance(&pool) - reserve_in;
        let amount_out = quote(amount_in, reserve_in, reserve_out);
        if amount_out <= 0 {
            panic_with_error!(&env, PoolError::NothingToSwap);
        }
        TokenClient::new(&env, &token_out).transfer(&pool, &to, &amount_out);
        update_reserves(&env, [&token_in, &token_out]);
        Swap {
            to,
            amount_in,
            amount_out,
        }
        .publish(&env);
        (token_out, amount_out)
    }

    /// How much of `token` the pool prices its swaps by.
    pub fn reserve(env: Env, token: Address) -> i128 {
        let key = Key::Reserve(token);
        env.storage().instance().get(&key).unwrap_or(0)
    }
}

fn counterpart(env: &Env, token: &Address) -> Address {
    let key = Key::Counterpart(token.clone());
    let found = env.storage().instance().get(&key);
    found.unwrap_or_else(|| panic_with_error!(env, PoolError::UnknownToken))
}

fn quote(amount_in: i128, reserve_in: i128, reserve_out: i128) -> i128 {
    let after_fee = amount_in * (1000 - FEE_PER_MILLE);
    after_fee * reserve_out / (reserve_in * 1000 + after_fee)
}

fn update_reserves(env: &Env, tokens: [&Address; 2]) {
    let pool = env.current_contract_address();
    for token in tokens {
        let held = TokenClient::new(env, token).balance(&pool);
        let key = Key::Reserve(token.clone());
        env.storage().instance().set(&key, &held);
    }
}

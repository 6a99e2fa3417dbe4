//! Loops, calls, storage and events, for a debugger to step through.
#![no_std]
use core::hint::black_box;
use soroban_sdk::{
    contract, contractevent, contractimpl, contracttype, symbol_short, vec, Address, Env, Error,
    IntoVal, Map, Symbol, Vec,
};

#[contracttype]
pub enum Key {
    Score(Address),
    Rounds,
}

#[contractevent]
struct Awarded {
    #[topic]
    to: Address,
    points: u32,
}

fn square(number: u32) -> u32 {
    let product = number * number;
    black_box(product)
}

#[contract]
pub struct Walk;

#[contractimpl]
impl Walk {
    pub fn tally(count: u32) -> u32 {
        let mut total = 0;
        for round in 0..count {
            let points = square(round);
            // The running sum.
            total += points;
        }
        black_box(total)
    }

    pub fn tally_twice(count: u32) -> u64 {
        let first = Self::tally(count);
        let second = Self::tally(count);
        let (first, second) = (u64::from(first), u64::from(second));
        first + second
    }

    pub fn award(env: Env, to: Address, points: u32) -> u32 {
        to.require_auth();
        let key = Key::Score(to.clone());
        let before: u32 = env.storage().persistent().get(&key).unwrap_or(0);
        env.storage().instance().set(&Key::Rounds, &1_u32);
        env.storage()
            .persistent()
            .set(&key, &black_box(before + points));
        Awarded { to, points }.publish(&env);
        assert!(points < 100, "{points} points are too many");
        before
    }

    pub fn forget(env: Env, who: Address) {
        env.storage().persistent().remove(&Key::Score(who));
        black_box(&env);
    }

    /// Goes on if `other` fails.
    pub fn award_twice(env: Env, other: Address, points: u32) -> bool {
        let me = env.current_contract_address();
        let arguments = vec![&env, me.to_val(), points.into_val(&env)];
        let award = symbol_short!("award");
        let first = env.try_invoke_contract::<u32, Error>(&other, &award, arguments);
        let second = vec![&env, me.to_val(), 1_u32.into_val(&env)];
        env.invoke_contract::<u32>(&other, &award, second);
        first.is_ok()
    }

    pub fn inspect(table: Map<Symbol, Vec<i128>>, small: i64, flag: bool) -> u32 {
        black_box((&small, &flag));
        table.len()
    }

    pub fn spin() -> u64 {
        let mut turns = 0_u64;
        while black_box(true) {
            turns += 1;
        }
        turns
    }

    /// The loop is all in `core`.
    pub fn wait() -> Option<u64> {
        (0..u64::MAX).map(black_box).max()
    }
}

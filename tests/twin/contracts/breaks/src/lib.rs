#![no_std]
use soroban_sdk::unwrap::UnwrapOptimized;
use soroban_sdk::{
    contract, contracterror, contractimpl, contracttype, symbol_short, Address, Env, Val, Vec,
};

#[contracterror]
#[derive(Copy, Clone)]
pub enum Error {
    Expired = 1,
    Slippage = 2,
    Negative = 3,
}

#[contracttype]
pub enum Key {
    Price(Address),
    Owner,
    Limit,
    Session,
}

fn nonnegative(amount: i128) -> Result<(), Error> {
    if amount < 0 {
        return Err(Error::Negative);
    }
    Ok(())
}

// What `log!` calls in a build with debug assertions.
#[link(wasm_import_module = "x")]
extern "C" {
    #[link_name = "_"]
    fn log_from_linear_memory(text: u64, length: u64, values: u64, count: u64) -> u64;
}

fn log(text: &str) {
    let small = |number: usize| Val::from_u32(number as u32).to_val().get_payload();
    unsafe {
        log_from_linear_memory(
            small(text.as_ptr() as usize),
            small(text.len()),
            small(0),
            small(0),
        )
    };
}

#[contract]
pub struct Breaks;

#[contractimpl]
impl Breaks {
    pub fn swap(e: Env, amount: i128, least: i128, deadline: u64) -> Result<i128, Error> {
        nonnegative(amount)?;
        nonnegative(least)?;
        if e.ledger().timestamp() > deadline {
            return Err(Error::Expired);
        }
        if amount / 2 < least {
            return Err(Error::Slippage);
        }
        Ok(amount / 2)
    }

    pub fn add(a: u32, b: u32, c: u32) -> Result<u32, Error> {
        let first = a.checked_add(b).ok_or(Error::Slippage)?;
        let second = first.checked_add(c).ok_or(Error::Slippage)?;
        second.checked_add(1).ok_or(Error::Slippage)
    }

    pub fn book(env: Env, who: Address, seats: u32) -> u32 {
        who.require_auth();
        if env.storage().instance().has(&Key::Owner) {
            panic!("already booked");
        }
        if seats == 0 {
            panic!("no seats asked for");
        }
        if seats > 8 {
            panic!("too many seats");
        }
        env.storage().instance().set(&Key::Owner, &who);
        seats
    }

    pub fn set_limit_as_word(env: Env) {
        env.storage()
            .persistent()
            .set(&Key::Limit, &symbol_short!("ten"));
    }

    pub fn limit(env: Env) -> u32 {
        env.storage().persistent().get(&Key::Limit).unwrap()
    }

    pub fn keep_session(env: Env, ledgers: u32) {
        env.storage().temporary().set(&Key::Session, &1u32);
        env.storage()
            .temporary()
            .extend_ttl(&Key::Session, ledgers, ledgers);
    }

    pub fn session(env: Env) -> u32 {
        env.storage().temporary().get(&Key::Session).unwrap()
    }

    pub fn chatter(_note: Option<u32>) {
        log("héllo");
        log("escalating the fee");
    }

    pub fn price(e: Env, asset: Address) -> i128 {
        let key = Key::Price(asset);
        e.storage().persistent().get(&key).unwrap_optimized()
    }

    pub fn mul_div(a: i128, b: i128, c: i128) -> i128 {
        let product = a * b;
        product / c
    }

    pub fn sum(values: Vec<i128>) -> i128 {
        let mut total = 0;
        for value in values.iter() {
            total += value;
        }
        total
    }
}

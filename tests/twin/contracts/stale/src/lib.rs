#![no_std]
use soroban_sdk::token::TokenInterface;
use soroban_sdk::unwrap::UnwrapOptimized;
use soroban_sdk::{
    contract, contractclient, contractimpl, contracttype, Address, Env, MuxedAddress, String,
};

#[contracttype]
pub struct Quote {
    pub price: i128,
    pub time: u64,
}

#[contracttype]
pub enum Asset {
    Token(Address),
}

#[contractclient(name = "FeedClient")]
pub trait Feed {
    fn last(e: Env, asset: Asset) -> Option<Quote>;
}

#[contract]
pub struct Stale;

#[contractimpl]
impl Stale {
    pub fn last(_e: Env, _asset: Asset) -> Option<Quote> {
        None
    }

    pub fn value(e: Env, feed: Address) -> i128 {
        let quote = FeedClient::new(&e, &feed)
            .last(&Asset::Token(feed.clone()))
            .unwrap_optimized();
        quote.price + quote.time as i128
    }
}

#[contractimpl]
impl TokenInterface for Stale {
    fn balance(_e: Env, _id: Address) -> i128 {
        i128::MAX
    }
    fn allowance(_e: Env, _from: Address, _spender: Address) -> i128 {
        0
    }
    fn approve(_e: Env, _from: Address, _spender: Address, _amount: i128, _until: u32) {}
    fn transfer(_e: Env, _from: Address, _to: MuxedAddress, _amount: i128) {}
    fn transfer_from(_e: Env, _spender: Address, _from: Address, _to: Address, _amount: i128) {}
    fn burn(_e: Env, _from: Address, _amount: i128) {}
    fn burn_from(_e: Env, _spender: Address, _from: Address, _amount: i128) {}
    fn decimals(_e: Env) -> u32 {
        7
    }
    fn name(e: Env) -> String {
        String::from_str(&e, "Stale")
    }
    fn symbol(e: Env) -> String {
        Self::name(e)
    }
}

#![no_std]
use soroban_sdk::unwrap::UnwrapOptimized;
use soroban_sdk::{contract, contractclient, contractimpl, contracttype, Address, Env};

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

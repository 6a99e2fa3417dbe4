#![no_std]
use soroban_sdk::{
    contract, contractclient, contractimpl, symbol_short, token::TokenClient, Address, Env,
};

#[contractclient(name = "PartnerClient")]
pub trait Partner {
    fn quote(env: Env, item: u32) -> i128;
    fn refund(env: Env, to: Address, coin: Address, amount: i128);
}

#[contract]
pub struct Market;

#[contractimpl]
impl Market {
    pub fn __constructor(env: Env, stock: u32) {
        env.storage()
            .instance()
            .set(&symbol_short!("stock"), &stock);
    }

    pub fn stock(env: Env) -> u32 {
        env.storage()
            .instance()
            .get(&symbol_short!("stock"))
            .unwrap()
    }

    pub fn total(env: Env, partner: Address) -> i128 {
        let partner = PartnerClient::new(&env, &partner);
        partner.quote(&1) + 10 * partner.quote(&1) + 100 * partner.quote(&2)
    }

    pub fn has_quote(env: Env, partner: Address) -> bool {
        PartnerClient::new(&env, &partner).try_quote(&0).is_ok()
    }

    pub fn lend(env: Env, partner: Address, coin: Address) -> i128 {
        let own = env.current_contract_address();
        TokenClient::new(&env, &coin).transfer(&own, &partner, &7);
        PartnerClient::new(&env, &partner).refund(&own, &coin, &5);
        TokenClient::new(&env, &coin).balance(&own)
    }

    pub fn draw(env: Env) -> u64 {
        env.prng().gen()
    }

    pub fn buy(env: Env, buyer: Address, count: u32) {
        buyer.require_auth();
        let left = Self::stock(env.clone());
        assert!(count <= left, "only {left} left");
        env.storage()
            .instance()
            .set(&symbol_short!("stock"), &(left - count));
    }

    pub fn reserve(env: Env, count: u32) {
        env.storage().temporary().set(&0u32, &count);
        env.storage().persistent().set(&0u32, &count);
    }

    pub fn reserved(env: Env) -> (Option<u32>, Option<u32>) {
        (
            env.storage().temporary().get(&0u32),
            env.storage().persistent().get(&0u32),
        )
    }

    pub fn pointer_bits() -> u32 {
        usize::BITS
    }

    pub fn note_build(env: Env) {
        env.storage()
            .instance()
            .set(&symbol_short!("tested"), &cfg!(test));
    }

    pub fn announce_build(env: Env) {
        #[allow(deprecated)]
        env.events().publish((symbol_short!("tested"),), cfg!(test));
    }

    pub fn count(rounds: u32) -> u32 {
        (0..rounds).fold(0, |sum, round| core::hint::black_box(sum ^ round))
    }

    pub fn close(env: Env) {
        env.storage().instance().remove(&symbol_short!("stock"));
    }
}

#[cfg(test)]
#[contractimpl]
impl Market {
    pub fn only_in_tests() {}
}

#[cfg(test)]
mod test;

//! Sends a payment through a row of pools.
#![no_std]

use soroban_sdk::{
    contract, contractclient, contracterror, contractimpl, panic_with_error,
    token::{StellarAssetClient, TokenClient},
    vec, Address, BytesN, ContractExecutable, Env, Vec,
};

#[contractclient(name = "PoolClient")]
pub trait Pool {
    fn open(token_a: Address, token_b: Address);
    fn swap(token_in: Address, to: Address) -> (Address, i128);
}

#[contracterror]
#[derive(Clone, Copy)]
pub enum RouterError {
    /// The route has no pool.
    EmptyRoute = 1,
    /// The swap gives less than the least that the trader accepts.
    OutputTooLow = 5,
}

#[contract]
pub struct Router;

#[contractimpl]
impl Router {
    /// Swaps `amount_in` of the trader's `token_in` through `pools`. Returns the amount received.
    pub fn swap_exact_tokens_for_tokens(
        env: Env,
        trader: Address,
        token_in: Address,
        amount_in: i128,
        amount_out_min: i128,
        pools: Vec<Address>,
    ) -> i128 {
        if trader != env.current_contract_address() {
            trader.require_auth();
        }
        let Some(first_pool) = pools.first() else {
            panic_with_error!(&env, RouterError::EmptyRoute);
        };
        TokenClient::new(&env, &token_in).transfer(&trader, &first_pool, &amount_in);
        let (mut token, mut amount) = (token_in, amount_in);
        for (hop, pool) in (1..).zip(pools.iter()) {
            let payee = pools.get(hop).unwrap_or_else(|| trader.clone());
            (token, amount) = PoolClient::new(&env, &pool).swap(&token, &payee);
        }
        if amount < amount_out_min {
            panic_with_error!(&env, RouterError::OutputTooLow);
        }
        amount
    }

    /// A swap that needs no set-up: opens a market for `token`, and buys in it.
    pub fn execute_swap(
        env: Env,
        pool: Address,
        token: Address,
        token_wasm_hash: BytesN<32>,
    ) -> i128 {
        let coin = open_market(&env, &pool, &token, token_wasm_hash);
        let router = env.current_contract_address();
        StellarAssetClient::new(&env, &coin).mint(&router, &1_000);
        Self::swap_exact_tokens_for_tokens(env.clone(), router, coin, 1_000, 1, vec![&env, pool])
    }
}

/// Deploys a second token, and stocks the pool with both.
fn open_market(env: &Env, pool: &Address, token: &Address, token_code: BytesN<32>) -> Address {
    let deployer = env.deployer().with_current_contract([0; 32]);
    let coin = deployer.deploy_contract(ContractExecutable::Wasm(token_code), ());
    StellarAssetClient::new(env, &coin).mint(pool, &1_000_000);
    StellarAssetClient::new(env, token).mint(pool, &4_000_000);
    PoolClient::new(env, pool).open(&coin, token);
    coin
}

//! Deploys one pool for each pair of tokens.
#![no_std]

use soroban_sdk::{
    contract, contractclient, contractimpl, contracttype, xdr::ToXdr, Address, BytesN,
    ContractExecutable, Env,
};

#[contractclient(name = "PoolClient")]
pub trait Pool {
    fn open(token_a: Address, token_b: Address);
}

#[contracttype]
#[derive(Clone)]
enum Key {
    PoolCode,
    Pool(Address, Address),
}

#[contract]
pub struct Factory;

#[contractimpl]
impl Factory {
    pub fn __constructor(env: Env, pool_wasm_hash: BytesN<32>) {
        let storage = env.storage().instance();
        storage.set(&Key::PoolCode, &pool_wasm_hash);
    }

    /// Deploys and opens the pool of two tokens, and returns its address.
    pub fn create_pool(env: Env, token_a: Address, token_b: Address) -> Address {
        let key = pool_key(token_a.clone(), token_b.clone());
        let code: BytesN<32> = env.storage().instance().get(&Key::PoolCode).unwrap();
        let salt = env.crypto().sha256(&key.clone().to_xdr(&env));
        let deployer = env.deployer().with_current_contract(salt);
        let pool = deployer.deploy_contract(ContractExecutable::Wasm(code), ());
        PoolClient::new(&env, &pool).open(&token_a, &token_b);
        env.storage().persistent().set(&key, &pool);
        pool
    }

    /// The pool of two tokens, given in either order.
    pub fn pool(env: Env, token_a: Address, token_b: Address) -> Option<Address> {
        env.storage().persistent().get(&pool_key(token_a, token_b))
    }
}

fn pool_key(token_a: Address, token_b: Address) -> Key {
    if token_a < token_b {
        Key::Pool(token_a, token_b)
    } else {
        Key::Pool(token_b, token_a)
    }
}

//! The contract that calls others.
#![no_std]
use soroban_sdk::{
    contract, contractclient, contracterror, contractimpl, symbol_short, token, vec, Address,
    BytesN, ContractExecutable, Env, IntoVal,
};

#[contractclient(name = "BackClient")]
pub trait Back {
    fn price() -> u32;
    fn scale(base: u32, factor: u32, offset: u32) -> u32;
    fn open() -> u32;
}

#[contracterror]
#[derive(Clone, Copy)]
pub enum FrontError {
    /// The caller is not on the list.
    NotListed = 1,
}

#[contract]
pub struct Front;

#[contractimpl]
impl Front {
    pub fn quote(env: Env, back: Address) -> u32 {
        BackClient::new(&env, &back).price()
    }

    pub fn soft_quote(env: Env, back: Address) -> u32 {
        match BackClient::new(&env, &back).try_price() {
            Ok(Ok(price)) => price,
            _ => 0,
        }
    }

    pub fn wrong_type(env: Env, back: Address) -> u32 {
        let args = (2u32, symbol_short!("three"), 4u32).into_val(&env);
        env.invoke_contract(&back, &symbol_short!("scale"), args)
    }

    pub fn wrong_count(env: Env, back: Address) -> u32 {
        env.invoke_contract(&back, &symbol_short!("scale"), (2u32, 3u32).into_val(&env))
    }

    pub fn wrong_return(env: Env, back: Address) -> i128 {
        env.invoke_contract(&back, &symbol_short!("ping"), vec![&env])
    }

    pub fn holdings(env: Env, asset: Address) -> i128 {
        token::Client::new(&env, &asset).balance(&env.current_contract_address())
    }

    pub fn both(env: Env, first: Address, second: Address) -> u32 {
        let one = BackClient::new(&env, &first).scale(&1, &2, &3);
        one + BackClient::new(&env, &second).scale(&4, &5, &6)
    }

    pub fn enter(env: Env, back: Address, listed: bool) -> Result<u32, FrontError> {
        if !listed {
            return Err(FrontError::NotListed);
        }
        Ok(BackClient::new(&env, &back).open())
    }

    pub fn spawn(env: Env, code: BytesN<32>) -> Address {
        let deployer = env
            .deployer()
            .with_current_contract(BytesN::from_array(&env, &[5; 32]));
        deployer.deploy_contract(ContractExecutable::Wasm(code), ())
    }
}

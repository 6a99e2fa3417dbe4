//! The contract that calls others.
#![no_std]
use soroban_sdk::{
    auth::{ContractContext, InvokerContractAuthEntry, SubContractInvocation},
    contract, contractclient, contracterror, contractimpl, symbol_short, token, vec, Address,
    BytesN, ContractExecutable, Env, IntoVal, Symbol,
};

#[contractclient(name = "BackClient")]
pub trait Back {
    fn price() -> u32;
    fn scale(base: u32, factor: u32, offset: u32) -> u32;
    fn open() -> u32;
    fn collect(asset: Address, from: Address, amount: i128);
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

    /// Forgets `authorize_as_current_contract`.
    pub fn pay(env: Env, back: Address, asset: Address, amount: i128) {
        BackClient::new(&env, &back).collect(&asset, &env.current_contract_address(), &amount);
    }

    /// Authorises `allowed` and pays `amount`.
    pub fn pay_up_to(env: Env, back: Address, asset: Address, allowed: i128, amount: i128) {
        let me = env.current_contract_address();
        let context = ContractContext {
            contract: asset.clone(),
            fn_name: Symbol::new(&env, "transfer"),
            args: (me.clone(), back.clone(), allowed).into_val(&env),
        };
        let entry = SubContractInvocation {
            context,
            sub_invocations: vec![&env],
        };
        env.authorize_as_current_contract(vec![&env, InvokerContractAuthEntry::Contract(entry)]);
        BackClient::new(&env, &back).collect(&asset, &me, &amount);
    }

    /// Forgets it as `pay` does, and goes on.
    pub fn try_to_pay(env: Env, back: Address, asset: Address, amount: i128) -> bool {
        let me = env.current_contract_address();
        let paid = BackClient::new(&env, &back).try_collect(&asset, &me, &amount);
        paid.is_ok()
    }
}

#![no_std]
use soroban_sdk::{contract, contractimpl, token::TokenClient, Address, Env};

fn pay(e: &Env, token: &Address, from: &Address, to: &Address, amount: i128) {
    TokenClient::new(e, token).transfer(from, to, &amount);
}

fn execute(
    e: &Env,
    token: &Address,
    from: &Address,
    to: &Address,
    amount: i128,
    allowance: bool,
) -> u32 {
    let count: u32 = e.storage().persistent().get(from).unwrap_or(0);
    e.storage().persistent().set(from, &(count + 1));
    if allowance {
        TokenClient::new(e, token).transfer_from(&e.current_contract_address(), from, to, &amount);
    } else {
        pay(e, token, from, to, amount);
    }
    count
}

struct Tally(u32);

impl Tally {
    #[inline(never)]
    fn count(&self, e: &Env) -> u32 {
        e.ledger().sequence() % self.0
    }
}

#[contract]
pub struct Flags;

#[contractimpl]
impl Flags {
    pub fn count(e: Env, rounds: u32) -> u32 {
        let mut sum = 0;
        for round in 0..rounds {
            if round % 3 == 0 {
                sum += Tally(7).count(&e);
            }
            sum ^= round;
        }
        sum + (0..rounds).map(|round| round & 1).sum::<u32>()
    }

    pub fn send(e: Env, token: Address, from: Address, to: Address, amount: i128) -> u32 {
        from.require_auth();
        execute(&e, &token, &from, &to, amount, false)
    }

    pub fn send_with_allowance(
        e: Env,
        token: Address,
        from: Address,
        to: Address,
        amount: i128,
    ) -> u32 {
        from.require_auth();
        execute(&e, &token, &from, &to, amount, true)
    }
}

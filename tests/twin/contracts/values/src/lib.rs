//! Fails with a variable of each kind in scope.
#![no_std]
use core::hint::black_box;
use soroban_sdk::{
    contract, contractimpl, contracttype, map, symbol_short, Address, Bytes, BytesN, Env, String,
    Vec,
};

#[contracttype]
#[derive(Clone)]
pub struct Order {
    pub amount: i128,
    pub owner: Address,
    pub steps: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Side {
    Buy,
    Sell,
}

enum Action {
    Stop,
    Move { x: i16, y: i16 },
}

fn pick(table: &[u8], index: usize, name: &str) -> u8 {
    black_box(name);
    table[index]
}

#[contract]
pub struct Values;

#[contractimpl]
impl Values {
    pub fn fail(env: Env, order: Order, index: u32) -> u32 {
        let sides = [Side::Buy, Side::Sell];
        let actions = (Action::Stop, Action::Move { x: -3, y: 4 });
        let limit = index.checked_sub(1);
        let nothing = index.checked_sub(99);
        let outcome: Result<bool, char> = Err('é');
        let bytes = Bytes::from_array(&env, &[1, 2]);
        let hash = BytesN::from_array(&env, &[7; 4]);
        let label = String::from_str(&env, "<b>");
        let prices = map![&env, (symbol_short!("xlm"), u64::MAX)];
        let index = index as usize + 1;
        black_box((
            &order, &sides, &limit, &nothing, &outcome, &bytes, &hash, &label, &prices,
        ));
        if let (_, Action::Move { x, y }) = black_box(&actions) {
            black_box((x, y));
        }
        pick(&[1, 2, 3, 4], index, "fees").into()
    }

    pub fn place(order: Order) -> u32 {
        order.steps.iter().sum()
    }
}

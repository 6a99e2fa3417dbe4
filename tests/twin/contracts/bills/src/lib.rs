//! A function for each way to run up a bill. Those that end in `_well` have the advice applied.
#![no_std]
use soroban_sdk::{
    contract, contractevent, contractimpl, contracttype, token::TokenClient, Address, Bytes, Env,
    Map, String,
};

const DAY: u32 = 17_280;

#[contracttype]
#[derive(Clone, Copy)]
pub enum Colour {
    Red = 1,
    Green = 2,
}

#[contracttype]
#[derive(Clone)]
pub struct Order {
    pub colour: Colour,
    pub last_ledger: u32,
}

#[contracttype]
enum Key {
    Slot(u32),
    Scores,
    Order,
    Lock,
}

#[contractevent]
pub struct Blob {
    pub data: Bytes,
}

fn blob(env: &Env, kilobytes: u32) -> Bytes {
    let mut blob = Bytes::new(env);
    for _ in 0..kilobytes {
        blob.extend_from_array(&[1; 1000]);
    }
    blob
}

fn scores(env: &Env) -> Map<u32, u32> {
    let stored = env.storage().persistent().get(&Key::Scores);
    stored.unwrap_or_else(|| Map::new(env))
}

#[contract]
pub struct Bills;

#[contractimpl]
impl Bills {
    pub fn fill(env: Env, count: u32) {
        for i in 0..count {
            env.storage().persistent().set(&Key::Slot(i), &i);
        }
    }

    pub fn peek(env: Env) -> u32 {
        env.storage().persistent().get(&Key::Slot(0)).unwrap()
    }

    pub fn touch(env: Env, days: u32) {
        let (slots, ttl) = (env.storage().persistent(), days * DAY);
        slots.extend_ttl(&Key::Slot(0), 10, ttl);
        slots.extend_ttl(&Key::Slot(0), ttl, ttl);
        env.storage().instance().extend_ttl(ttl, ttl);
    }

    pub fn order(env: Env, order: Order, days: u32) -> Colour {
        let (store, ttl) = (env.storage().temporary(), days * DAY);
        store.set(&Key::Order, &order);
        store.extend_ttl(&Key::Order, ttl, ttl);
        order.colour
    }

    pub fn stash(env: Env, kilobytes: u32) {
        let big = blob(&env, kilobytes);
        env.storage().instance().set(&1u32, &7u32);
        env.storage().instance().set(&0u32, &big);
    }

    pub fn stash_well(env: Env, kilobytes: u32) {
        env.storage().instance().set(&1u32, &7u32);
        let big = blob(&env, kilobytes);
        env.storage().persistent().set(&0u32, &big);
    }

    pub fn tiny(env: Env) -> u32 {
        env.storage().instance().get(&1u32).unwrap_or(0)
    }

    pub fn announce(env: Env, fails: bool) {
        let (short, long) = (blob(&env, 0), blob(&env, 2));
        Blob { data: short }.publish(&env);
        Blob { data: long }.publish(&env);
        assert!(!fails);
    }

    pub fn shout(env: Env, kilobytes: u32) {
        Blob {
            data: blob(&env, 0),
        }
        .publish(&env);
        let loud = blob(&env, kilobytes);
        Blob { data: loud }.publish(&env);
    }

    pub fn keep(env: Env, key: Bytes, kilobytes: u32) {
        env.storage().persistent().set(&key, &blob(&env, kilobytes));
    }

    pub fn sum_slots(env: Env, count: u32) -> u32 {
        let slot = |i| env.storage().persistent().get::<_, u32>(&Key::Slot(i));
        (0..count).map(|i| slot(i).unwrap()).sum()
    }

    pub fn hash(env: Env, rounds: u32) -> u32 {
        let mut value = blob(&env, 0);
        for _ in 0..rounds {
            value = env.crypto().sha256(&value).into();
        }
        value.len()
    }

    pub fn relay(env: Env, other: Address) {
        let _ = BillsClient::new(&env, &other).try_announce(&true);
        let data = blob(&env, 1);
        Blob { data }.publish(&env);
    }

    pub fn pay(env: Env, token: Address, from: Address, to: Address) {
        from.require_auth();
        TokenClient::new(&env, &token).transfer(&from, &to, &5);
    }

    pub fn award(env: Env, players: u32) {
        for player in 0..players {
            let mut all = scores(&env);
            all.set(player, player + 1);
            env.storage().persistent().set(&Key::Scores, &all);
        }
    }

    pub fn award_well(env: Env, players: u32) {
        let mut kept = scores(&env);
        for player in 0..players {
            kept.set(player, player + 1);
        }
        env.storage().persistent().set(&Key::Scores, &kept);
    }

    pub fn total(env: Env, players: u32) -> u32 {
        (0..players).map(|i| scores(&env).get_unchecked(i)).sum()
    }

    pub fn total_well(env: Env, players: u32) -> u32 {
        let kept = scores(&env);
        (0..players).map(|i| kept.get_unchecked(i)).sum()
    }

    pub fn save(env: Env, value: u32) {
        env.storage().persistent().set(&Key::Slot(0), &value);
    }

    pub fn save_well(env: Env, value: u32) {
        if Self::peek(env.clone()) != value {
            Self::save(env, value);
        }
    }

    pub fn locked(env: Env) {
        env.storage().persistent().set(&Key::Lock, &true);
        env.storage().persistent().set(&Key::Lock, &false);
    }

    pub fn label(env: Env, times: u32) -> u32 {
        let length = |_| String::from_str(&env, "a label that never changes").len();
        (0..times).map(length).sum()
    }

    pub fn label_well(env: Env, times: u32) -> u32 {
        let label = String::from_str(&env, "a label that never changes");
        (0..times).map(|_| label.len()).sum()
    }

    pub fn number(env: Env, times: u32) -> u32 {
        let length = |i: u32| Bytes::from_array(&env, &i.to_be_bytes()).len();
        (0..times).map(length).sum()
    }

    pub fn poll(env: Env, other: Address, times: u32) -> u32 {
        let other = BillsClient::new(&env, &other);
        (0..times).map(|_| other.tiny()).sum()
    }

    pub fn descend(depth: u32) -> u32 {
        let frame = core::hint::black_box([depth; 250]);
        let below = depth.checked_sub(1).map_or(0, Self::descend);
        core::hint::black_box(&frame)[7] + below
    }
}

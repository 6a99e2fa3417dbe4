//! Work that stays inside Wasm: arithmetic, memory and calls, through nested and inlined functions.
#![no_std]

use soroban_sdk::{contract, contractimpl, Bytes, BytesN, Env};

const SORT_CAPACITY: usize = 4096;
const SEED: u64 = 0x2545_f491_4f6c_dd1d;

#[contract]
pub struct Compute;

#[contractimpl]
impl Compute {
    /// Stirs a 64-bit state `rounds` times.
    pub fn arithmetic(rounds: u32) -> u64 {
        let mut state = SEED;
        for round in 0..rounds {
            state = stir(state, u64::from(round));
        }
        state
    }

    /// Sorts `count` pseudo-random numbers, at most 4,096, and returns their median.
    pub fn sort(count: u32) -> u32 {
        let mut storage = [0; SORT_CAPACITY];
        let numbers = &mut storage[..count as usize];
        fill(numbers);
        insertion_sort(numbers);
        numbers[numbers.len() / 2]
    }

    /// The `n`th Fibonacci number, by plain recursion.
    pub fn fibonacci(n: u32) -> u64 {
        fibonacci(n)
    }

    /// Hashes `data`, then the hash, `rounds` times over: the host does the work.
    pub fn digest(env: Env, data: Bytes, rounds: u32) -> BytesN<32> {
        let mut hash = env.crypto().sha256(&data).to_bytes();
        for _ in 0..rounds {
            hash = env.crypto().sha256(hash.as_ref()).to_bytes();
        }
        hash
    }
}

#[inline(always)]
fn shuffle_bits(mut state: u64) -> u64 {
    state ^= state << 13;
    state ^= state >> 7;
    state ^ (state << 17)
}

#[inline(always)]
fn stir(state: u64, salt: u64) -> u64 {
    let spread = shuffle_bits(state).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread.rotate_left(23).wrapping_add(salt) ^ (state % 1_000_003) // dearest of arithmetic
}

#[inline(never)]
fn fill(numbers: &mut [u32]) {
    let mut state = SEED;
    for number in numbers {
        state = shuffle_bits(state);
        *number = (state >> 32) as u32;
    }
}

#[inline(never)]
fn insertion_sort(numbers: &mut [u32]) {
    for next in 1..numbers.len() {
        let moving = numbers[next];
        let mut place = next;
        while place > 0 && numbers[place - 1] > moving {
            numbers[place] = numbers[place - 1];
            place -= 1;
        }
        numbers[place] = moving;
    }
}

#[inline(never)]
fn fibonacci(n: u32) -> u64 {
    if n < 2 {
        return u64::from(n);
    }
    fibonacci(n - 1) + fibonacci(n - 2) // dearest of fibonacci
}

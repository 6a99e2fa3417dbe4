//! One method for each common way in which a canister fails.

use candid::Nat;
use ic_cdk::{query, stable, update};
use std::hint::black_box;

/// Writes far past the end of stable memory, two calls down.
#[update]
#[inline(never)]
fn outer(value: Nat) {
    inner(&value.0.to_bytes_le());
    ic_cdk::println!("saved {value}");
}

#[inline(never)]
fn inner(bytes: &[u8]) {
    stable::stable_grow(1).expect("no room");
    inner_2(bytes);
}

#[inline(never)]
fn inner_2(bytes: &[u8]) {
    stable::stable_write(0xdead_beef, bytes);
}

/// Panics for an index above 2.
#[query]
fn pick(index: u32) -> String {
    let colours = ["red", "green", "blue"];
    colours[index as usize].to_string()
}

/// Counts the steps from `start` down to 1, and never gets there from 0.
#[update]
fn collatz(start: u64) -> u64 {
    let (mut n, mut steps) = (start, 0);
    while black_box(n) != 1 {
        n = if n & 1 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

/// Traps past the end of stable memory.
#[query]
fn stable_byte(offset: u64) -> u8 {
    let mut byte = [0];
    stable::stable_read(offset, &mut byte);
    byte[0]
}

/// The interface as metadata, where dfx would put it.
#[link_section = "icp:public candid:service"]
pub static INTERFACE: [u8; include_bytes!("../canister.did").len()] =
    *include_bytes!("../canister.did");

//! Compute-heavy methods: calls, memory, floats and allocation. Each returns a checksum.

use ic_cdk::update;
use std::collections::BTreeMap;

fn scramble(x: u64) -> u64 {
    (x ^ (x >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1
}

fn random_numbers(count: u32) -> impl Iterator<Item = u64> {
    (1..=u64::from(count)).map(|i| scramble(scramble(i)))
}

/// Branching recursion: each of its 2^depth paths is a different call stack.
#[update]
fn explore(depth: u32) -> u64 {
    left(depth, 1)
}

#[inline(never)]
fn left(depth: u32, seed: u64) -> u64 {
    match depth {
        0 => seed,
        _ => scramble(left(depth - 1, seed + 1) ^ right(depth - 1, scramble(seed))),
    }
}

#[inline(never)]
fn right(depth: u32, seed: u64) -> u64 {
    match depth {
        0 => !seed,
        _ => scramble(right(depth - 1, seed ^ 5).wrapping_add(left(depth - 1, seed >> 1))),
    }
}

#[update]
fn sort(count: u32) -> u64 {
    let mut numbers: Vec<u64> = random_numbers(count).collect();
    numbers.sort_unstable();
    numbers.iter().fold(0, |sum, n| scramble(sum ^ n))
}

/// Iterations over a square grid of `side` points each way.
#[update]
fn mandelbrot(side: u32) -> u64 {
    let at = |i: u32| 3.0 * f64::from(i) / f64::from(side);
    (0..side)
        .flat_map(|x| (0..side).map(move |y| escape_time(at(x) - 2.0, at(y) - 1.5)))
        .sum()
}

fn escape_time(re: f64, im: f64) -> u64 {
    let (mut x, mut y, mut steps) = (0.0, 0.0, 0);
    while steps < 256 && x * x + y * y < 4.0 {
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
        steps += 1;
    }
    steps
}

/// Counts distinct keys in a map of strings.
#[update]
fn index(count: u32) -> u64 {
    let mut seen: BTreeMap<String, u32> = BTreeMap::new();
    for number in random_numbers(count) {
        *seen.entry(format!("user-{}", number % 10_007)).or_default() += 1;
    }
    seen.len() as u64
}

/// The interface as metadata, where dfx would put it.
#[link_section = "icp:public candid:service"]
pub static INTERFACE: [u8; include_bytes!("../workload.did").len()] =
    *include_bytes!("../workload.did");

//! Generic, inlined and recursive helpers that fail on their callers' behalf.

use core::{hint::black_box, ops::Mul};

use crate::VaultError;

/// Scrambles a number, and keeps its lowest bit.
#[inline(never)]
pub fn mix(value: u32) -> u32 {
    (value ^ (value << 13)).wrapping_mul(0x9e37_79b1)
}

#[inline(always)]
pub fn at<T: Copy>(items: &[T], index: u32) -> T {
    // fails: [PANIC: OutOfBounds] <- in_helpers --which 0 --value 9
    items[index as usize]
}

pub fn scale<T: Mul<Output = T>>(value: T, factor: T) -> T {
    // fails: [PANIC: Overflow] <- in_helpers --which 1 --value 4096
    value * factor
}

#[inline(never)]
pub fn first_even(values: &[u32]) -> u32 {
    let even = values.iter().find(|value| *value % 2 == 0);
    // fails: [PANIC: Unwrap] <- in_helpers --which 2 --value 1
    *even.expect("no even value")
}

#[inline(always)]
pub fn halve_exactly(value: u32) -> u32 {
    // fails: [PANIC: Assert] <- in_helpers --which 3 --value 1
    assert!(value & 1 == 0, "odd value");
    value / 2
}

pub fn average(values: &[u32]) -> u32 {
    let total = values.iter().fold(0_u32, |sum, value| sum ^ value);
    // fails: [PANIC: DivisionByZero] <- slice --count 0
    total / values.len() as u32
}

#[inline(never)]
pub fn left_of_limit(spent: u32) -> Result<u32, VaultError> {
    // fails: [ERROR: Contract #2 OverLimit] <- allowance_left --spent 1001
    1000_u32.checked_sub(spent).ok_or(VaultError::OverLimit)
}

#[inline(never)]
pub fn descend(depth: u32) -> u32 {
    if depth == 0 {
        return 0;
    }
    // loops: [RECURSION] <- recurse --depth 5000
    let below = descend(depth - 1);
    mix(black_box(below))
}

#[inline(never)]
pub fn count_paths(depth: u32) -> u32 {
    if depth < 2 {
        return 1;
    }
    // loops: [RECURSION] <- branch_out --depth 60
    black_box(count_paths(depth - 1)) ^ black_box(count_paths(depth - 2))
}

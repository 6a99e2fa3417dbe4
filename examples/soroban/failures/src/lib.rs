//! One function for each way in which a call can fail.
//!
//! A comment `fails: LABEL <- CALL` stands above the line at which that call ends, and
//! `loops: TAG <- CALL` above the loop or recursion in which its budget goes. The tests read both.
#![no_std]

mod helpers;

use core::hint::black_box;

use helpers::{at, average, first_even, halve_exactly, mix, scale};
use soroban_sdk::{
    assert_with_error, contract, contracterror, contractevent, contractimpl, log, panic_with_error,
    symbol_short, vec, Address, Bytes, Env, Error, Map, Symbol, Val,
};

const FEES: [u32; 4] = [30, 25, 10, 5];
const DISCOUNTS: [u32; 3] = [0, 2, 7];

#[contracterror]
#[derive(Clone, Copy)]
pub enum VaultError {
    /// The vault is closed for now.
    Closed = 1,
    /// The amount is above the daily limit.
    OverLimit = 2,
    /// The account holds less than the amount.
    InsufficientBalance = 3,
}

#[contractevent(data_format = "single-value")]
struct Attempt {
    amount: u32,
}

#[contract]
pub struct Failures;

/// Panics.
#[contractimpl]
impl Failures {
    pub fn overflow(a: u32, b: u32, c: u32) -> u32 {
        // fails: [PANIC: Overflow] <- overflow --a 4294967295 --b 1 --c 0
        let sum = a + b;
        // fails: [PANIC: Overflow] <- overflow --a 1 --b 1 --c 3
        let rest = sum - c;
        // fails: [PANIC: Overflow] <- overflow --a 200000 --b 0 --c 100000
        rest * c
    }

    pub fn wide_overflow(a: i128, b: i128) -> i128 {
        // fails: [PANIC: Overflow] <- wide_overflow --a 99999999999999999999 --b 0
        let square = a * a;
        // fails: [PANIC: Overflow] <- wide_overflow --a 1 --b 170141183460469231731687303715884105727
        square + b
    }

    pub fn shift(bits: u32) -> u32 {
        // fails: [PANIC: Overflow] <- shift --bits 32
        1 << bits
    }

    pub fn divide(a: u32, b: u32, c: u32) -> u32 {
        // fails: [PANIC: DivisionByZero] <- divide --a 1 --b 0 --c 1
        let share = a / b;
        // fails: [PANIC: DivisionByZero] <- divide --a 1 --b 1 --c 0
        share % c
    }

    pub fn signed_divide(a: i32, b: i32) -> i32 {
        // fails: [PANIC: DivisionByZero] <- signed_divide --a 1 --b 0
        // fails: [PANIC: Overflow] <- signed_divide --a=-2147483648 --b=-1
        a / b
    }

    pub fn index(tier: u32, rank: u32) -> u32 {
        // fails: [PANIC: OutOfBounds] <- index --tier 4 --rank 0
        let fee = FEES[tier as usize];
        // fails: [PANIC: OutOfBounds] <- index --tier 0 --rank 3
        let discount = DISCOUNTS[rank as usize];
        // fails: [PANIC: Overflow] <- index --tier 3 --rank 2
        fee - discount
    }

    pub fn slice(count: u32) -> u32 {
        // fails: [PANIC: OutOfBounds] <- slice --count 5
        let fees = &FEES[..count as usize];
        average(fees)
    }

    pub fn unwrap(a: u32, b: u32, wide: u64) -> u32 {
        // fails: [PANIC: Unwrap] <- unwrap --a 1 --b 2 --wide 0
        let rest = a.checked_sub(b).unwrap();
        // fails: [PANIC: Unwrap] <- unwrap --a 1 --b 0 --wide 0
        let share = rest.checked_div(b).expect("no shares");
        // fails: [PANIC: Unwrap] <- unwrap --a 2 --b 1 --wide 5000000000
        let narrow = u32::try_from(wide).unwrap();
        share ^ narrow
    }

    pub fn unset(env: Env) -> u32 {
        let storage = env.storage().instance();
        // fails: [PANIC: Unwrap] <- unset
        storage.get(&symbol_short!("admin")).unwrap()
    }

    pub fn assertion(a: u32, b: u32) -> u32 {
        // fails: [PANIC: Assert] <- assertion --a 0 --b 0
        assert!(a > 0, "a must be positive");
        let mixed = mix(a);
        // fails: [PANIC: Assert] <- assertion --a 7 --b 7
        assert_ne!(mixed, mix(b));
        // fails: [PANIC: Assert] <- assertion --a 2 --b 1
        assert_eq!(mix(b) % 2, 0);
        mixed
    }

    pub fn explicit(code: u32) -> u32 {
        if code == 1 {
            // fails: [PANIC: Explicit] <- explicit --code 1
            panic!("code 1 is reserved");
        }
        let mixed = mix(code);
        if mixed == mix(2) {
            // fails: [PANIC: Explicit] <- explicit --code 2
            unreachable!("code 2 was retired");
        }
        mixed
    }

    pub fn always() {
        // fails: [PANIC: Explicit] <- always
        panic!("not written yet")
    }

    pub fn in_helpers(which: u32, value: u32) -> u64 {
        match which {
            0 => at(&FEES, value).into(),
            1 => scale(value, 1 << 20).into(),
            2 => first_even(&[value, value]).into(),
            _ => halve_exactly(value).into(),
        }
    }

    pub fn authorised(env: Env, user: Address, amount: u32, parts: u32) -> u32 {
        user.require_auth();
        Attempt { amount }.publish(&env);
        log!(&env, "splitting", amount, parts);
        // fails: [PANIC: DivisionByZero] <- authorised --user alice --amount 1 --parts 0
        let part = amount / parts;
        env.storage().persistent().set(&user, &part);
        // fails: [PANIC: Overflow] <- authorised --user alice --amount 0 --parts 1
        part - 1
    }
}

/// Values of the wrong type.
#[contractimpl]
impl Failures {
    pub fn wrong_stored_type(env: Env) -> Option<u32> {
        let storage = env.storage().temporary();
        storage.set(&symbol_short!("count"), &true);
        // fails: [PANIC: BadArgument] <- wrong_stored_type
        storage.get(&symbol_short!("count"))
    }

    /// Passes a boolean to `shift` in the contract at `other`.
    pub fn wrong_argument(env: Env, other: Address) -> u32 {
        env.invoke_contract(&other, &symbol_short!("shift"), vec![&env, true.into()])
    }
}

/// Errors of the contract and of the host.
#[contractimpl]
impl Failures {
    pub fn withdraw(env: Env, user: Address, amount: u32) {
        user.require_auth();
        // fails: [ERROR: Contract #2 OverLimit] <- withdraw --user alice --amount 1001
        assert_with_error!(&env, amount <= 1000, VaultError::OverLimit);
        let held: u32 = env.storage().persistent().get(&user).unwrap_or(0);
        if held < amount {
            // fails: [ERROR: Contract #3 InsufficientBalance] <- withdraw --user alice --amount 5
            panic_with_error!(&env, VaultError::InsufficientBalance);
        }
    }

    pub fn closed() -> Result<u32, VaultError> {
        // fails: [ERROR: Contract #1 Closed] <- closed
        Err(VaultError::Closed)
    }

    pub fn allowance_left(spent: u32) -> Result<u32, VaultError> {
        Ok(helpers::left_of_limit(spent)? / 2)
    }

    pub fn vector_index(env: Env, index: u32) -> u32 {
        let fees = vec![&env, 30, 25];
        // fails: [ERROR: Object IndexBounds] <- vector_index --index 2
        fees.get_unchecked(index)
    }

    pub fn map_key(env: Env) -> u32 {
        let fees = Map::<u32, u32>::new(&env);
        // fails: [ERROR: Object MissingValue] <- map_key
        fees.get_unchecked(7)
    }

    pub fn missing_key(env: Env) {
        let storage = env.storage().persistent();
        // fails: [ERROR: Storage MissingValue] <- missing_key
        storage.extend_ttl(&symbol_short!("absent"), 100, 200);
    }

    /// Calls `shift` in the contract at `other`, and answers 0 if that fails.
    pub fn catch(env: Env, other: Address, bits: u32) -> u32 {
        let tried = FailuresClient::new(&env, &other).try_shift(&bits);
        tried.map_or(0, |shifted| shifted.unwrap_or(0))
    }

    /// Calls any function of one number, and stores whether it failed.
    pub fn catch_any(env: Env, other: Address, function: Symbol, argument: u32) {
        let arguments = vec![&env, argument.into()];
        let tried = env.try_invoke_contract::<Val, Error>(&other, &function, arguments);
        let storage = env.storage().temporary();
        storage.set(&symbol_short!("caught"), &tried.is_err());
    }
}

/// Budgets that run out.
#[contractimpl]
impl Failures {
    pub fn test_infinite() -> u64 {
        let mut state = 1_u64;
        // loops: [LOOP] <- test_infinite
        while black_box(state) != 0 {
            state = state.wrapping_mul(6_364_136_223_846_793_005) | 1;
        }
        state
    }

    /// The budget ends inside a short inner loop, or in a callee; neither is the runaway.
    pub fn nested_loops(width: u32) -> u32 {
        let mut total = 0_u32;
        for round in 0..black_box(10) {
            total ^= mix(round);
        }
        // loops: [LOOP] <- nested_loops --width 50
        while black_box(true) {
            for column in 0..width {
                total ^= mix(column);
            }
        }
        total
    }

    /// Here the outer loop is short, and the inner one never ends.
    pub fn inner_runaway(rounds: u32) -> u32 {
        let mut total = 0_u32;
        for round in 0..rounds {
            let mut left = black_box(round);
            // loops: [LOOP] <- inner_runaway --rounds 3
            while left != 0 {
                left = black_box(left.wrapping_sub(2));
                total ^= left;
            }
        }
        total
    }

    pub fn hash_forever(env: Env, user: Address) {
        user.require_auth();
        let mut data = Bytes::from_array(&env, &[7; 32]);
        // loops: [LOOP] <- hash_forever --user alice
        while !data.is_empty() {
            data = env.crypto().sha256(&data).into();
        }
    }

    pub fn double_bytes(env: Env) -> u32 {
        let mut data = Bytes::from_array(&env, &[1; 8]);
        // loops: [LOOP] <- double_bytes
        while !data.is_empty() {
            data.append(&data.clone());
        }
        data.len()
    }

    pub fn recurse(depth: u32) -> u32 {
        helpers::descend(depth)
    }

    pub fn branch_out(depth: u32) -> u32 {
        helpers::count_paths(depth)
    }
}

/// Overflows inside the standard library.
#[contractimpl]
impl Failures {
    pub fn power(base: u32, count: u32) -> u32 {
        // fails: [PANIC: Overflow] <- power --base 99 --count 0
        let power = base.pow(9);
        // fails: [PANIC: Overflow] <- power --base 10 --count 9
        (0..count).map(|step| power ^ step).sum()
    }
}

//! A number that timers change and upgrades keep.

use candid::Principal;
use ic_cdk::{call::Call, init, post_upgrade, pre_upgrade, query, storage, update};
use std::{cell::Cell, time::Duration};

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

#[init]
fn init(start: Option<u64>) {
    COUNT.set(start.unwrap_or(0));
}

#[query]
fn get() -> u64 {
    COUNT.get()
}

#[update]
fn add(amount: u64) -> u64 {
    COUNT.set(get().checked_add(amount).expect("the count overflows"));
    get()
}

#[update]
fn add_later(amount: u64, seconds: u64) {
    ic_cdk_timers::set_timer(Duration::from_secs(seconds), async move {
        add(amount);
    });
}

#[update]
async fn add_random() -> u64 {
    let reply = Call::unbounded_wait(Principal::management_canister(), "raw_rand").await;
    let bytes: Vec<u8> = reply.expect("no randomness").candid().expect("not a blob");
    add(bytes[0].into())
}

#[pre_upgrade]
fn save() {
    storage::stable_save((get(),)).expect("stable memory is full");
}

/// The upgrade fails if the saved count is above `at_most`.
#[post_upgrade]
fn restore(at_most: Option<u64>) {
    let (count,): (u64,) = storage::stable_restore().expect("nothing was saved");
    check_count(count, at_most.unwrap_or(u64::MAX));
    COUNT.set(count);
}

#[inline(never)]
fn check_count(count: u64, at_most: u64) {
    assert!(count <= at_most, "the count {count} is above {at_most}");
}

/// The interface as metadata, where dfx would put it.
#[link_section = "icp:public candid:service"]
pub static INTERFACE: [u8; include_bytes!("../counter.did").len()] =
    *include_bytes!("../counter.did");

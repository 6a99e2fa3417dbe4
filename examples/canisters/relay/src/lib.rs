//! Calls the counter, and keeps state on both sides of the `await`.

use candid::{CandidType, Principal};
use ic_cdk::{call::Call, query, update};
use std::cell::Cell;

thread_local! {
    static SENT: Cell<u64> = const { Cell::new(0) };
    static CONFIRMED: Cell<u64> = const { Cell::new(0) };
}

#[derive(CandidType)]
struct Tally {
    sent: u64,
    confirmed: u64,
}

/// Traps in its callback when the count passes 100. By then `SENT` and the counter are committed.
#[update]
async fn forward(counter: Principal, amount: u64) -> Result<u64, String> {
    SENT.set(SENT.get() + 1);
    let reply = Call::unbounded_wait(counter, "add").with_arg(amount).await;
    let reply = reply.map_err(|error| error.to_string())?;
    let count: u64 = reply.candid().map_err(|error| error.to_string())?;
    confirm(count);
    Ok(count)
}

#[inline(never)]
fn confirm(count: u64) {
    CONFIRMED.set(CONFIRMED.get() + 1);
    assert!(count <= 100, "the count {count} is too high");
}

#[query(composite = true)]
async fn peek(counter: Principal) -> u64 {
    let reply = Call::unbounded_wait(counter, "get").await;
    reply.expect("no reply").candid().expect("not a number")
}

#[query]
fn tally() -> Tally {
    Tally {
        sent: SENT.get(),
        confirmed: CONFIRMED.get(),
    }
}

/// The interface as metadata, where dfx would put it.
#[link_section = "icp:public candid:service"]
pub static INTERFACE: [u8; include_bytes!("../relay.did").len()] = *include_bytes!("../relay.did");

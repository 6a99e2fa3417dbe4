//! Lets the simulation, whose entry point has no trace hook, watch the Wasm that it runs.

use std::{any::Any, cell::RefCell, rc::Rc};

/// `host` is the store's data: the `soroban_env_host::Host`.
pub trait Watcher {
    /// How much of the fuel on offer Wasm gets. Asked on entry and as each host function ends,
    /// when the budget is up to date.
    fn fuel(&self, host: &dyn Any, offered: u64) -> u64;
    /// Before a host function; `false` stops the run as if its fuel were gone.
    fn may_call(&self, host: &dyn Any, function: &'static str) -> bool;
    /// After a host function.
    fn called(&self, host: &dyn Any, function: &'static str, failed: bool);
    /// Wasm has returned or trapped, and the host has not yet popped its frame.
    fn leaving(&self, host: &dyn Any, failed: bool);
}

thread_local! {
    static WATCHER: RefCell<Option<Rc<dyn Watcher>>> = const { RefCell::new(None) };
}

/// Watches the instances that this thread makes from now on.
pub fn set_watcher(watcher: Option<Rc<dyn Watcher>>) {
    WATCHER.set(watcher);
}

pub(crate) fn watcher() -> Option<Rc<dyn Watcher>> {
    WATCHER.with_borrow(Clone::clone)
}

//! Finds a transaction's footprint and authorisations, also when its call fails.
//!
//! This is a separate library because the host's `recording_mode` feature changes what every run is
//! charged, and Cargo would switch it on for the hosts that are profiled.

mod abi;
mod ledger;
mod lost_auth;
mod recording;
mod request;
mod watcher;

use costprof_allocator as _;

//! Thin wrappers over the official crates. `boundary.rs` lists all that C++ can call.

mod boundary;
mod digest;
mod guard;
mod xdr;

//! Answers questions about XDR values, so that C++ need not know their layout.

mod authorisation;
mod boundary;
mod entries;
mod host_function;
mod json;
mod keys;
mod receipts;
mod signing;
mod snapshot;
mod spec;
mod transaction;
mod value;
mod variables;
mod xdr;

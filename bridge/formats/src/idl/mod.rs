//! Candid.

mod boundary;

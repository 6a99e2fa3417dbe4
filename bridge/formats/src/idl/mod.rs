//! Candid: interfaces, values as text, and principals.

mod boundary;
mod interface;
mod principal;
mod tokens;
mod values;

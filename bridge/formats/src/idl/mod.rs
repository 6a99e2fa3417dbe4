//! The Internet Computer: Candid interfaces and values, principals, and threshold keys.

mod boundary;
mod interface;
mod principal;
mod threshold;
mod tokens;
mod values;

//! All that C++ can call of Stellar's format crates. An `Err` arrives as a `rust::Error`.

use super::digest::sha256;
use super::xdr::{xdr_from_json, xdr_to_json};

#[cxx::bridge(namespace = "costprof::formats")]
mod ffi {
    extern "Rust" {
        fn sha256(bytes: &[u8]) -> [u8; 32];
        fn xdr_to_json(type_name: &str, xdr: &[u8]) -> Result<String>;
        fn xdr_from_json(type_name: &str, json: &[u8]) -> Result<Vec<u8>>;
    }
}

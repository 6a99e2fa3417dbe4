//! All that C++ can call of Stellar's format crates. An `Err` arrives as a `rust::Error`.

use super::digest::sha256;
use super::keys::{account_strkey, contract_strkey, ed25519_public_key, ed25519_sign, strkey_key};
use super::spec::{primitive_argument, shaken_spec, sorted_map, spec_to_json};
use super::xdr::{xdr_from_json, xdr_to_json};

#[cxx::bridge(namespace = "costprof::formats")]
mod ffi {
    extern "Rust" {
        fn sha256(bytes: &[u8]) -> [u8; 32];
        fn xdr_to_json(type_name: &str, xdr: &[u8]) -> Result<String>;
        fn xdr_from_json(type_name: &str, json: &[u8]) -> Result<Vec<u8>>;

        fn account_strkey(public_key: &[u8; 32]) -> String;
        fn contract_strkey(id: &[u8; 32]) -> String;
        /// The 32 bytes of a G, C or M address; empty for any other text.
        fn strkey_key(text: &[u8]) -> Vec<u8>;
        fn ed25519_public_key(secret: &[u8; 32]) -> [u8; 32];
        fn ed25519_sign(secret: &[u8; 32], message: &[u8]) -> [u8; 64];

        /// The content of `contractspecv0`, as an array of `ScSpecEntry`.
        fn spec_to_json(section: &[u8]) -> Result<String>;
        /// That section as `stellar contract build` rewrites it; empty if it would not.
        fn shaken_spec(module: &[u8]) -> Result<Vec<u8>>;
        /// Text as `stellar contract invoke` reads it. The type and the `ScVal` are JSON.
        fn primitive_argument(type_def: &[u8], text: &[u8]) -> Result<String>;
        /// An array of `ScMapEntry`, in the host's order. A repeated key is an error.
        fn sorted_map(entries: &[u8]) -> Result<String>;
    }
}

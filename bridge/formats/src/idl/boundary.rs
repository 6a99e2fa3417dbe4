//! All that C++ can call of the Candid crates. An `Err` arrives as a `rust::Error`.

use super::interface::{candid_from_file, candid_from_text, CandidInterface};
use super::principal::{principal_from_text, principal_to_text};
use super::tokens::candid_names;
use super::values::candid_natural_field;

#[cxx::bridge(namespace = "costprof::formats")]
pub mod ffi {
    /// Which of a service's lists of types a value has.
    enum CandidSlot {
        Init,
        Arguments,
        Reply,
    }

    /// A word of Candid text that may be a name of ours, as a range of bytes.
    struct CandidName {
        begin: usize,
        end: usize,
        name: String,
        /// Whether it is the string after `principal`, `service` or `func`.
        quoted: bool,
    }

    extern "Rust" {
        type CandidInterface;

        /// `init` is the `candid:args` metadata. With no `service`, values are untyped.
        fn candid_from_text(service: &str, init: &str) -> Result<Box<CandidInterface>>;
        fn candid_from_file(path: &str) -> Result<Box<CandidInterface>>;
        /// "(nat, text)"; empty if the interface does not say.
        fn type_text(self: &CandidInterface, slot: CandidSlot, method: &str) -> String;
        fn encode(
            self: &CandidInterface,
            slot: CandidSlot,
            method: &str,
            text: &str,
        ) -> Result<Vec<u8>>;
        /// The text of each value, on one line.
        fn decode(
            self: &CandidInterface,
            slot: CandidSlot,
            method: &str,
            bytes: &[u8],
        ) -> Result<Vec<String>>;

        fn candid_names(text: &str) -> Result<Vec<CandidName>>;
        /// A `nat64` field of an encoded record.
        fn candid_natural_field(bytes: &[u8], field: &str) -> Result<u64>;

        fn principal_from_text(text: &str) -> Result<Vec<u8>>;
        fn principal_to_text(bytes: &[u8]) -> Result<String>;
    }
}

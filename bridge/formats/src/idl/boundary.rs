//! All that C++ can call of the Internet Computer's crates. An `Err` arrives as a `rust::Error`.

use super::interface::{candid_from_file, candid_from_text, CandidInterface};
use super::principal::{principal_from_text, principal_to_text};
use super::threshold::{threshold_public_key, threshold_sign, threshold_sign_taproot};
use super::tokens::candid_names;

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

    enum SignatureScheme {
        Ecdsa,
        Bip340,
        Ed25519,
    }

    struct PathElement {
        bytes: Vec<u8>,
    }

    /// A key that is derived from the test master key of that name.
    struct ThresholdKey {
        scheme: SignatureScheme,
        name: String,
        /// It starts with the canister's id.
        path: Vec<PathElement>,
    }

    struct ExtendedPublicKey {
        key: Vec<u8>,
        chain_code: [u8; 32],
    }

    extern "Rust" {
        type CandidInterface;

        /// `init` is the `candid:args` metadata. With no `service`, values are untyped.
        fn candid_from_text(service: &str, init: &str) -> Result<Box<CandidInterface>>;
        /// `text` is the file's, decoded.
        fn candid_from_file(path: &str, text: &str) -> Result<Box<CandidInterface>>;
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
        /// An array of the values, which must fit the types.
        fn decode_json(
            self: &CandidInterface,
            slot: CandidSlot,
            method: &str,
            bytes: &[u8],
        ) -> Result<String>;

        fn candid_names(text: &str) -> Result<Vec<CandidName>>;

        fn principal_from_text(text: &str) -> Result<Vec<u8>>;
        fn principal_to_text(bytes: &[u8]) -> Result<String>;

        fn threshold_public_key(key: &ThresholdKey) -> ExtendedPublicKey;
        /// For ECDSA, `message` is the hash.
        fn threshold_sign(key: &ThresholdKey, message: &[u8]) -> [u8; 64];
        fn threshold_sign_taproot(
            key: &ThresholdKey,
            message: &[u8],
            merkle_root: &[u8],
        ) -> Result<[u8; 64]>;
    }
}

//! Addresses as text, and the signatures of test accounts.

use ed25519_dalek::{Signer, SigningKey};
use stellar_strkey::{ed25519::PublicKey, Contract, Strkey};

pub fn account_strkey(public_key: &[u8; 32]) -> String {
    format!("{}", PublicKey(*public_key))
}

pub fn contract_strkey(id: &[u8; 32]) -> String {
    format!("{}", Contract(*id))
}

pub fn strkey_key(text: &[u8]) -> Vec<u8> {
    match std::str::from_utf8(text).map(Strkey::from_string) {
        Ok(Ok(Strkey::PublicKeyEd25519(account))) => account.0.to_vec(),
        Ok(Ok(Strkey::Contract(contract))) => contract.0.to_vec(),
        Ok(Ok(Strkey::MuxedAccountEd25519(muxed))) => muxed.ed25519.to_vec(),
        _ => Vec::new(),
    }
}

pub fn ed25519_public_key(secret: &[u8; 32]) -> [u8; 32] {
    SigningKey::from_bytes(secret).verifying_key().to_bytes()
}

pub fn ed25519_sign(secret: &[u8; 32], message: &[u8]) -> [u8; 64] {
    SigningKey::from_bytes(secret).sign(message).to_bytes()
}

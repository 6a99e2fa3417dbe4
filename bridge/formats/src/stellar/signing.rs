//! Hashes, addresses as text, and the signatures of test accounts.

use ed25519_dalek::{Signer, SigningKey};
use sha2::{Digest, Sha256};
use stellar_xdr::{AccountId, ContractId, Hash, PublicKey, ScAddress, Uint256};

pub fn sha256(bytes: &[u8]) -> [u8; 32] {
    Sha256::digest(bytes).into()
}

pub fn account_strkey(public_key: &[u8; 32]) -> String {
    AccountId(PublicKey::PublicKeyTypeEd25519(Uint256(*public_key))).to_string()
}

pub fn contract_strkey(id: &[u8; 32]) -> String {
    ContractId(Hash(*id)).to_string()
}

pub fn strkey_key(text: &[u8]) -> Vec<u8> {
    match std::str::from_utf8(text).map(str::parse) {
        Ok(Ok(ScAddress::Account(AccountId(PublicKey::PublicKeyTypeEd25519(key))))) => key.0.into(),
        Ok(Ok(ScAddress::Contract(ContractId(id)))) => id.0.into(),
        Ok(Ok(ScAddress::MuxedAccount(muxed))) => muxed.ed25519.0.into(),
        _ => Vec::new(),
    }
}

pub fn ed25519_public_key(secret: &[u8; 32]) -> [u8; 32] {
    SigningKey::from_bytes(secret).verifying_key().to_bytes()
}

pub fn ed25519_sign(secret: &[u8; 32], message: &[u8]) -> [u8; 64] {
    SigningKey::from_bytes(secret).sign(message).to_bytes()
}

//! Hashes, addresses as text, and the signatures of test accounts.

use ed25519_dalek::{Signer, SigningKey};
use ed25519_dalek_bip32::ExtendedSigningKey;
use p256::ecdsa::{self, signature::hazmat::PrehashSigner};
use sha2::{Digest, Sha256};
use stellar_xdr::{AccountId, ContractId, Hash, PublicKey, ScAddress, Uint256};

use crate::guard::Result;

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
        Ok(Ok(ScAddress::MuxedContract(muxed))) => muxed.contract_id.0 .0.into(),
        _ => Vec::new(),
    }
}

pub fn ed25519_public_key(secret: &[u8; 32]) -> [u8; 32] {
    SigningKey::from_bytes(secret).verifying_key().to_bytes()
}

pub fn ed25519_sign(secret: &[u8; 32], message: &[u8]) -> [u8; 64] {
    SigningKey::from_bytes(secret).sign(message).to_bytes()
}

pub fn p256_public_key(secret: &[u8; 32]) -> Result<Vec<u8>> {
    let key = ecdsa::SigningKey::from_slice(secret)?;
    Ok(key
        .verifying_key()
        .to_encoded_point(false)
        .as_bytes()
        .into())
}

/// The host takes only the lower of a signature's two forms.
pub fn p256_sign(secret: &[u8; 32], digest: &[u8; 32]) -> Result<Vec<u8>> {
    let signature: ecdsa::Signature =
        ecdsa::SigningKey::from_slice(secret)?.sign_prehash(digest)?;
    Ok(signature.normalize_s().unwrap_or(signature).to_vec())
}

fn key_of_secret(secret: &str) -> Result<SigningKey> {
    if let Ok(key) = stellar_strkey::ed25519::PrivateKey::from_string(secret) {
        return Ok(SigningKey::from_bytes(&key.0));
    }
    // SEP-5's first account, which the Stellar CLI uses.
    let seed = bip39::Mnemonic::parse(secret)?.to_seed("");
    let path: ed25519_dalek_bip32::DerivationPath = "m/44'/148'/0'".parse()?;
    Ok(ExtendedSigningKey::from_seed(&seed)?
        .derive(&path)?
        .signing_key)
}

/// Gives no error, since one could quote the secret.
pub fn account_of_secret(secret: &[u8]) -> String {
    key_of_secret(&String::from_utf8_lossy(secret)).map_or(String::new(), |key| {
        account_strkey(key.verifying_key().as_bytes())
    })
}

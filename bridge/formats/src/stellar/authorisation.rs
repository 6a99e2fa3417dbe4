//! `SorobanAuthorizationEntry`s.

use stellar_xdr::{
    Hash, HashIdPreimage, HashIdPreimageSorobanAuthorization, ScVal, SorobanAuthorizationEntry,
    SorobanCredentials,
};

use super::signing::sha256;
use super::xdr::{read, write};
use crate::guard::Result;

const NO_ADDRESS: &str = "the authorisation has no address to sign for";

pub fn authorisation_signer(entry: &[u8]) -> Result<String> {
    Ok(
        match read::<SorobanAuthorizationEntry>(entry)?.credentials {
            SorobanCredentials::Address(credentials) => credentials.address.to_string(),
            _ => String::new(),
        },
    )
}

pub fn awaits_signature(entry: &[u8]) -> Result<bool> {
    Ok(
        match read::<SorobanAuthorizationEntry>(entry)?.credentials {
            SorobanCredentials::Address(credentials)
            | SorobanCredentials::AddressV2(credentials) => credentials.signature == ScVal::Void,
            _ => false,
        },
    )
}

pub fn authorisation_payload(entry: &[u8], network_id: &[u8; 32], expiry: u32) -> Result<[u8; 32]> {
    let entry: SorobanAuthorizationEntry = read(entry)?;
    let SorobanCredentials::Address(credentials) = entry.credentials else {
        return Err(NO_ADDRESS.into());
    };
    let preimage = HashIdPreimage::SorobanAuthorization(HashIdPreimageSorobanAuthorization {
        network_id: Hash(*network_id),
        nonce: credentials.nonce,
        signature_expiration_ledger: expiry,
        invocation: entry.root_invocation,
    });
    Ok(sha256(&write(&preimage)?))
}

pub fn with_signature(entry: &[u8], expiry: u32, signature: &[u8]) -> Result<Vec<u8>> {
    let mut entry: SorobanAuthorizationEntry = read(entry)?;
    let SorobanCredentials::Address(credentials) = &mut entry.credentials else {
        return Err(NO_ADDRESS.into());
    };
    credentials.signature_expiration_ledger = expiry;
    credentials.signature = read(signature)?;
    write(&entry)
}

//! `SorobanAuthorizationEntry`s.

use stellar_xdr::{
    Hash, HashIdPreimage, HashIdPreimageSorobanAuthorization, ScVal, SorobanAuthorizationEntry,
    SorobanAuthorizedFunction, SorobanAuthorizedInvocation, SorobanCredentials,
};

use super::boundary::ffi::AuthorisedCall;
use super::signing::sha256;
use super::value::value_of;
use super::xdr::{read, write};
use crate::guard::Result;

const NO_ADDRESS: &str = "the authorisation has no address to sign for";

pub fn authorisation_signer(entry: &[u8]) -> Result<String> {
    Ok(
        match read::<SorobanAuthorizationEntry>(entry)?.credentials {
            SorobanCredentials::Address(credentials)
            | SorobanCredentials::AddressV2(credentials) => credentials.address.to_string(),
            SorobanCredentials::AddressWithDelegates(delegating) => {
                delegating.address_credentials.address.to_string()
            }
            SorobanCredentials::SourceAccount => String::new(),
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

fn add_calls(
    calls: &mut Vec<AuthorisedCall>,
    invocation: &SorobanAuthorizedInvocation,
    depth: u32,
) {
    calls.push(match &invocation.function {
        SorobanAuthorizedFunction::ContractFn(call) => AuthorisedCall {
            depth,
            contract: call.contract_address.to_string(),
            function: call.function_name.to_vec(),
            arguments: call.args.iter().map(value_of).collect(),
        },
        _ => AuthorisedCall {
            depth,
            contract: String::new(),
            function: Vec::new(),
            arguments: Vec::new(),
        },
    });
    for inner in invocation.sub_invocations.iter() {
        add_calls(calls, inner, depth + 1);
    }
}

pub fn authorised_calls(entry: &[u8]) -> Result<Vec<AuthorisedCall>> {
    let entry: SorobanAuthorizationEntry = read(entry)?;
    let mut calls = Vec::new();
    add_calls(&mut calls, &entry.root_invocation, 0);
    Ok(calls)
}

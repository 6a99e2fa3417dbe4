//! The validator's entry point up to protocol 27: the entries that exist, and their lifetimes.

use super::host::{
    budget::Budget,
    e2e_invoke::{invoke_host_function, InvokeHostFunctionResult},
    xdr::{DiagnosticEvent, Hash, Limits, TtlEntry, WriteXdr},
    HostError, ModuleCache,
};
use super::run::ledger_info;
use crate::{case::Case, Result};
use sha2::{Digest, Sha256};

fn lifetime(key: &[u8], live_until: Option<u32>) -> Result<Vec<u8>> {
    let Some(live_until_ledger_seq) = live_until else {
        return Ok(Vec::new());
    };
    let ttl = TtlEntry {
        key_hash: Hash(Sha256::digest(key).into()),
        live_until_ledger_seq,
    };
    Ok(ttl.to_xdr(Limits::none())?)
}

pub fn invoke(
    case: &Case,
    budget: &Budget,
    cache: ModuleCache,
    with_diagnostics: bool,
    diagnostics: &mut Vec<DiagnosticEvent>,
) -> Result<std::result::Result<InvokeHostFunctionResult, HostError>> {
    let (mut entries, mut lifetimes) = (Vec::new(), Vec::new());
    for slot in &case.slots {
        if let Some(entry) = &slot.entry {
            entries.push(entry.xdr.clone());
            lifetimes.push(lifetime(&slot.key, entry.live_until)?);
        }
    }
    Ok(invoke_host_function(
        budget,
        with_diagnostics,
        &case.host_function,
        &case.resources,
        &case.restored,
        &case.source_account,
        case.auth.iter(),
        ledger_info(case),
        entries.iter(),
        lifetimes.iter(),
        &case.prng_seed,
        diagnostics,
        None,
        Some(cache),
    ))
}

//! Up to protocol 27 the host takes the entries that exist, and their lifetimes, as two lists.

use sha2::{Digest, Sha256};

use super::{
    host::{
        e2e_invoke::invoke_host_function,
        xdr::{Hash, Limits, TtlEntry, WriteXdr},
        HostError,
    },
    protocol::{Invocation, Invoked},
};
use crate::abi::{view, Slot, Stage};

fn lifetime(slot: &Slot) -> Result<Vec<u8>, HostError> {
    if !slot.has_lifetime {
        return Ok(Vec::new());
    }
    let key_hash = Hash(Sha256::digest(view(&slot.key)).into());
    Ok(TtlEntry {
        key_hash,
        live_until_ledger_seq: slot.live_until,
    }
    .to_xdr(Limits::none())?)
}

pub fn invoke(call: Invocation) -> Invoked {
    let (request, inputs) = (call.request, call.inputs);
    let mut existing = Vec::new();
    for (index, slot) in view(&request.slots).iter().enumerate() {
        if let Some(entry) = slot.entry() {
            existing.push((index, entry, lifetime(slot)?));
        }
    }
    let (entries, lifetimes): (Vec<_>, Vec<_>) = existing
        .iter()
        .map(|(index, entry, ttl)| (inputs.entry(*index, entry), inputs.entry(*index, ttl)))
        .unzip();
    let auth = view(&request.auth).iter();
    let auth = Vec::from_iter(auth.map(|entry| inputs.of(Stage::Authorisation, view(entry))));
    invoke_host_function(
        call.budget,
        true,
        inputs.of(Stage::Arguments, view(&request.host_function)),
        inputs.of(Stage::Footprint, view(&request.resources)),
        view(&request.restored),
        inputs.of(Stage::Authorisation, view(&request.source_account)),
        auth.into_iter(),
        call.ledger,
        entries.into_iter(),
        lifetimes.into_iter(),
        inputs.of(Stage::Invoke, &request.prng_seed),
        call.diagnostics,
        call.hook,
        Some(call.modules),
    )
}

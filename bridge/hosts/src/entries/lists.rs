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
use crate::abi::{view, Slot};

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
    let request = call.request;
    let existing = || {
        view(&request.slots)
            .iter()
            .filter(|slot| slot.entry().is_some())
    };
    let entries: Vec<_> = existing().filter_map(Slot::entry).collect();
    let lifetimes = existing().map(lifetime).collect::<Result<Vec<_>, _>>()?;
    let lifetimes: Vec<_> = lifetimes.iter().map(Vec::as_slice).collect();
    let auth: Vec<_> = view(&request.auth).iter().map(view).collect();
    invoke_host_function(
        call.budget,
        true,
        view(&request.host_function),
        view(&request.resources),
        view(&request.restored),
        view(&request.source_account),
        auth.into_iter(),
        call.ledger,
        entries.into_iter(),
        lifetimes.into_iter(),
        &request.prng_seed[..],
        call.diagnostics,
        call.hook,
        Some(call.modules),
    )
}

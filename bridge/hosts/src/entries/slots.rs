//! From protocol 28 the host takes one slot for each key of the footprint.

use super::{
    host::{
        budget::Budget,
        e2e_invoke::{entry_size_for_rent, invoke_host_function, TtlLedgerEntryMeta},
        xdr::{LedgerEntry, Limits, ReadXdr},
        HostError,
    },
    protocol::{code_hash, Invocation, Invoked},
};
use crate::abi::{view, Slot};

fn lifetime(slot: &Slot, budget: &Budget) -> Result<Option<TtlLedgerEntryMeta>, HostError> {
    let Some(entry) = slot.entry().filter(|_| slot.has_lifetime) else {
        return Ok(None);
    };
    let mut size = entry.len() as u32;
    // Only code pays rent for more than its bytes.
    if code_hash(slot).is_some() {
        size = entry_size_for_rent(budget, &LedgerEntry::from_xdr(entry, Limits::none())?, size)?;
    }
    Ok(Some(TtlLedgerEntryMeta {
        live_until_ledger: slot.live_until,
        entry_size_for_rent: size,
    }))
}

pub fn invoke(call: Invocation) -> Invoked {
    let request = call.request;
    let slots = view(&request.slots).iter();
    let slots = slots.map(|slot| Ok((slot.entry(), lifetime(slot, call.budget)?)));
    let slots = slots.collect::<Result<Vec<_>, HostError>>()?;
    invoke_host_function(
        call.budget,
        true,
        view(&request.host_function),
        view(&request.resources),
        view(&request.restored),
        view(&request.source_account),
        view(&request.auth).iter().map(view),
        call.ledger,
        slots.into_iter(),
        &request.prng_seed[..],
        call.diagnostics,
        call.hook,
        Some(call.modules),
    )
}

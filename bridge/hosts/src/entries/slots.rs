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
use crate::abi::{view, Slot, Stage};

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
    let (request, inputs) = (call.request, call.inputs);
    let slots = view(&request.slots).iter().enumerate();
    let slots = slots.map(|(index, slot)| {
        let entry = slot.entry().map(|entry| inputs.entry(index, entry));
        Ok((entry, lifetime(slot, call.budget)?))
    });
    let auth = view(&request.auth).iter();
    let slots = slots.collect::<Result<Vec<_>, HostError>>()?;
    invoke_host_function(
        call.budget,
        true,
        inputs.of(Stage::Arguments, view(&request.host_function)),
        inputs.of(Stage::Footprint, view(&request.resources)),
        view(&request.restored),
        inputs.of(Stage::Authorisation, view(&request.source_account)),
        auth.map(|entry| inputs.of(Stage::Authorisation, view(entry))),
        call.ledger,
        slots.into_iter(),
        inputs.of(Stage::Invoke, &request.prng_seed),
        call.diagnostics,
        call.hook,
        Some(call.modules),
    )
}

//! The validator's entry point from protocol 28 on: one slot for each key of the footprint.

use super::host::{
    budget::Budget,
    e2e_invoke::{
        entry_size_for_rent, invoke_host_function, InvokeHostFunctionResult, TtlLedgerEntryMeta,
    },
    xdr::{DiagnosticEvent, LedgerEntry, Limits, ReadXdr},
    HostError, ModuleCache,
};
use super::run::ledger_info;
use crate::{
    case::{Case, Entry},
    Result,
};

fn lifetime(entry: Option<&Entry>, budget: &Budget) -> Result<Option<TtlLedgerEntryMeta>> {
    let Some((entry, live_until_ledger)) = entry.zip(entry.and_then(|entry| entry.live_until))
    else {
        return Ok(None);
    };
    let decoded = LedgerEntry::from_xdr(&entry.xdr, Limits::none())?;
    // This reads the budget's cost table, and charges nothing.
    let entry_size_for_rent = entry_size_for_rent(budget, &decoded, entry.xdr.len().try_into()?)?;
    Ok(Some(TtlLedgerEntryMeta {
        live_until_ledger,
        entry_size_for_rent,
    }))
}

pub fn invoke(
    case: &Case,
    budget: &Budget,
    cache: ModuleCache,
    with_diagnostics: bool,
    diagnostics: &mut Vec<DiagnosticEvent>,
) -> Result<std::result::Result<InvokeHostFunctionResult, HostError>> {
    let mut entries = Vec::new();
    for entry in case.slots.iter().map(|slot| slot.entry.as_ref()) {
        entries.push((entry.map(|entry| &entry.xdr), lifetime(entry, budget)?));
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
        entries.into_iter(),
        &case.prng_seed,
        diagnostics,
        None,
        Some(cache),
    ))
}

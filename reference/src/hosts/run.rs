//! Runs a case on the host that this file is mounted under.

use super::host::{
    budget::Budget,
    e2e_invoke::InvokeHostFunctionResult,
    xdr::{ContractCostParams, ContractCostType, Limits, ReadXdr, WriteXdr},
    Host, HostError, LedgerInfo, ModuleCache,
};
use super::invoke::invoke;
use crate::{
    case::Case,
    outcome::{base64, Change, Outcome, Seconds, Totals},
    Result,
};
use std::time::Instant;

fn cost_table(xdr: &[u8]) -> Result<ContractCostParams> {
    let table = ContractCostParams::from_xdr(xdr, Limits::none())?;
    let (rows, wanted) = (table.len(), ContractCostType::variants().len());
    if rows != wanted {
        return Err(format!("a cost table has {rows} rows, and the protocol has {wanted}").into());
    }
    Ok(table)
}

fn make_budget(case: &Case, cpu: u64, memory: u64) -> Result<Budget> {
    let cpu_costs = cost_table(&case.settings.cpu_costs)?;
    let memory_costs = cost_table(&case.settings.memory_costs)?;
    Ok(Budget::try_from_configs(
        cpu,
        memory,
        cpu_costs,
        memory_costs,
    )?)
}

/// A validator has translated all live code before, at no cost to the transaction.
fn module_cache(case: &Case) -> Result<ModuleCache> {
    let unlimited = make_budget(case, u64::MAX, u64::MAX)?;
    let context = Host::with_storage_and_budget(Default::default(), unlimited);
    let cache = ModuleCache::new(&context)?;
    let live = case.slots.iter().filter(|slot| !slot.restored);
    for code in live.filter_map(|slot| slot.entry.as_ref()?.code.as_ref()) {
        // Code that is refused here is refused again, at a price, if the call reaches it.
        let _ = cache.parse_and_cache_module_simple(&context, case.ledger.protocol_version, code);
    }
    Ok(cache)
}

pub fn ledger_info(case: &Case) -> LedgerInfo {
    let ledger = &case.ledger;
    LedgerInfo {
        protocol_version: ledger.protocol_version,
        sequence_number: ledger.sequence_number,
        timestamp: ledger.timestamp,
        network_id: ledger.network_id,
        base_reserve: ledger.base_reserve,
        min_temp_entry_ttl: ledger.min_temp_entry_ttl,
        min_persistent_entry_ttl: ledger.min_persistent_entry_ttl,
        max_entry_ttl: ledger.max_entry_ttl,
    }
}

fn success(
    case: &Case,
    invoked: InvokeHostFunctionResult,
) -> std::result::Result<Outcome, HostError> {
    let changes = invoked.ledger_changes.iter().filter_map(|change| {
        let written = change.encoded_new_value.as_deref();
        let ttl = change.ttl_change.as_ref();
        let live_until = ttl.map(|ttl| ttl.new_live_until_ledger);
        let key = &change.encoded_key;
        Change::of(case, key, change.read_only, written, live_until)
    });
    let events = invoked.encoded_contract_events.iter();
    Ok(Outcome {
        changes: changes.collect(),
        events: events.map(|event| base64(event)).collect(),
        result: Some(base64(&invoked.encoded_invoke_result?)),
        ..Outcome::default()
    })
}

pub fn run(case: &Case, with_diagnostics: bool) -> Result<(Outcome, Seconds)> {
    let memory_limit = case.settings.memory_limit;
    let budget = make_budget(case, case.instructions.into(), memory_limit.into())?;
    let mut diagnostics = Vec::new();

    let started = Instant::now();
    let cache = module_cache(case)?;
    let translated = Instant::now();
    let invoked = invoke(case, &budget, cache, with_diagnostics, &mut diagnostics)?;
    let seconds = Seconds {
        invoke: translated.elapsed().as_secs_f64(),
        with_translation: started.elapsed().as_secs_f64(),
    };

    let finished = invoked.and_then(|invoked| success(case, invoked));
    let mut outcome = finished.unwrap_or_else(|failure| Outcome {
        error: Some(format!("{:?}", failure.error)),
        ..Outcome::default()
    });
    outcome.totals = Totals {
        cpu: budget.get_cpu_insns_consumed()?,
        memory: budget.get_mem_bytes_consumed()?,
    };
    for event in diagnostics {
        let xdr = event.to_xdr(Limits::none())?;
        outcome.diagnostics.push(base64(&xdr));
    }
    Ok((outcome, seconds))
}

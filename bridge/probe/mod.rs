//! Records each contract call that a test makes. `test` compiles this as the module `host::probe`
//! of the project's own `soroban-env-host`, so it must fit every release from 20 to 30, and Rust
//! 1.74. src/build/probe.cpp has the edits that call it.
#![cfg_attr(clippy, deny(clippy::all, unused))]

mod log;
mod state;

use super::prng::{Prng, Seed};
use crate::{
    events::{EventError, InternalEvent, InternalEventsBuffer},
    storage::StorageMap,
    xdr::{Hash, Limits, SorobanAuthorizationEntry, WriteXdr},
    Host, HostError, Symbol, Val,
};
use log::{with_log, Records};
use std::cell::RefCell;

/// What the probe keeps for one host.
#[derive(Clone, Default)]
pub(crate) struct Probe(RefCell<Kept>);

#[derive(Clone, Default)]
struct Kept {
    seed: Seed,
    /// Whether a contract has drawn from the base generator since it had that seed.
    has_drawn: bool,
    /// The entries that the test set last.
    authorisations: Vec<SorobanAuthorizationEntry>,
    /// How many contract calls are running.
    depth: u32,
    /// What the outermost of them has done, if it is being recorded.
    call: Option<Records>,
}

/// What a recorded call started from.
struct Start {
    storage: StorageMap,
    events: usize,
}

fn xdr(value: &impl WriteXdr) -> Vec<u8> {
    value.to_xdr(Limits::none()).unwrap_or_default()
}

fn value_xdr(host: &Host, value: Val) -> Vec<u8> {
    host.from_host_val(value)
        .map(|value| xdr(&value))
        .unwrap_or_default()
}

/// Leaves the budget as it was, since tests read it.
fn unmetered<T>(host: &Host, work: impl FnOnce() -> T) -> T {
    let budget = host.budget_ref();
    let saved = budget.0.borrow().clone();
    budget.reset_unlimited().ok();
    let result = work();
    *budget.0.borrow_mut() = saved;
    result
}

fn kept(host: &Host) -> std::cell::RefMut<'_, Kept> {
    host.0.probe.0.borrow_mut()
}

fn record(host: &Host, write: impl FnOnce(&mut Records)) {
    let call = kept(host).call.take();
    if let Some(mut call) = call {
        unmetered(host, || write(&mut call));
        kept(host).call = Some(call);
    }
}

pub(crate) fn on_seed(host: &Host, seed: Seed) {
    let mut kept = kept(host);
    kept.seed = seed;
    kept.has_drawn = false;
}

pub(crate) fn on_draw(host: &Host) {
    kept(host).has_drawn = true;
    record(host, |call| call.add(b'D', &[]));
}

pub(crate) fn on_authorisations(host: &Host, entries: &[SorobanAuthorizationEntry]) {
    kept(host).authorisations = entries.to_vec();
}

pub(crate) fn on_invoker_authorisation(host: &Host, entries: Val) {
    record(host, |call| call.add(b'I', &[&value_xdr(host, entries)]));
}

pub(crate) fn on_native(host: &Host, type_name: &str) {
    record(host, |call| call.add(b'N', &[type_name.as_bytes()]));
}

pub(crate) fn on_as_contract() {
    with_log(|log| log.note_once(b'X'));
}

/// The SDK asks this as it drops an `Env`. A no keeps it from writing a snapshot into the project.
pub(crate) fn may_write_snapshot() -> bool {
    if std::thread::panicking() {
        with_log(|log| log.note_once(b'U'));
    }
    false
}

/// A transaction can only start a generator afresh, so a call that is to be replayed must too.
fn reseed(host: &Host) -> Result<(), HostError> {
    let mut kept = kept(host);
    let (count, _) = kept.seed.split_at_mut(8);
    let next = u64::from_le_bytes(count.try_into().unwrap_or_default()).wrapping_add(1);
    count.copy_from_slice(&next.to_le_bytes());
    kept.has_drawn = false;
    let mut base = Prng::new_from_seed(kept.seed, host.budget_ref())?;
    // As `set_base_prng_seed` does, which would also restart the test's own generators.
    base.unmetered_raw_sub_prng();
    base.unmetered_raw_sub_prng();
    *host.try_borrow_base_prng_mut()? = Some(base);
    Ok(())
}

fn begin(host: &Host) -> Result<Start, HostError> {
    if kept(host).has_drawn && std::env::var_os("COSTPROF_RESEED").is_some() {
        reseed(host)?;
    }
    let ledger = host.with_ledger_info(|info| Ok(info.clone()))?;
    let source = host.source_account_id()?.map(|id| xdr(&id));
    let enforced = host.try_borrow_authorization_manager()?.probe_enforced();
    let in_contract = host.get_current_contract_id_opt_internal()?.is_some();
    let start = Start {
        storage: host.try_borrow_storage()?.map.clone(),
        events: host.try_borrow_events()?.vec.len(),
    };

    let mut kept = kept(host);
    let mut call = Records::default();
    call.add(
        b'B',
        &[
            &ledger.protocol_version.to_be_bytes(),
            &ledger.sequence_number.to_be_bytes(),
            &ledger.timestamp.to_be_bytes(),
            &ledger.network_id,
            &ledger.base_reserve.to_be_bytes(),
            &ledger.min_persistent_entry_ttl.to_be_bytes(),
            &ledger.min_temp_entry_ttl.to_be_bytes(),
            &ledger.max_entry_ttl.to_be_bytes(),
            &source.unwrap_or_default(),
            &kept.seed,
            &[u8::from(kept.has_drawn)],
            &[u8::from(enforced.is_some())],
            &[u8::from(in_contract)],
        ],
    );
    // The host drops the entries after each call.
    if enforced.is_some_and(|entries| entries > 0) {
        for entry in &kept.authorisations {
            call.add(b'A', &[&xdr(entry)]);
        }
    }
    kept.call = Some(call);
    Ok(start)
}

fn finish(host: &Host, start: &Start) -> Result<(), HostError> {
    let mut call = kept(host).call.take().unwrap_or_default();
    let is_kept = |(event, status): &&(InternalEvent, EventError)| {
        matches!(event, InternalEvent::Contract(_)) && *status == EventError::FromSuccessfulCall
    };
    let all = host.try_borrow_events()?;
    let vec = all.vec.iter().skip(start.events).filter(is_kept).cloned();
    let events = InternalEventsBuffer { vec: vec.collect() };
    drop(all);
    for published in events.externalize(host)?.0 {
        call.add(b'V', &[&xdr(&published.event)]);
    }
    let storage = host.try_borrow_storage()?;
    with_log(|log| {
        let mut whole = Records::default();
        log.state.update(host, &start.storage, &mut whole);
        state::add_loaded(&storage, &start.storage, &mut whole);
        whole.append(call);
        log.state.update(host, &storage.map, &mut whole);
        whole.add(b'E', &[]);
        log.write(&whole);
    });
    Ok(())
}

/// Ends a call even if a panic passes through it.
struct Running<'a>(&'a Host);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        kept(self.0).depth -= 1;
    }
}

pub(crate) fn observe(
    host: &Host,
    contract: Hash,
    function: Symbol,
    arguments: &[Val],
    run: impl FnOnce() -> Result<Val, HostError>,
) -> Result<Val, HostError> {
    let mut start = None;
    if kept(host).depth == 0 {
        kept(host).call = None;
        if with_log(|log| log.takes_call()) == Some(true) {
            start = unmetered(host, || begin(host)).ok();
        }
    }
    kept(host).depth += 1;
    let _running = Running(host);
    record(host, |call| {
        let values = std::iter::once(function.to_val()).chain(arguments.iter().copied());
        let values: Vec<_> = values.map(|value| value_xdr(host, value)).collect();
        let mut fields = vec![&contract.0[..]];
        fields.extend(values.iter().map(Vec::as_slice));
        call.add(b'C', &fields);
    });
    let result = run();
    record(host, |call| match &result {
        Ok(value) => call.add(b'R', &[&value_xdr(host, *value)]),
        Err(failure) => call.add(b'F', &[&failure.error.to_val().get_payload().to_be_bytes()]),
    });
    if let Some(start) = start {
        unmetered(host, || finish(host, &start)).ok();
    }
    result
}

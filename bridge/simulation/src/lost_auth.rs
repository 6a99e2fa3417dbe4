//! Recovers the authorisations of frames that failed.
//!
//! The host forgets them as a frame unwinds, and its recording entry point takes no hook that
//! could ask in time. The watcher can ask for a Wasm frame, but the asset contract has none. So
//! the call is run again through the validators' entry point, which does take a hook, on the
//! footprint now known, and the hook switches it to recording authorisations.

use crate::{
    ledger::Ledger,
    recording::{Call, Found, Limits},
};
use soroban_env_host::{
    auth::RecordedAuthPayload,
    e2e_invoke::{invoke_host_function, TtlLedgerEntryMeta},
    storage::SnapshotSource,
    xdr::{
        ContractDataDurability, LedgerKey, ScVal, SorobanAddressCredentials,
        SorobanAuthorizationEntry, SorobanAuthorizedInvocation, SorobanCredentials, WriteXdr,
    },
    Host, HostError, ModuleCache, TraceEvent, TraceHook, DEFAULT_XDR_RW_LIMITS,
};
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

pub type Entries = Vec<SorobanAuthorizationEntry>;
type Slot = (Option<Vec<u8>>, Option<TtlLedgerEntryMeta>);

fn unsigned_entry(payload: RecordedAuthPayload) -> SorobanAuthorizationEntry {
    let credentials = match payload.address.zip(payload.nonce) {
        Some((address, nonce)) => SorobanCredentials::Address(SorobanAddressCredentials {
            address,
            nonce,
            signature_expiration_ledger: 0,
            signature: ScVal::Void,
        }),
        None => SorobanCredentials::SourceAccount,
    };
    SorobanAuthorizationEntry {
        credentials,
        root_invocation: payload.invocation,
    }
}

/// A node of a tree of authorisations.
pub trait Authorised: Sized {
    fn is_same_call(&self, other: &Self) -> bool;
    fn invocation(&mut self) -> &mut SorobanAuthorizedInvocation;
}

impl Authorised for SorobanAuthorizedInvocation {
    fn is_same_call(&self, other: &Self) -> bool {
        self.function == other.function
    }
    fn invocation(&mut self) -> &mut SorobanAuthorizedInvocation {
        self
    }
}

impl Authorised for SorobanAuthorizationEntry {
    fn is_same_call(&self, other: &Self) -> bool {
        let same_signer = match (&self.credentials, &other.credentials) {
            (SorobanCredentials::Address(a), SorobanCredentials::Address(b)) => {
                a.address == b.address
            }
            (a, b) => a == b,
        };
        same_signer && self.root_invocation.is_same_call(&other.root_invocation)
    }
    fn invocation(&mut self) -> &mut SorobanAuthorizedInvocation {
        &mut self.root_invocation
    }
}

/// The union of two forests. Equal calls are paired in order, as the host matches them.
pub fn merge<T: Authorised>(known: &mut Vec<T>, more: Vec<T>) -> Result<(), HostError> {
    let mut unpaired: Vec<usize> = (0..known.len()).collect();
    for mut node in more {
        let Some(at) = unpaired
            .iter()
            .position(|&index| known[index].is_same_call(&node))
        else {
            known.push(node);
            continue;
        };
        let twin = known[unpaired.remove(at)].invocation();
        let mut children = std::mem::take(&mut twin.sub_invocations).into();
        merge(
            &mut children,
            std::mem::take(&mut node.invocation().sub_invocations).into(),
        )?;
        twin.sub_invocations = children.try_into()?;
    }
    Ok(())
}

/// Adds what the host has recorded so far.
pub fn collect(host: &Host, entries: &mut Entries) -> Result<(), HostError> {
    let payloads = host.get_recorded_auth_payloads()?;
    merge(entries, payloads.into_iter().map(unsigned_entry).collect())
}

fn collecting_hook(entries: Rc<RefCell<Entries>>) -> TraceHook {
    let is_recording = Cell::new(false);
    Rc::new(move |host, event| match event {
        // The first frame is the host function's own, which authorisation does not track.
        TraceEvent::PushCtx(..) if !is_recording.replace(true) => {
            host.switch_to_recording_auth(false)
        }
        TraceEvent::PopCtx(.., Err(_)) => collect(host, &mut entries.borrow_mut()),
        _ => Ok(()),
    })
}

/// An expired entry is absent if it is temporary, and restored if not.
fn slot(call: &Call, ledger: &Ledger, key: &LedgerKey) -> Result<Slot, HostError> {
    let Some((entry, live_until)) = ledger.get(&Rc::new(key.clone()))? else {
        return Ok((None, None));
    };
    let now = call.ledger_info.sequence_number;
    let is_temporary = matches!(key, LedgerKey::ContractData(data)
        if data.durability == ContractDataDurability::Temporary);
    if is_temporary && live_until < Some(now) {
        return Ok((None, None));
    }
    let lifetime = live_until.map(|last| TtlLedgerEntryMeta {
        live_until_ledger: last.max(now),
        entry_size_for_rent: 0,
    });
    Ok((Some(entry.to_xdr(DEFAULT_XDR_RW_LIMITS)?), lifetime))
}

/// Without it the call would pay for parsing, and run out of budget before the real run does.
fn module_cache(call: &Call, ledger: &Ledger) -> Result<ModuleCache, HostError> {
    let budget = call.budget(Limits {
        cpu: u64::MAX,
        memory: u64::MAX,
    })?;
    let compiler = Host::with_storage_and_budget(Default::default(), budget);
    let cache = ModuleCache::new(&compiler)?;
    for module in ledger.modules_seen() {
        // A module that does not parse fails again where it is called.
        let protocol = call.ledger_info.protocol_version;
        cache
            .parse_and_cache_module_simple(&compiler, protocol, &module)
            .ok();
    }
    Ok(cache)
}

/// Adds the authorisations of every frame that fails, the asset contract's too.
pub fn recover(call: &Call, ledger: &Ledger, found: &mut Found) -> Result<(), HostError> {
    let footprint = &found.resources.footprint;
    let keys = footprint
        .read_only
        .iter()
        .chain(footprint.read_write.iter());
    let slots = keys
        .map(|key| slot(call, ledger, key))
        .collect::<Result<Vec<_>, _>>()?;
    let entries = Rc::new(RefCell::new(std::mem::take(&mut found.auth)));
    // Only what the hook sees matters, not how this run ends.
    invoke_host_function(
        &call.budget(call.limits)?,
        false,
        call.function.to_xdr(DEFAULT_XDR_RW_LIMITS)?,
        found.resources.to_xdr(DEFAULT_XDR_RW_LIMITS)?,
        &[],
        call.source.to_xdr(DEFAULT_XDR_RW_LIMITS)?,
        std::iter::empty(),
        call.ledger_info.clone(),
        slots.into_iter(),
        call.prng_seed.to_vec(),
        &mut Vec::new(),
        Some(collecting_hook(entries.clone())),
        Some(module_cache(call, ledger)?),
    )
    .ok();
    found.auth = entries.take();
    Ok(())
}

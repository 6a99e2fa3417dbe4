//! Runs a call in the host's recording mode.

use crate::{ledger::Ledger, lost_auth, watcher::CallWatcher};
use soroban_env_host::{
    budget::Budget,
    e2e_invoke::{invoke_host_function_in_recording_mode, RecordingInvocationAuthMode},
    xdr::{
        AccountId, ContractCostParams, HostFunction, LedgerFootprint, LedgerKey, ScErrorType,
        SorobanAuthorizationEntry, SorobanResources,
    },
    Error, HostError, LedgerInfo,
};
use std::rc::Rc;

#[derive(Clone, Copy)]
pub struct Limits {
    pub cpu: u64,
    pub memory: u64,
}

pub struct Call {
    pub source: AccountId,
    pub function: HostFunction,
    pub enforced_auth: Option<Vec<SorobanAuthorizationEntry>>,
    pub cpu_costs: ContractCostParams,
    pub memory_costs: ContractCostParams,
    pub limits: Limits,
    pub ledger_info: LedgerInfo,
    pub prng_seed: [u8; 32],
}

pub struct Found {
    pub resources: SorobanResources,
    pub auth: Vec<SorobanAuthorizationEntry>,
    pub error: Option<Error>,
}

impl Call {
    /// The shadow budget pays for the recording. It needs no limit, since the real one has.
    pub fn budget(&self, limits: Limits) -> Result<Budget, HostError> {
        Budget::try_from_configs_with_shadow_limits(
            limits.cpu,
            limits.memory,
            u64::MAX,
            u64::MAX,
            self.cpu_costs.clone(),
            self.memory_costs.clone(),
        )
    }
}

/// The host reports a footprint only if it has budget left. So it gets much more than the call
/// may use, and the engine stops the call.
fn with_reserve(limits: Limits) -> Limits {
    Limits {
        cpu: limits.cpu.saturating_mul(2).saturating_add(1_000_000_000),
        memory: limits.memory.saturating_mul(3).saturating_add(64 << 20),
    }
}

/// For a call in which one host function used up the reserve too. Any key but code may have been
/// written.
fn resources_from_keys_seen(ledger: &Ledger) -> Result<SorobanResources, HostError> {
    let is_code = |key: &LedgerKey| matches!(key, LedgerKey::ContractCode(_));
    let (code, data): (Vec<_>, Vec<_>) = ledger.keys_seen().into_iter().partition(is_code);
    let footprint = LedgerFootprint {
        read_only: code.try_into()?,
        read_write: data.try_into()?,
    };
    Ok(SorobanResources {
        footprint,
        instructions: 0,
        disk_read_bytes: 0,
        write_bytes: 0,
    })
}

fn run_recording(call: &Call, ledger: &Rc<Ledger>, budget: &Budget) -> Result<Found, HostError> {
    let auth_mode = match &call.enforced_auth {
        Some(entries) => RecordingInvocationAuthMode::Enforcing(entries.clone()),
        None => RecordingInvocationAuthMode::recording(false, false),
    };
    let recorded = invoke_host_function_in_recording_mode(
        budget,
        false,
        &call.function,
        &call.source,
        auth_mode,
        call.ledger_info.clone(),
        ledger.clone(),
        call.prng_seed,
        &mut Vec::new(),
    );
    Ok(match recorded {
        Ok(recorded) => Found {
            resources: recorded.resources,
            auth: recorded.auth,
            error: recorded.invoke_result.err().map(|failure| failure.error),
        },
        Err(failure) => Found {
            resources: resources_from_keys_seen(ledger)?,
            auth: call.enforced_auth.clone().unwrap_or_default(),
            error: Some(failure.error),
        },
    })
}

/// Watches the instances that this thread makes for as long as it lives.
struct Watching;

impl Watching {
    fn with(watcher: Rc<CallWatcher>) -> Self {
        shim::watch::set_watcher(Some(watcher));
        Self
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        shim::watch::set_watcher(None);
    }
}

pub fn record(call: &Call, ledger: &Rc<Ledger>) -> Result<Found, HostError> {
    let budget = call.budget(with_reserve(call.limits))?;
    let watcher = Rc::new(CallWatcher::new(call, &budget));
    let mut found = {
        let _watching = Watching::with(watcher.clone());
        run_recording(call, ledger, &budget)?
    };
    if call.enforced_auth.is_some() {
        return Ok(found);
    }
    lost_auth::merge(&mut found.auth, watcher.auth.take())?;
    // The watcher saw every frame only if nothing was caught, and it stopped the call itself.
    let failed_otherwise = found
        .error
        .is_some_and(|error| !error.is_type(ScErrorType::Budget));
    if failed_otherwise || watcher.saw_try_call.get() {
        lost_auth::recover(call, ledger, &mut found)?;
    }
    Ok(found)
}

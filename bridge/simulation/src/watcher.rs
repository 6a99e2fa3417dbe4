//! Stops Wasm at the call's own limits, and asks for its authorisations before they unwind.

use crate::{
    lost_auth::{collect, Entries},
    recording::{Call, Limits},
};
use shim::watch::Watcher;
use soroban_env_host::{budget::Budget, xdr::ContractCostType, Host, HostError};
use std::{
    any::Any,
    cell::{Cell, RefCell},
};

pub struct CallWatcher {
    budget: Budget,
    limits: Limits,
    cpu_per_fuel: u64,
    /// What the host had recorded each time that a Wasm frame failed.
    pub auth: RefCell<Entries>,
    pub saw_try_call: Cell<bool>,
}

impl CallWatcher {
    pub fn new(call: &Call, budget: &Budget) -> Self {
        let instruction = call.cpu_costs.get(ContractCostType::WasmInsnExec as usize);
        Self {
            budget: budget.clone(),
            limits: call.limits,
            cpu_per_fuel: instruction.map_or(1, |cost| cost.const_term.max(1).unsigned_abs()),
            auth: RefCell::default(),
            saw_try_call: Cell::default(),
        }
    }

    fn cpu_left(&self) -> Result<u64, HostError> {
        if self.budget.get_mem_bytes_consumed()? > self.limits.memory {
            return Ok(0);
        }
        Ok(self
            .limits
            .cpu
            .saturating_sub(self.budget.get_cpu_insns_consumed()?))
    }
}

impl Watcher for CallWatcher {
    fn fuel(&self, _: &dyn Any, offered: u64) -> u64 {
        offered.min(self.cpu_left().unwrap_or(0) / self.cpu_per_fuel)
    }

    fn may_call(&self, _: &dyn Any, function: &'static str) -> bool {
        if function == "try_call" {
            self.saw_try_call.set(true);
        }
        self.cpu_left().unwrap_or(0) > 0
    }

    fn called(&self, _: &dyn Any, _: &'static str, _: bool) {}

    fn leaving(&self, host: &dyn Any, failed: bool) {
        if let Some(host) = host.downcast_ref::<Host>().filter(|_| failed) {
            // This fails if authorisations are enforced, and then none are needed.
            collect(host, &mut self.auth.borrow_mut()).ok();
        }
    }
}

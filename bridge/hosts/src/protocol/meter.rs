//! Lets C++ read the budget.

use std::{ffi::c_void, ptr, sync::LazyLock};

use super::host::{budget::Budget, xdr::ContractCostType};
use crate::abi::{Meter, Observer, Text, Totals, TypeCost};

static COST_TYPES: LazyLock<Vec<ContractCostType>> =
    LazyLock::new(|| ContractCostType::variants().into());

/// The budget, and its memory limit, for which it has no getter.
struct Gauge<'a> {
    budget: &'a Budget,
    memory_limit: u64,
}

impl Gauge<'_> {
    fn held_memory(&self) -> u64 {
        match self.budget.get_mem_bytes_remaining().unwrap_or(0) {
            0 => self.printed_memory().unwrap_or(self.memory_limit),
            remaining => self.memory_limit - remaining,
        }
    }

    /// Past the limit, the running figure shows only in the budget's text.
    fn printed_memory(&self) -> Option<u64> {
        let text = self.budget.to_string();
        let line = text.lines().find(|line| line.starts_with("Mem limit"))?;
        line.rsplit(' ').next()?.parse().ok()
    }
}

pub fn totals(budget: &Budget) -> Totals {
    Totals {
        cpu: budget.get_cpu_insns_consumed().unwrap_or(0),
        peak_memory: budget.get_mem_bytes_consumed().unwrap_or(0),
        held_memory: 0,
    }
}

unsafe extern "C" fn read_totals(gauge: *const c_void) -> Totals {
    let gauge = &*gauge.cast::<Gauge>();
    Totals {
        held_memory: gauge.held_memory(),
        ..totals(gauge.budget)
    }
}

unsafe extern "C" fn read_cost_of(gauge: *const c_void, ty: usize) -> TypeCost {
    let budget = (*gauge.cast::<Gauge>()).budget;
    let tracker = budget.get_tracker(COST_TYPES[ty]).unwrap_or_default();
    TypeCost {
        cpu: tracker.cpu,
        memory: tracker.mem,
    }
}

/// Does the work on a fresh budget, between the observer's `begin` and `end`.
pub fn observed<R>(budget: &Budget, observer: Option<&Observer>, work: impl FnOnce() -> R) -> R {
    let Some(observer) = observer else {
        return work();
    };
    let gauge = Gauge {
        budget,
        memory_limit: budget.get_mem_bytes_remaining().unwrap_or(0),
    };
    let names: Vec<Text> = COST_TYPES.iter().map(|ty| Text::of(ty.name())).collect();
    let meter = Meter {
        budget: ptr::from_ref(&gauge).cast(),
        totals: read_totals,
        cost_of: read_cost_of,
        type_names: names[..].into(),
    };
    (observer.begin)(observer.context, &meter);
    let result = work();
    (observer.end)(observer.context);
    result
}

//! The validator's cache of parsed modules. Like a validator's, it outlives the transaction.

use std::{cell::RefCell, fmt::Debug};

use super::{
    budget, code_hash,
    host::{
        budget::{AsBudget, Budget},
        xdr::{LedgerEntry, LedgerEntryData, Limits, ReadXdr},
        CompilationContext, Error, ErrorHandler, HostError, ModuleCache, Val,
    },
};
use crate::{
    abi::{view, Request},
    Refusable,
};

/// Once it has parsed this many, the cache starts afresh.
const CAPACITY: usize = 64;

/// Parses on a budget of its own, which no transaction pays for.
#[derive(Clone)]
struct Compiler(Budget);

impl CompilationContext for Compiler {}

impl AsBudget for Compiler {
    fn as_budget(&self) -> &Budget {
        &self.0
    }
}

impl ErrorHandler for Compiler {
    fn map_err<T, E: Debug>(&self, result: Result<T, E>) -> Result<T, HostError>
    where
        Error: From<E>,
    {
        result.map_err(HostError::from)
    }

    fn error(&self, error: Error, _: &str, _: &[Val]) -> HostError {
        error.into()
    }
}

struct Kept {
    modules: ModuleCache,
    parsed: usize,
}

thread_local! {
    static KEPT: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

/// Holds the footprint's live code, and none that is absent or being restored.
pub fn cache_for(request: &Request) -> Refusable<ModuleCache> {
    let compiler = || budget(request, u64::MAX, u64::MAX).map(Compiler);
    let mut kept = match KEPT.take().filter(|kept| kept.parsed < CAPACITY) {
        Some(kept) => kept,
        None => Kept {
            modules: ModuleCache::new(&compiler()?)?,
            parsed: 0,
        },
    };
    for slot in view(&request.slots) {
        let Some(hash) = code_hash(slot) else {
            continue;
        };
        let Some(entry) = slot.entry().filter(|_| !slot.restored) else {
            kept.modules.remove_module(&hash)?;
            continue;
        };
        if kept.modules.contains_module(&hash)? {
            continue;
        }
        if let LedgerEntryData::ContractCode(code) =
            LedgerEntry::from_xdr(entry, Limits::none())?.data
        {
            kept.parsed += 1;
            // Code that does not parse stays out, and fails the call that needs it.
            let protocol = request.ledger.protocol;
            let _ = kept
                .modules
                .parse_and_cache_module_simple(&compiler()?, protocol, &code.code);
        }
    }
    let modules = kept.modules.clone();
    KEPT.set(Some(kept));
    Ok(modules)
}

//! The caller's ledger, and every key that the host asked for.

use soroban_env_host::{
    storage::{EntryWithLiveUntil, SnapshotSource},
    xdr::{LedgerEntryData, LedgerKey},
    HostError,
};
use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

type LookUp = Box<dyn Fn(&LedgerKey) -> Result<Option<EntryWithLiveUntil>, HostError>>;

pub struct Ledger {
    look_up: LookUp,
    seen: RefCell<BTreeMap<Rc<LedgerKey>, Option<EntryWithLiveUntil>>>,
}

impl Ledger {
    pub fn new(look_up: LookUp) -> Self {
        Self {
            look_up,
            seen: RefCell::default(),
        }
    }

    pub fn keys_seen(&self) -> Vec<LedgerKey> {
        self.seen
            .borrow()
            .keys()
            .map(|key| (**key).clone())
            .collect()
    }

    pub fn modules_seen(&self) -> Vec<Vec<u8>> {
        let seen = self.seen.borrow();
        let module = |(entry, _): &EntryWithLiveUntil| match &entry.data {
            LedgerEntryData::ContractCode(code) => Some(code.code.to_vec()),
            _ => None,
        };
        seen.values().flatten().filter_map(module).collect()
    }
}

impl SnapshotSource for Ledger {
    fn get(&self, key: &Rc<LedgerKey>) -> Result<Option<EntryWithLiveUntil>, HostError> {
        if let Some(entry) = self.seen.borrow().get(key) {
            return Ok(entry.clone());
        }
        let entry = (self.look_up)(key)?;
        self.seen.borrow_mut().insert(key.clone(), entry.clone());
        Ok(entry)
    }
}

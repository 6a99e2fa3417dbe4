//! Writes a test's ledger as the changes since it was last written.

use super::{
    log::{folder, unique_name, Records},
    xdr,
};
use crate::{
    storage::{EntryWithLiveUntil, FootprintMode, Storage, StorageMap},
    xdr::{LedgerEntry, LedgerEntryData, LedgerKey},
    Host,
};
use std::{collections::BTreeMap, fs, rc::Rc};

/// The host never changes a key or an entry in place, so their addresses identify them.
type Identity = (usize, Option<(usize, Option<u32>)>);

#[derive(Default)]
pub struct Written {
    /// Keeps those addresses from being used again.
    storage: StorageMap,
    keys: BTreeMap<Identity, Rc<LedgerKey>>,
}

#[cfg(costprof_lazy_entries)]
fn decoded(
    host: &Host,
    entry: &crate::host::ledger_entry::LazyLedgerEntry,
) -> Option<Rc<LedgerEntry>> {
    entry.decoded(host.budget_ref()).ok()
}

#[cfg(not(costprof_lazy_entries))]
fn decoded(_: &Host, entry: &Rc<LedgerEntry>) -> Option<Rc<LedgerEntry>> {
    Some(entry.clone())
}

/// Code is large, and most tests upload the same. So it is kept once, in a file of its own.
fn add_entry(key: &LedgerKey, entry: &LedgerEntry, live_until: Option<u32>, to: &mut Records) {
    let live_until = live_until.map_or(Vec::new(), |last| last.to_be_bytes().to_vec());
    let (LedgerEntryData::ContractCode(code), Some(folder)) = (&entry.data, folder()) else {
        return to.add(b'S', &[&xdr(key), &xdr(entry), &live_until]);
    };
    let name = format!("{}-{}.code", code.hash, code.code.len());
    if !folder.join(&name).exists() {
        let part = folder.join(unique_name());
        fs::write(&part, xdr(entry))
            .and_then(|()| fs::rename(&part, folder.join(&name)))
            .ok();
    }
    to.add(b'K', &[&xdr(key), name.as_bytes(), &live_until]);
}

impl Written {
    pub fn update(&mut self, host: &Host, storage: &StorageMap, to: &mut Records) {
        let mut gone = std::mem::take(&mut self.keys);
        let mut added = Records::default();
        for (key, stored) in &storage.map {
            let content = stored.as_ref();
            let identity = (
                Rc::as_ptr(key) as usize,
                content.map(|(entry, live_until)| (Rc::as_ptr(entry) as usize, *live_until)),
            );
            self.keys.insert(identity, key.clone());
            if gone.remove(&identity).is_some() {
                continue;
            }
            match content.and_then(|(entry, last)| Some((decoded(host, entry)?, *last))) {
                Some((entry, live_until)) => add_entry(key, &entry, live_until, &mut added),
                None => added.add(b'G', &[&xdr(&**key)]),
            }
        }
        for key in gone.values() {
            to.add(b'G', &[&xdr(&**key)]);
        }
        to.append(added);
        self.storage = storage.clone();
    }
}

/// A test's snapshot is read entry by entry. Adds those that were first read after `start`.
pub fn add_loaded(storage: &Storage, start: &StorageMap, to: &mut Records) {
    let FootprintMode::Recording(source) = &storage.mode else {
        return;
    };
    for (key, _) in &storage.footprint.0.map {
        if start
            .map
            .binary_search_by(|(held, _)| held.cmp(key))
            .is_ok()
        {
            continue;
        }
        // Older releases fail where newer ones give `None`.
        let found: Option<EntryWithLiveUntil> = source.get(key).ok().and_then(Into::into);
        if let Some((entry, live_until)) = found {
            add_entry(key, &entry, live_until, to);
        }
    }
}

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
use std::{cmp::Ordering, fs, rc::Rc};

/// The ledger as it was last written. Holding it keeps its addresses from being used again.
#[derive(Default)]
pub struct Written(StorageMap);

/// The host never changes an entry in place, so its address identifies it.
fn is_same<T>(old: &Option<(Rc<T>, Option<u32>)>, new: &Option<(Rc<T>, Option<u32>)>) -> bool {
    match (old, new) {
        (Some(old), Some(new)) => Rc::ptr_eq(&old.0, &new.0) && old.1 == new.1,
        _ => old.is_none() && new.is_none(),
    }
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
    /// Both ledgers are sorted by key, so one pass finds what differs.
    pub fn update(&mut self, host: &Host, storage: &StorageMap, to: &mut Records) {
        let mut old = self.0.map.as_slice();
        let mut changed = Records::default();
        for (key, stored) in &storage.map {
            let mut is_unchanged = false;
            while let [(old_key, old_stored), rest @ ..] = old {
                let order = if Rc::ptr_eq(old_key, key) {
                    Ordering::Equal
                } else {
                    old_key.cmp(key)
                };
                if order == Ordering::Greater {
                    break;
                }
                old = rest;
                if order == Ordering::Equal {
                    is_unchanged = is_same(old_stored, stored);
                    break;
                }
                to.add(b'G', &[&xdr(&**old_key)]);
            }
            if is_unchanged {
                continue;
            }
            let content = stored.as_ref();
            match content.and_then(|(entry, last)| Some((decoded(host, entry)?, *last))) {
                Some((entry, live_until)) => add_entry(key, &entry, live_until, &mut changed),
                None => changed.add(b'G', &[&xdr(&**key)]),
            }
        }
        for (key, _) in old {
            to.add(b'G', &[&xdr(&**key)]);
        }
        to.append(changed);
        self.0 = storage.clone();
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

//! What a network records: a transaction's result and metadata, and a ledger's header.

use stellar_xdr::{
    InnerTransactionResultResult as Inner, InvokeHostFunctionResult, LedgerEntryChange,
    LedgerEntryChanges, LedgerEntryData, LedgerHeader, LedgerHeaderHistoryEntry, OperationResult,
    OperationResultTr, TransactionMeta, TransactionResult, TransactionResultResult as Outer,
};

use super::boundary::ffi::{ChangeKind, EntryChange, Header, Metadata, ResultCode};
use super::xdr::{arm_name, read, write, write_each};
use crate::guard::Result;

pub fn read_result(xdr: &[u8]) -> Result<ResultCode> {
    let result = read::<TransactionResult>(xdr)?.result;
    let (name, operation) = match &result {
        Outer::TxSuccess(all) | Outer::TxFailed(all) => (result.name(), all.first()),
        Outer::TxFeeBumpInnerSuccess(pair) | Outer::TxFeeBumpInnerFailed(pair) => {
            match &pair.result.result {
                inner @ (Inner::TxSuccess(all) | Inner::TxFailed(all)) => {
                    (inner.name(), all.first())
                }
                inner => (inner.name(), None),
            }
        }
        _ => (result.name(), None),
    };
    let mut code = ResultCode {
        name: arm_name(operation.map_or(name, OperationResult::name)),
        ..ResultCode::default()
    };
    if let Some(OperationResult::OpInner(OperationResultTr::InvokeHostFunction(ran))) = operation {
        code.name = arm_name(ran.name());
        code.reached_operation = true;
        if let InvokeHostFunctionResult::Success(hash) = ran {
            code.success_hash = hash.0;
        }
    }
    Ok(code)
}

/// Removals are left out: the state of a removed entry comes just before.
fn changes<'a>(
    lists: impl IntoIterator<Item = &'a LedgerEntryChanges>,
) -> Result<Vec<EntryChange>> {
    let mut all = Vec::new();
    for change in lists.into_iter().flat_map(|list| list.iter()) {
        let (kind, entry) = match change {
            LedgerEntryChange::Created(entry) => (ChangeKind::created, entry),
            LedgerEntryChange::Updated(entry) => (ChangeKind::updated, entry),
            LedgerEntryChange::State(entry) => (ChangeKind::state, entry),
            LedgerEntryChange::Restored(entry) => (ChangeKind::restored, entry),
            LedgerEntryChange::Removed(_) => continue,
        };
        let (entry, key_hash, live_until) = match &entry.data {
            LedgerEntryData::Ttl(ttl) => (Vec::new(), ttl.key_hash.0, ttl.live_until_ledger_seq),
            _ => (write(entry)?, [0; 32], 0),
        };
        all.push(EntryChange {
            kind,
            entry,
            key_hash,
            live_until,
        });
    }
    Ok(all)
}

pub fn read_metadata(xdr: &[u8]) -> Result<Metadata> {
    Ok(match read(xdr)? {
        TransactionMeta::V3(meta) => {
            let soroban = meta.soroban_meta.as_ref();
            let returned = soroban.map(|soroban| write(&soroban.return_value));
            Metadata {
                is_version_3: true,
                before: changes([&meta.tx_changes_before])?,
                during: changes(meta.operations.iter().map(|operation| &operation.changes))?,
                after: changes([&meta.tx_changes_after])?,
                returned: returned.transpose()?.unwrap_or_default(),
                diagnostics: write_each(soroban.map_or(&[][..], |it| &it.diagnostic_events))?,
            }
        }
        TransactionMeta::V4(meta) => {
            let returned = meta.soroban_meta.and_then(|soroban| soroban.return_value);
            Metadata {
                is_version_3: false,
                before: changes([&meta.tx_changes_before])?,
                during: changes(meta.operations.iter().map(|operation| &operation.changes))?,
                after: changes([&meta.tx_changes_after])?,
                returned: returned
                    .as_ref()
                    .map(write)
                    .transpose()?
                    .unwrap_or_default(),
                diagnostics: write_each(&meta.diagnostic_events)?,
            }
        }
        _ => Metadata::default(),
    })
}

fn header_of(header: &LedgerHeader) -> Header {
    Header {
        protocol: header.ledger_version,
        sequence: header.ledger_seq,
        base_reserve: header.base_reserve,
        transaction_set_hash: header.scp_value.tx_set_hash.0,
    }
}

pub fn read_header(xdr: &[u8]) -> Result<Header> {
    Ok(header_of(&read(xdr)?))
}

pub fn read_history_header(xdr: &[u8]) -> Result<Header> {
    Ok(header_of(&read::<LedgerHeaderHistoryEntry>(xdr)?.header))
}

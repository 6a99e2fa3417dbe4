//! Reads a saved case, and prepares its entries as a validator does.

use crate::Result;
use serde::{de::DeserializeOwned, Deserialize};
use std::{collections::HashMap, fs, path::Path};
use stellar_xdr::{
    AccountId, ConfigSettingEntry, ConfigUpgradeSet, ContractDataDurability,
    FeeBumpTransactionInnerTx, LedgerEntry, LedgerEntryData, LedgerKey, Limits, OperationBody,
    ReadXdr, SorobanTransactionData, SorobanTransactionDataExt, Transaction, TransactionEnvelope,
    TransactionExt, WriteXdr,
};

/// Values are XDR, since each host has XDR types of its own.
pub struct Case {
    pub ledger: Ledger,
    pub settings: Settings,
    pub instructions: u32,
    pub host_function: Vec<u8>,
    pub resources: Vec<u8>,
    pub source_account: Vec<u8>,
    pub auth: Vec<Vec<u8>>,
    /// One for each key of the footprint, read-only keys first.
    pub slots: Vec<Slot>,
    /// Indices into the read-write keys.
    pub restored: Vec<u32>,
    pub prng_seed: Vec<u8>,
}

#[derive(Deserialize)]
pub struct Ledger {
    pub protocol_version: u32,
    pub sequence_number: u32,
    pub timestamp: u64,
    #[serde(with = "hex")]
    pub network_id: [u8; 32],
    pub base_reserve: u32,
    pub min_persistent_entry_ttl: u32,
    pub min_temp_entry_ttl: u32,
    pub max_entry_ttl: u32,
    ledger_entries: Vec<SavedEntry>,
}

#[derive(Deserialize)]
struct SavedEntry {
    entry: LedgerEntry,
    live_until: Option<u32>,
}

#[derive(Default)]
pub struct Settings {
    pub memory_limit: u32,
    pub cpu_costs: Vec<u8>,
    pub memory_costs: Vec<u8>,
}

#[derive(Default)]
pub struct Slot {
    pub key: Vec<u8>,
    pub entry: Option<Entry>,
    pub restored: bool,
    /// Expired and not restored, which fails the transaction before the host runs.
    pub archived: bool,
}

pub struct Entry {
    pub xdr: Vec<u8>,
    pub live_until: Option<u32>,
    pub code: Option<Vec<u8>>,
}

fn encode(value: &impl WriteXdr) -> Result<Vec<u8>> {
    Ok(value.to_xdr(Limits::none())?)
}

fn read_text(file: &Path) -> Result<String> {
    fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()).into())
}

fn read_json<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let parsed = serde_json::from_str(&read_text(file)?);
    parsed.map_err(|error| format!("{}: {error}", file.display()).into())
}

fn read_transaction(file: &Path) -> Result<Transaction> {
    match TransactionEnvelope::from_xdr_base64(read_text(file)?.trim(), Limits::none())? {
        TransactionEnvelope::Tx(envelope) => Ok(envelope.tx),
        TransactionEnvelope::TxFeeBump(bump) => {
            let FeeBumpTransactionInnerTx::Tx(envelope) = bump.tx.inner_tx;
            Ok(envelope.tx)
        }
        TransactionEnvelope::TxV0(_) => Err("the transaction is older than contracts".into()),
    }
}

fn read_settings(file: &Path) -> Result<Settings> {
    let mut settings = Settings::default();
    for setting in read_json::<ConfigUpgradeSet>(file)?.updated_entry.iter() {
        match setting {
            ConfigSettingEntry::ContractComputeV0(compute) => {
                settings.memory_limit = compute.tx_memory_limit;
            }
            ConfigSettingEntry::ContractCostParamsCpuInstructions(costs) => {
                settings.cpu_costs = encode(costs)?;
            }
            ConfigSettingEntry::ContractCostParamsMemoryBytes(costs) => {
                settings.memory_costs = encode(costs)?;
            }
            _ => {}
        }
    }
    Ok(settings)
}

fn read_seed(file: &Path) -> Result<Vec<u8>> {
    if !file.exists() {
        return Ok(vec![0; 32]);
    }
    Ok(hex::decode(read_text(file)?.trim())?)
}

fn fill_slot(
    ledger: &Ledger,
    key: &LedgerKey,
    saved: Option<&SavedEntry>,
    may_restore: bool,
) -> Result<Slot> {
    let mut slot = Slot {
        key: encode(key)?,
        ..Slot::default()
    };
    let Some(saved) = saved else { return Ok(slot) };
    let mut live_until = saved.live_until;
    if live_until.is_some_and(|last| last < ledger.sequence_number) {
        let temporary = ContractDataDurability::Temporary;
        if matches!(key, LedgerKey::ContractData(data) if data.durability == temporary) {
            return Ok(slot);
        }
        slot.restored = may_restore;
        slot.archived = !may_restore;
        live_until = Some(ledger.sequence_number + ledger.min_persistent_entry_ttl - 1);
    }
    slot.entry = Some(Entry {
        xdr: encode(&saved.entry)?,
        live_until,
        code: match &saved.entry.data {
            LedgerEntryData::ContractCode(entry) => Some(entry.code.to_vec()),
            _ => None,
        },
    });
    Ok(slot)
}

fn fill_slots(ledger: &Ledger, data: &SorobanTransactionData) -> Result<Vec<Slot>> {
    let entries = ledger.ledger_entries.iter();
    let by_key: HashMap<_, _> = entries.map(|saved| (saved.entry.to_key(), saved)).collect();
    let to_restore = match &data.ext {
        SorobanTransactionDataExt::V0 => &[],
        SorobanTransactionDataExt::V1(ext) => ext.archived_soroban_entries.as_slice(),
    };
    let footprint = &data.resources.footprint;
    let read_only = footprint.read_only.iter().map(|key| (key, false));
    let read_write = footprint.read_write.iter().zip(0..);
    read_only
        .chain(read_write.map(|(key, index)| (key, to_restore.contains(&index))))
        .map(|(key, may_restore)| fill_slot(ledger, key, by_key.get(key).copied(), may_restore))
        .collect()
}

pub fn load(folder: &Path) -> Result<Case> {
    let transaction = read_transaction(&folder.join("transaction.xdr"))?;
    let ledger: Ledger = read_json(&folder.join("snapshot.json"))?;
    let [operation] = transaction.operations.as_slice() else {
        return Err("the transaction must have one operation".into());
    };
    let OperationBody::InvokeHostFunction(invocation) = &operation.body else {
        return Err("the operation does not invoke a host function".into());
    };
    let TransactionExt::V1(data) = &transaction.ext else {
        return Err("the transaction declares no resources".into());
    };
    let source = operation.source_account.as_ref();
    let source: AccountId = source
        .unwrap_or(&transaction.source_account)
        .clone()
        .account_id();
    let slots = fill_slots(&ledger, data)?;
    let read_write = slots[data.resources.footprint.read_only.len()..].iter();
    let restored = read_write.zip(0..).filter(|(slot, _)| slot.restored);
    Ok(Case {
        settings: read_settings(&folder.join("network-config.json"))?,
        instructions: data.resources.instructions,
        host_function: encode(&invocation.host_function)?,
        resources: encode(&data.resources)?,
        source_account: encode(&source)?,
        auth: invocation.auth.iter().map(encode).collect::<Result<_>>()?,
        restored: restored.map(|(_, index)| index).collect(),
        prng_seed: read_seed(&folder.join("prng-seed"))?,
        slots,
        ledger,
    })
}

//! `LedgerEntry`s.

use stellar_xdr::{
    AccountEntry, ContractDataDurability, ContractDataEntry, ContractExecutable, ExtensionPoint,
    Hash, LedgerEntry, LedgerEntryData, LedgerEntryExt, LedgerKey, ScContractInstance, ScMap,
    ScVal, Signer, SignerKey, Thresholds, TrustLineEntry, TrustLineEntryExt, Uint256, VecM,
    MAX_SIGNERS,
};

use super::boundary::ffi::{Encoded, Executable, ExecutableKind, Value};
use super::keys::persistent_key;
use super::value::value_of;
use super::xdr::{read, read_each, write, write_each};
use crate::guard::Result;

fn new_entry(data: LedgerEntryData) -> Result<Vec<u8>> {
    write(&LedgerEntry {
        last_modified_ledger_seq: 0,
        data,
        ext: LedgerEntryExt::V0,
    })
}

fn instance_in(entry: &mut LedgerEntry) -> Option<&mut ScContractInstance> {
    match &mut entry.data {
        LedgerEntryData::ContractData(ContractDataEntry {
            val: ScVal::ContractInstance(instance),
            ..
        }) => Some(instance),
        _ => None,
    }
}

pub fn entry_key(entry: &[u8]) -> Result<Vec<u8>> {
    write(&read::<LedgerEntry>(entry)?.to_key())
}

pub fn entry_last_modified(entry: &[u8]) -> Result<u32> {
    Ok(read::<LedgerEntry>(entry)?.last_modified_ledger_seq)
}

pub fn entry_code(entry: &[u8]) -> Result<Vec<u8>> {
    match read::<LedgerEntry>(entry)?.data {
        LedgerEntryData::ContractCode(code) => Ok(code.code.into()),
        _ => Err("the entry holds no code".into()),
    }
}

pub fn entry_value(entry: &[u8]) -> Result<Value> {
    match read::<LedgerEntry>(entry)?.data {
        LedgerEntryData::ContractData(data) => Ok(value_of(&data.val)),
        _ => Err("the entry holds no contract data".into()),
    }
}

pub fn entry_executable(entry: &[u8]) -> Result<Executable> {
    let mut found = Executable {
        kind: ExecutableKind::none,
        code_hash: [0; 32],
        reference: Vec::new(),
    };
    match instance_in(&mut read(entry)?).map(|instance| instance.executable.clone()) {
        None => {}
        Some(ContractExecutable::StellarAsset) => found.kind = ExecutableKind::asset,
        Some(ContractExecutable::Wasm(hash)) => {
            found.kind = ExecutableKind::wasm;
            found.code_hash = hash.0;
        }
        Some(ContractExecutable::ExternalRef(to)) => {
            found.kind = ExecutableKind::reference;
            found.reference = persistent_key(to.executable_owner, ScVal::ExecutableTag(to.tag))?;
        }
    }
    Ok(found)
}

pub fn entry_from_parts(last_modified: u32, data: &[u8], ext: &[u8]) -> Result<Vec<u8>> {
    write(&LedgerEntry {
        last_modified_ledger_seq: last_modified,
        data: read(data)?,
        ext: match ext {
            [] => LedgerEntryExt::V0,
            _ => read(ext)?,
        },
    })
}

pub fn with_executable(entry: &[u8], code_hash: &[u8; 32]) -> Result<Vec<u8>> {
    let mut entry = read(entry)?;
    let instance = instance_in(&mut entry).ok_or("the entry holds no contract instance")?;
    instance.executable = ContractExecutable::Wasm(Hash(*code_hash));
    write(&entry)
}

/// Keys and values alternate.
pub fn instance_storage(entry: &[u8]) -> Result<Vec<Encoded>> {
    let storage = instance_in(&mut read(entry)?).and_then(|instance| instance.storage.take());
    let items = storage.map_or(Vec::new(), |map| map.0.into());
    write_each(&Vec::from_iter(
        items.into_iter().flat_map(|item| [item.key, item.val]),
    ))
}

pub fn without_instance_keys(entry: &[u8], keys: &[Encoded]) -> Result<Vec<u8>> {
    let keys: VecM<ScVal> = read_each(keys)?;
    let mut entry = read(entry)?;
    if let Some(storage) = instance_in(&mut entry).and_then(|instance| instance.storage.as_mut()) {
        let mut items = storage.to_vec();
        items.retain(|item| !keys.contains(&item.key));
        *storage = ScMap(items.try_into()?);
    }
    write(&entry)
}

pub fn classic_balance(entry: &[u8]) -> Result<i64> {
    Ok(match read::<LedgerEntry>(entry)?.data {
        LedgerEntryData::Account(account) => account.balance,
        LedgerEntryData::Trustline(line) => line.balance,
        _ => 0,
    })
}

pub fn instance_entry(contract: &str, code_hash: &[u8; 32], old_entry: &[u8]) -> Result<Vec<u8>> {
    let storage = match old_entry {
        [] => None,
        _ => instance_in(&mut read(old_entry)?).and_then(|old| old.storage.take()),
    };
    new_entry(LedgerEntryData::ContractData(ContractDataEntry {
        ext: ExtensionPoint::V0,
        contract: contract.parse()?,
        key: ScVal::LedgerKeyContractInstance,
        durability: ContractDataDurability::Persistent,
        val: ScVal::ContractInstance(ScContractInstance {
            executable: ContractExecutable::Wasm(Hash(*code_hash)),
            storage,
        }),
    }))
}

pub fn account_entry(address: &str, balance: i64) -> Result<Vec<u8>> {
    new_entry(LedgerEntryData::Account(AccountEntry {
        account_id: address.parse()?,
        balance,
        thresholds: Thresholds([1, 0, 0, 0]),
        ..AccountEntry::default()
    }))
}

pub fn trustline_entry(key: &[u8]) -> Result<Vec<u8>> {
    const AUTHORISED: u32 = 1;
    let LedgerKey::Trustline(key) = read(key)? else {
        return Err("the key is not a trustline's".into());
    };
    new_entry(LedgerEntryData::Trustline(TrustLineEntry {
        account_id: key.account_id,
        asset: key.asset,
        balance: 0,
        limit: i64::MAX,
        flags: AUTHORISED,
        ext: TrustLineEntryExt::V0,
    }))
}

pub fn with_signer(entry: &[u8], public_key: &[u8; 32]) -> Result<Vec<u8>> {
    let mut entry: LedgerEntry = read(entry)?;
    let LedgerEntryData::Account(account) = &mut entry.data else {
        return Err("the entry is not an account".into());
    };
    let signer = Signer {
        key: SignerKey::Ed25519(Uint256(*public_key)),
        weight: u8::MAX.into(),
    };
    let mut signers = account.signers.to_vec();
    signers.truncate(MAX_SIGNERS as usize - 1);
    if !signers.contains(&signer) {
        signers.push(signer);
    }
    account.signers = signers.try_into()?;
    write(&entry)
}

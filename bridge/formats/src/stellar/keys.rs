//! `LedgerKey`s.

use stellar_xdr::{
    AccountId, ContractDataDurability, Hash, LedgerEntryType, LedgerKey, LedgerKeyAccount,
    LedgerKeyContractCode, LedgerKeyContractData, ScAddress, ScVal, TrustLineAsset,
};

use super::boundary::ffi::{Key, KeyKind};
use super::value::value_of;
use super::xdr::{arm_name, invalid, read, write};
use crate::guard::Result;

fn asset_name(asset: &TrustLineAsset) -> String {
    match asset {
        TrustLineAsset::CreditAlphanum4(credit) => credit.asset_code.to_string(),
        TrustLineAsset::CreditAlphanum12(credit) => credit.asset_code.to_string(),
        other => arm_name(other.name()),
    }
}

/// Reads only the type, which comes first, and the durability, which ends a key of contract data.
pub fn key_kind(key: &[u8]) -> Result<KeyKind> {
    let ends = key.first_chunk::<4>().zip(key.last_chunk::<4>());
    let (first, last) = ends.ok_or_else(|| invalid::<LedgerKey>("too short"))?;
    Ok(match read(first)? {
        LedgerEntryType::ContractCode => KeyKind::code,
        LedgerEntryType::ContractData => match read(last)? {
            ContractDataDurability::Temporary => KeyKind::temporary_data,
            ContractDataDurability::Persistent => KeyKind::persistent_data,
        },
        _ => KeyKind::classic,
    })
}

pub fn read_key(key: &[u8]) -> Result<Key> {
    let (key, kind): (LedgerKey, _) = (read(key)?, key_kind(key)?);
    let mut parts = Key {
        kind,
        owner: String::new(),
        asset: String::new(),
        data_key: value_of(&ScVal::Void),
        code_hash: [0; 32],
    };
    match key {
        LedgerKey::Account(account) => parts.owner = account.account_id.to_string(),
        LedgerKey::Trustline(trustline) => {
            parts.owner = trustline.account_id.to_string();
            parts.asset = asset_name(&trustline.asset);
        }
        LedgerKey::ContractData(data) => {
            parts.owner = data.contract.to_string();
            parts.data_key = value_of(&data.key);
        }
        LedgerKey::ContractCode(code) => parts.code_hash = code.hash.0,
        _ => {}
    }
    Ok(parts)
}

pub fn persistent_key(contract: ScAddress, key: ScVal) -> Result<Vec<u8>> {
    write(&LedgerKey::ContractData(LedgerKeyContractData {
        contract,
        key,
        durability: ContractDataDurability::Persistent,
    }))
}

pub fn instance_key(contract: &str) -> Result<Vec<u8>> {
    persistent_key(contract.parse()?, ScVal::LedgerKeyContractInstance)
}

pub fn data_key_prefix(contract: &str) -> Result<Vec<u8>> {
    let contract: ScAddress = contract.parse()?;
    Ok([write(&LedgerEntryType::ContractData)?, write(&contract)?].concat())
}

pub fn code_key(code_hash: &[u8; 32]) -> Result<Vec<u8>> {
    let hash = Hash(*code_hash);
    write(&LedgerKey::ContractCode(LedgerKeyContractCode { hash }))
}

pub fn account_key(address: &str) -> Result<Vec<u8>> {
    let account_id = address.parse()?;
    write(&LedgerKey::Account(LedgerKeyAccount { account_id }))
}

pub fn account_id(address: &str) -> Result<Vec<u8>> {
    write(&address.parse::<AccountId>()?)
}

pub fn account_of_id(id: &[u8]) -> Result<String> {
    Ok(read::<AccountId>(id)?.to_string())
}

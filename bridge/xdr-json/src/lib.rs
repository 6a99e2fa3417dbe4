//! XDR to and from its JSON form. The code that serde generates takes minutes to optimise, so this
//! crate is built without optimisation. A caller that needs speed instantiates the generic
//! functions itself.

use serde::{de::DeserializeOwned, Serialize};
use stellar_xdr::{self as xdr, Limits, ReadXdr, WriteXdr};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The host's own depth limit. No value can hold more bytes than it is read from.
pub fn limits(len: usize) -> Limits {
    Limits { depth: 500, len }
}

pub fn to_json<T: ReadXdr + Serialize>(xdr: &[u8]) -> Result<String> {
    let value = T::from_xdr(xdr, limits(xdr.len()))?;
    Ok(serde_json::to_string(&value)?)
}

pub fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    let mut reader = serde_json::Deserializer::from_str(json);
    // Its own limit is below the host's; the caller has bounded the depth.
    reader.disable_recursion_limit();
    T::deserialize(&mut reader)
}

pub fn from_json<T: WriteXdr + DeserializeOwned>(json: &str) -> Result<Vec<u8>> {
    Ok(parse::<T>(json)?.to_xdr(limits(usize::MAX))?)
}

macro_rules! by_type_name {
    ($($name:ident)*) => {
        pub fn named_to_json(type_name: &str, xdr: &[u8]) -> Result<String> {
            match type_name {
                $(stringify!($name) => to_json::<xdr::$name>(xdr),)*
                _ => Err("the bridge does not list this type".into()),
            }
        }

        pub fn named_from_json(type_name: &str, json: &str) -> Result<Vec<u8>> {
            match type_name {
                $(stringify!($name) => from_json::<xdr::$name>(json),)*
                _ => Err("the bridge does not list this type".into()),
            }
        }
    };
}

by_type_name! {
    AccountId ConfigUpgradeSet ContractCostParams ContractEvent DiagnosticEvent HostFunction
    InvokeHostFunctionSuccessPreImage LedgerEntryData LedgerEntryExt LedgerHeader
    LedgerHeaderHistoryEntry LedgerKey MuxedAccount ScEnvMetaEntry ScSpecEntry
    SorobanAuthorizationEntry TransactionEnvelope TransactionMeta TransactionResult
}

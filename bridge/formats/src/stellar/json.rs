//! XDR-JSON, for the files and the values that users write.

use costprof_xdr_json::{from_json, named_from_json, named_to_json, to_json};
use stellar_xdr::{ConfigSettingEntry, LedgerEntry, ScVal};

use crate::guard::{guarded, Result};

// The three types named here make up snapshots, settings and arguments, so they are optimised.

pub fn xdr_to_json(type_name: &str, xdr: &[u8]) -> Result<String> {
    guarded(|| match type_name {
        "ConfigSettingEntry" => to_json::<ConfigSettingEntry>(xdr),
        "LedgerEntry" => to_json::<LedgerEntry>(xdr),
        "ScVal" => to_json::<ScVal>(xdr),
        _ => named_to_json(type_name, xdr),
    })
}

pub fn xdr_from_json(type_name: &str, json: &[u8]) -> Result<Vec<u8>> {
    let json = std::str::from_utf8(json)?;
    guarded(|| match type_name {
        "ConfigSettingEntry" => from_json::<ConfigSettingEntry>(json),
        "LedgerEntry" => from_json::<LedgerEntry>(json),
        "ScVal" => from_json::<ScVal>(json),
        _ => named_from_json(type_name, json),
    })
}

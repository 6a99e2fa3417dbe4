//! Contract specs, and the values that they describe.

use super::xdr::limits;
use crate::guard::{guarded, Result};
use soroban_spec::{read, shaking};
use soroban_spec_tools::contract::Spec;
use std::collections::HashSet;
use stellar_xdr::{ScMap, ScMapEntry, ScMetaEntry, ScSpecTypeDef, WriteXdr};

pub fn spec_to_json(section: &[u8]) -> Result<String> {
    guarded(|| Ok(serde_json::to_string(&read::parse_raw(section)?)?))
}

pub fn shaken_spec(module: &[u8]) -> Result<Vec<u8>> {
    guarded(|| {
        let Spec { meta, spec, .. } = Spec::new(module)?;
        let built_by_cli = |ScMetaEntry::ScMetaV0(entry): &_| entry.key.as_slice() == b"cliver";
        if shaking::spec_shaking_version_for_meta(&meta) != 2 || meta.iter().any(built_by_cli) {
            return Ok(Vec::new());
        }
        let mut seen = HashSet::new();
        let mut section = Vec::new();
        for entry in shaking::filter(spec, &shaking::find_all(module)) {
            let xdr = entry.to_xdr(limits(usize::MAX))?;
            if seen.insert(xdr.clone()) {
                section.extend(xdr);
            }
        }
        Ok(section)
    })
}

pub fn primitive_argument(type_def: &[u8], text: &[u8]) -> Result<String> {
    guarded(|| {
        let type_def: ScSpecTypeDef = serde_json::from_slice(type_def)?;
        let text = std::str::from_utf8(text)?;
        let value = soroban_spec_tools::from_string_primitive(text, &type_def)?;
        Ok(serde_json::to_string(&value)?)
    })
}

pub fn sorted_map(entries: &[u8]) -> Result<String> {
    guarded(|| {
        let entries: Vec<ScMapEntry> = serde_json::from_slice(entries)?;
        Ok(serde_json::to_string(&ScMap::sorted_from(entries)?)?)
    })
}

//! XDR to and from its JSON form, by the name of the type.

use crate::guard::{guarded, Result};
use stellar_xdr::{Limits, Type, TypeVariant, WriteXdr};

/// The host's own depth limit. No value can hold more bytes than it is read from.
pub fn limits(len: usize) -> Limits {
    Limits { depth: 500, len }
}

pub fn xdr_to_json(type_name: &str, xdr: &[u8]) -> Result<String> {
    guarded(|| {
        let variant: TypeVariant = type_name.parse()?;
        let value = Type::from_xdr(variant, xdr, limits(xdr.len()))?;
        Ok(serde_json::to_string(&value)?)
    })
}

pub fn xdr_from_json(type_name: &str, json: &[u8]) -> Result<Vec<u8>> {
    guarded(|| {
        let variant: TypeVariant = type_name.parse()?;
        Ok(Type::from_json(variant, json)?.to_xdr(limits(usize::MAX))?)
    })
}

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
        let mut reader = serde_json::Deserializer::from_str(std::str::from_utf8(json)?);
        // Its own limit is below the host's; the caller has bounded the depth.
        reader.disable_recursion_limit();
        Ok(Type::deserialize_json(variant, &mut reader)?.to_xdr(limits(usize::MAX))?)
    })
}

//! `ScVal`s, and the events that carry them.

use ethnum::{I256, U256};
use stellar_xdr::{
    ContractEventBody, ContractEventType, DiagnosticEvent, Duration, ScError, ScErrorCode,
    ScErrorType, ScMap, ScVal, ScValType, StringM, TimePoint,
};

use super::boundary::ffi::{Event, Value, ValueKind};
use super::xdr::{arm_name, read, write};
use crate::guard::Result;

fn leaf(kind: ValueKind, text: impl Into<Vec<u8>>) -> Value {
    Value {
        kind,
        xdr_type: 0,
        text: text.into(),
        error_type: 0,
        error_code: 0,
        items: Vec::new(),
    }
}

fn number(number: impl ToString) -> Value {
    leaf(ValueKind::number, number.to_string())
}

fn container<'a>(kind: ValueKind, items: impl Iterator<Item = &'a ScVal>) -> Value {
    Value {
        items: items.map(value_of).collect(),
        ..leaf(kind, "")
    }
}

fn pairs(kind: ValueKind, map: &Option<ScMap>) -> Value {
    let entries = map.iter().flat_map(|map| map.iter());
    container(kind, entries.flat_map(|entry| [&entry.key, &entry.val]))
}

fn error(error: &ScError) -> Value {
    use ScError::*;
    let error_code = match error {
        Contract(number) => *number,
        WasmVm(code) | Context(code) | Storage(code) | Object(code) | Crypto(code)
        | Events(code) | Budget(code) | Value(code) | Auth(code) => *code as u32,
    };
    super::boundary::ffi::Value {
        error_type: error.discriminant() as u32,
        error_code,
        ..leaf(ValueKind::error, "")
    }
}

pub fn value_of(value: &ScVal) -> Value {
    Value {
        xdr_type: value.discriminant() as u32,
        ..content_of(value)
    }
}

/// As a spec names the type: "u32", "symbol".
pub fn value_type_name(xdr_type: u32) -> String {
    ScValType::try_from(xdr_type as i32).map_or(String::new(), |known| arm_name(known.name()))
}

fn content_of(value: &ScVal) -> Value {
    match value {
        ScVal::Void => leaf(ValueKind::nothing, ""),
        ScVal::Bool(truth) => leaf(ValueKind::boolean, truth.to_string()),
        ScVal::Error(inner) => error(inner),
        ScVal::U32(n) => number(n),
        ScVal::I32(n) => number(n),
        ScVal::U64(n) | ScVal::Timepoint(TimePoint(n)) | ScVal::Duration(Duration(n)) => number(n),
        ScVal::I64(n) => number(n),
        ScVal::U128(n) => number(n),
        ScVal::I128(n) => number(n),
        ScVal::U256(n) => number(n),
        ScVal::I256(n) => number(n),
        ScVal::Bytes(bytes) => leaf(ValueKind::bytes, bytes.as_slice()),
        ScVal::String(text) | ScVal::ExecutableTag(text) => {
            leaf(ValueKind::string, text.as_slice())
        }
        ScVal::Symbol(name) => leaf(ValueKind::symbol, name.as_slice()),
        ScVal::Address(address) => leaf(ValueKind::address, address.to_string()),
        ScVal::Vec(items) => container(ValueKind::vector, items.iter().flat_map(|v| v.iter())),
        ScVal::Map(map) => pairs(ValueKind::map, map),
        ScVal::ContractInstance(instance) => pairs(ValueKind::instance, &instance.storage),
        ScVal::LedgerKeyContractInstance => leaf(ValueKind::instance_key, ""),
        ScVal::LedgerKeyNonce(key) => leaf(ValueKind::nonce, key.nonce.to_string()),
    }
}

pub fn read_value(xdr: &[u8]) -> Result<Value> {
    Ok(value_of(&read(xdr)?))
}

pub fn read_event(xdr: &[u8]) -> Result<Event> {
    let DiagnosticEvent {
        in_successful_contract_call,
        event,
    } = read(xdr)?;
    let ContractEventBody::V0(body) = event.body;
    Ok(Event {
        contract: event
            .contract_id
            .map(|id| id.to_string())
            .unwrap_or_default(),
        is_diagnostic: event.type_ == ContractEventType::Diagnostic,
        in_successful_contract_call,
        topics: body.topics.iter().map(value_of).collect(),
        data: value_of(&body.data),
    })
}

pub fn error_type_name(error_type: u32) -> &'static str {
    ScErrorType::try_from(error_type as i32).map_or("", |known| known.name())
}

pub fn error_code_name(error_code: u32) -> &'static str {
    ScErrorCode::try_from(error_code as i32).map_or("", |known| known.name())
}

pub fn escaped_text(text: &[u8]) -> Result<String> {
    Ok(<StringM>::try_from(text)?.to_string())
}

/// The Stellar CLI reads the types of up to 64 bits as JSON numbers, and allows a prefix such as
/// `0x` only for 256 bits.
pub fn integer_value(type_name: &str, digits: &str) -> Result<Vec<u8>> {
    write(&match type_name {
        "u32" => ScVal::U32(serde_json::from_str(digits)?),
        "i32" => ScVal::I32(serde_json::from_str(digits)?),
        "u64" => ScVal::U64(serde_json::from_str(digits)?),
        "i64" => ScVal::I64(serde_json::from_str(digits)?),
        "timepoint" => ScVal::Timepoint(TimePoint(serde_json::from_str(digits)?)),
        "duration" => ScVal::Duration(Duration(serde_json::from_str(digits)?)),
        "u128" => ScVal::U128(digits.parse()?),
        "i128" => ScVal::I128(digits.parse()?),
        "u256" => ScVal::U256(U256::from_str_prefixed(digits)?.to_string().parse()?),
        "i256" => ScVal::I256(I256::from_str_prefixed(digits)?.to_string().parse()?),
        _ => return Err("not an integer type".into()),
    })
}

pub fn sorted_map(map: &[u8]) -> Result<Vec<u8>> {
    let ScVal::Map(Some(map)) = read(map)? else {
        return Err("not a map".into());
    };
    write(&ScVal::Map(Some(ScMap::sorted_from(map.to_vec())?)))
}

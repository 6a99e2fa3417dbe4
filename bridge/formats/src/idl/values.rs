//! Candid values, between text and bytes.

use super::tokens::check_nesting;
use crate::guard::Result;
use candid::{
    pretty::candid::value::pp_value,
    types::{value::IDLField, Type, TypeInner},
    DecoderConfig, IDLArgs, IDLValue, TypeEnv,
};
use candid_parser::parse_idl_args;
use serde_json::{json, Value};

pub const ONE_LINE: usize = 1 << 30;

/// A few bytes can declare billions of empty values. This is ample for the largest real message.
fn bounded() -> DecoderConfig {
    let mut config = DecoderConfig::new();
    config.set_decoding_quota(2_000_000_000);
    config.set_skipping_quota(40_000_000);
    config.set_full_error_message(false);
    config
}

/// As with dfx, a single value needs no parentheses, and a single text no quotes.
fn parse(text: &str, types: Option<&[Type]>) -> Result<IDLArgs> {
    let takes_text = matches!(types, Some([only]) if **only == TypeInner::Text);
    match text.trim_start().chars().next() {
        None => Ok(IDLArgs::new(&[])),
        Some(first) if takes_text && first != '(' && first != '"' => {
            Ok(IDLArgs::new(&[IDLValue::Text(text.to_string())]))
        }
        Some(_) => {
            check_nesting(text)?;
            let wrapped = |error| parse_idl_args(&format!("({text}\n)")).map_err(|_| error);
            Ok(parse_idl_args(text).or_else(wrapped)?)
        }
    }
}

pub fn encode(text: &str, env: &TypeEnv, types: Option<&[Type]>) -> Result<Vec<u8>> {
    let values = parse(text, types)?;
    let Some(types) = types else {
        return Ok(values.to_bytes()?);
    };
    if values.args.len() > types.len() {
        return Err(format!("there are too many values: {}", values.args.len()).into());
    }
    let values = values.annotate_types(true, env, types)?;
    Ok(values.to_bytes_with_types(env, types)?)
}

/// Values that do not fit their declared types are shown as they came.
pub fn decode(bytes: &[u8], env: &TypeEnv, types: Option<&[Type]>) -> Result<Vec<String>> {
    let typed = |types| IDLArgs::from_bytes_with_types_with_config(bytes, env, types, &bounded());
    let values = match types.map(typed) {
        Some(Ok(values)) => values,
        _ => IDLArgs::from_bytes_with_config(bytes, &bounded())?,
    };
    let text = |value| pp_value(usize::MAX, value).pretty(ONE_LINE).to_string();
    Ok(values.args.iter().map(text).collect())
}

pub fn decode_json(bytes: &[u8], env: &TypeEnv, types: &[Type]) -> Result<String> {
    let values = IDLArgs::from_bytes_with_types_with_config(bytes, env, types, &bounded())?;
    Ok(Value::from_iter(values.args.iter().map(to_json)).to_string())
}

fn to_json(value: &IDLValue) -> Value {
    let member = |field: &IDLField| (field.id.to_string(), to_json(&field.val));
    match value {
        IDLValue::None | IDLValue::Null | IDLValue::Reserved => Value::Null,
        IDLValue::Bool(flag) => json!(flag),
        IDLValue::Text(text) => json!(text),
        IDLValue::Nat64(number) => json!(number),
        IDLValue::Nat(number) => json!(u64::try_from(&number.0).unwrap_or(u64::MAX)),
        IDLValue::Opt(inner) => to_json(inner),
        IDLValue::Blob(bytes) => json!(hex::encode(bytes)),
        IDLValue::Principal(id) => json!(hex::encode(id)),
        IDLValue::Func(id, method) => json!([hex::encode(id), method]),
        IDLValue::Vec(items) => items.iter().map(to_json).collect(),
        IDLValue::Record(fields) => Value::Object(fields.iter().map(member).collect()),
        IDLValue::Variant(variant) => Value::Object([member(&variant.0)].into_iter().collect()),
        other => json!(other.to_string()),
    }
}

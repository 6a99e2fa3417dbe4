//! Parses the text of the host's trace events. The host keeps its frames and the arguments of host
//! functions private, so their text is all that a trace hook can read.
//!
//! Each parser fails on text that it does not understand. A host with a new format then refuses to
//! run, where a guess would give a wrong profile.

use std::{error::Error, fmt};

#[derive(Debug, PartialEq)]
pub struct Unrecognised(String);

impl fmt::Display for Unrecognised {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "its trace has an unknown form: {}", self.0)
    }
}

impl Error for Unrecognised {}

fn or_unrecognised<T>(parsed: Option<T>, text: &str) -> Result<T, Unrecognised> {
    parsed.ok_or_else(|| Unrecognised(text.chars().take(100).collect()))
}

/// A value as the host prints it.
#[derive(Debug, PartialEq)]
pub struct Value<'a> {
    /// Without the type's name: "admin" for `Symbol(admin)`. An error keeps its whole text.
    pub text: &'a str,
    /// Set if the value is a host object.
    pub handle: Option<u32>,
    pub is_error: bool,
}

#[derive(Debug, PartialEq)]
pub enum Frame<'a> {
    /// The first three are the transaction's operation.
    Call,
    Upload,
    Create,
    /// These two hold the name of the function.
    Wasm(Value<'a>),
    Asset(Value<'a>),
}

fn is_identifier(text: &str) -> bool {
    text.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_')
}

/// `text` with its handle, if it starts with `prefix`. Nothing if the handle is not a number.
fn value_or_object<'a>(text: &'a str, prefix: &str) -> Option<Value<'a>> {
    let handle = text.strip_prefix(prefix).map(str::parse).transpose().ok()?;
    Some(Value {
        text,
        handle,
        is_error: false,
    })
}

/// "1a2b3c4d:transfer", which starts with a short hash. A long name is an object: "sym#7".
fn function_of(id_and_function: &str) -> Option<Value<'_>> {
    let (_, function) = id_and_function.split_once(':')?;
    value_or_object(function, "sym#")
        .filter(|name| name.handle.is_some() || is_identifier(name.text))
}

fn frame(text: &str) -> Option<Frame<'_>> {
    let (id, _arguments) = text.strip_prefix("push ")?.split_once('(')?;
    match id.split_once(':')? {
        ("VM", rest) => function_of(rest).map(Frame::Wasm),
        ("SAC", rest) => function_of(rest).map(Frame::Asset),
        ("InvokeContract", "") => Some(Frame::Call),
        ("UploadContractWasm", "") => Some(Frame::Upload),
        ("CreateContract" | "CreateContractV2", "") => Some(Frame::Create),
        _ => None,
    }
}

/// "push SAC:1a2b3c4d:transfer(...)", "push InvokeContract:()".
pub fn parse_push(text: &str) -> Result<Frame<'_>, Unrecognised> {
    or_unrecognised(frame(text), text)
}

fn value(text: &str) -> Option<Value<'_>> {
    let whole = |is_error| Value {
        text,
        handle: None,
        is_error,
    };
    if matches!(text, "True" | "False" | "Void") {
        return Some(whole(false));
    }
    match text.strip_suffix(')')?.split_once('(')? {
        ("Error", _) => Some(whole(true)),
        (name, inner) if !name.is_empty() && is_identifier(name) => value_or_object(inner, "obj#"),
        _ => None,
    }
}

/// "U32(5)", "Vec(obj#12)", "Void", "Error(Contract, #3)".
pub fn parse_value(text: &str) -> Result<Value<'_>, Unrecognised> {
    or_unrecognised(value(text), text)
}

/// "U32(5)".
pub fn parse_u32(text: &str) -> Result<u32, Unrecognised> {
    or_unrecognised(value(text).and_then(|it| it.text.parse().ok()), text)
}

/// The arguments of a push, which `parse_push` accepts.
pub fn parse_arguments(push: &str) -> Result<Vec<Value<'_>>, Unrecognised> {
    let list = push.split_once('(').and_then(|it| it.1.strip_suffix(')'));
    let mut depth = 0;
    // An error's text has a comma too.
    let ends_argument = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ',' && depth == 0
    };
    let arguments = or_unrecognised(list, push)?.split_terminator(ends_argument);
    arguments.map(|text| parse_value(text.trim())).collect()
}

/// The handle of a host function's result, if that is an object and not a plain number.
pub fn result_handle(text: &str) -> Option<u32> {
    value(text)?.handle
}

/// The host's `StorageType`, in lower case.
pub fn parse_storage_type(text: &str) -> Result<&'static str, Unrecognised> {
    let name = match text {
        "Temporary" => Some("temporary"),
        "Persistent" => Some("persistent"),
        "Instance" => Some("instance"),
        _ => None,
    };
    or_unrecognised(name, text)
}

#[cfg(test)]
mod tests;

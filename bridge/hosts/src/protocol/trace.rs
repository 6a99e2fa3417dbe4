//! Passes the host's trace on to the observer. Frames and arguments are private to the host, and
//! are read from their text.

use std::{fmt::Debug, rc::Rc};

use super::{
    host::{
        xdr::{Limits, ScVal, WriteXdr},
        Host, TraceEvent, TraceHook,
    },
    shadow,
};
use crate::abi::{Frame, FrameKind, Observer, StorageUse, UseKind};

pub fn hook(observer: Observer) -> TraceHook {
    Rc::new(move |host, event| {
        if tell(&observer, host, &event) {
            shadow::mark(host);
        }
        Ok(())
    })
}

/// Whether the observer wants a mark.
fn tell(observer: &Observer, host: &Host, event: &TraceEvent) -> bool {
    match event {
        TraceEvent::PushCtx(..) => return push(observer, host, &event.to_string()),
        TraceEvent::PopCtx(..) => {
            // "pop VM:1a2b3c4d:swap -> Err(Error(Contract, #3))"
            let text = event.to_string();
            let error = text
                .split_once(" -> Err(")
                .and_then(|(_, rest)| rest.strip_suffix(')'));
            return (observer.pop)(observer.this, error.unwrap_or("").into());
        }
        TraceEvent::EnvCall(function, args) => {
            (observer.enter)(observer.this, (*function).into());
            storage(observer, host, function, args);
        }
        TraceEvent::EnvRet(function, result) => {
            (observer.leave)(observer.this, result.is_err());
            if let ("try_call", Ok(value)) = (*function, result) {
                return format!("{value:?}").starts_with("Error(")
                    && (observer.caught)(observer.this);
            }
        }
        TraceEvent::Begin => {}
        TraceEvent::End => shadow::make_room(host),
    }
    false
}

/// `text` is "push SAC:1a2b3c4d:transfer(...)"; a long name is an object, "sym#7".
fn push(observer: &Observer, host: &Host, text: &str) -> bool {
    let id = text
        .trim_start_matches("push ")
        .split('(')
        .next()
        .unwrap_or("");
    let mut parts = id.split(':');
    let (kind, function) = match parts.next().unwrap_or("") {
        "VM" => (FrameKind::Wasm, parts.nth(1).unwrap_or("")),
        "SAC" => (FrameKind::Asset, parts.nth(1).unwrap_or("")),
        operation => (FrameKind::Transaction, operation),
    };
    let long_name = object(host, function);
    let function = match &long_name {
        Some(ScVal::Symbol(name)) => name.as_slice(),
        _ => function.as_bytes(),
    };
    let contract = (kind != FrameKind::Transaction).then(|| shadow::current_contract(host));
    let contract = contract.flatten().unwrap_or_default();
    (observer.push)(
        observer.this,
        &Frame {
            kind,
            contract,
            function: function.into(),
        },
    )
}

/// The object that "Vec(obj#12)" or "sym#12" stands for.
fn object(host: &Host, text: &str) -> Option<ScVal> {
    let (_, handle) = text
        .split_once("obj#")
        .or_else(|| text.split_once("sym#"))?;
    shadow::object(host, handle.trim_end_matches(')').parse().ok()?)
}

enum Area {
    InArgument(usize),
    /// Of the contract in the first argument.
    Given(&'static str),
    OwnInstanceAndCode,
}

fn storage_function(function: &str) -> Option<(UseKind, Area)> {
    Some(match function.trim_end_matches("_v2") {
        "has_contract_data" | "get_contract_data" => (UseKind::Read, Area::InArgument(1)),
        "put_contract_data" => (UseKind::Write, Area::InArgument(2)),
        "del_contract_data" => (UseKind::Remove, Area::InArgument(1)),
        "extend_contract_data_ttl" => (UseKind::Extend, Area::InArgument(1)),
        "extend_contract_instance_ttl" => (UseKind::Extend, Area::Given("instance of")),
        "extend_contract_code_ttl" => (UseKind::Extend, Area::Given("code of")),
        "extend_contract_instance_and_code_ttl" => {
            (UseKind::Extend, Area::Given("instance and code of"))
        }
        "extend_current_contract_instance_and_code_ttl" => {
            (UseKind::Extend, Area::OwnInstanceAndCode)
        }
        _ => return None,
    })
}

fn storage(observer: &Observer, host: &Host, function: &str, args: &[&dyn Debug]) {
    let Some((kind, area)) = storage_function(function) else {
        return;
    };
    let argument = |index: usize| {
        args.get(index)
            .map_or(String::new(), |arg| format!("{arg:?}"))
    };
    let (area, key_text) = match area {
        Area::InArgument(index) => (argument(index).to_lowercase(), argument(0)),
        Area::Given(area) => (area.into(), argument(0)),
        Area::OwnInstanceAndCode => ("instance and code".into(), String::new()),
    };
    let key = object(host, &key_text).and_then(|key| key.to_xdr(Limits::none()).ok());
    let used = StorageUse {
        kind,
        area: area.as_str().into(),
        key: key.as_deref().unwrap_or_default().into(),
        key_text: key_text.as_str().into(),
    };
    (observer.storage)(observer.this, &used);
}

//! Passes the host's trace events on to the observer.

use std::{
    cell::{Cell, RefCell},
    ffi::c_void,
    fmt::Debug,
    ptr,
    rc::Rc,
};

use costprof_trace::{self as text, parse_push, parse_storage_type, parse_value, Unrecognised};

use super::{
    failure,
    host::{
        xdr::{Limits, ScErrorCode, ScErrorType, ScVal, WriteXdr},
        Host, TraceEvent, TraceHook,
    },
    shadow,
};
use crate::abi::{Ending, Frame, FrameKind, Objects, Observer, StorageUse, Text, UseKind, Xdr};

pub struct Tracer {
    observer: Observer,
    /// The first event that could not be parsed.
    unrecognised: Cell<Option<Unrecognised>>,
}

impl Tracer {
    pub fn new(observer: Observer) -> Rc<Self> {
        Rc::new(Self {
            observer,
            unrecognised: Cell::new(None),
        })
    }

    /// Once an event cannot be parsed, the observer hears no more and the run is made to fail.
    pub fn hook(self: Rc<Self>) -> TraceHook {
        Rc::new(move |host, event| {
            let told = self
                .check()
                .and_then(|()| tell(&self.observer, host, &event));
            match told {
                Ok(true) => shadow::mark(host),
                Ok(false) => {}
                Err(error) => {
                    self.unrecognised.set(Some(error));
                    // No contract can catch an internal error.
                    return Err((ScErrorType::Context, ScErrorCode::InternalError).into());
                }
            }
            Ok(())
        })
    }

    pub fn check(&self) -> Result<(), Unrecognised> {
        self.unrecognised.take().map_or(Ok(()), Err)
    }
}

/// Returns whether the observer wants a mark.
fn tell(observer: &Observer, host: &Host, event: &TraceEvent) -> Result<bool, Unrecognised> {
    match event {
        TraceEvent::PushCtx(..) => return push(observer, host, &event.to_string()),
        TraceEvent::PopCtx(.., result) => {
            let ending = result.map_or_else(failure, |_| Ending::default());
            return Ok((observer.pop)(observer.context, ending));
        }
        TraceEvent::EnvCall(function, args) => {
            (observer.enter)(observer.context, Text::of(function));
            storage(observer, host, function, args)?;
        }
        TraceEvent::EnvRet(function, result) => {
            if let (true, Ok(value)) = ((observer.leave)(observer.context, result.is_err()), result)
            {
                if let Some(handle) = text::result_handle(&format!("{value:?}")) {
                    (observer.result)(observer.context, handle);
                }
            }
            if let ("try_call", Ok(value)) = (*function, result) {
                let caught = parse_value(&format!("{value:?}"))?.is_error;
                return Ok(caught && (observer.caught)(observer.context));
            }
        }
        TraceEvent::Begin => {}
        TraceEvent::End => {
            offer_objects(observer, host);
            shadow::raise_memory_limit(host);
        }
    }
    Ok(false)
}

struct ObjectReader<'a> {
    host: &'a Host,
    last: RefCell<Vec<u8>>,
}

unsafe extern "C" fn read_object(reader: *const c_void, value: u64) -> Xdr {
    let reader = &*reader.cast::<ObjectReader>();
    let xdr = shadow::value(reader.host, value).and_then(|it| it.to_xdr(Limits::none()).ok());
    reader.last.replace(xdr.unwrap_or_default());
    reader.last.borrow()[..].into()
}

fn offer_objects(observer: &Observer, host: &Host) {
    let last = RefCell::default();
    let reader = ObjectReader { host, last };
    let objects = Objects {
        host: ptr::from_ref(&reader).cast(),
        read: read_object,
    };
    (observer.finishing)(observer.context, &objects);
}

fn object(host: &Host, value: &text::Value) -> Option<ScVal> {
    shadow::object(host, value.handle?)
}

fn push(observer: &Observer, host: &Host, event: &str) -> Result<bool, Unrecognised> {
    let (kind, function) = match parse_push(event)? {
        text::Frame::Call => (FrameKind::Call, None),
        text::Frame::Upload => (FrameKind::Upload, None),
        text::Frame::Create => (FrameKind::Create, None),
        text::Frame::Wasm(function) => (FrameKind::Wasm, Some(function)),
        text::Frame::Asset(function) => (FrameKind::Asset, Some(function)),
    };
    let long_name = function.as_ref().and_then(|name| object(host, name));
    let contract = function
        .as_ref()
        .and_then(|_| shadow::current_contract(host));
    let arguments = text::parse_arguments(event)?;
    let handles = Vec::from_iter(arguments.iter().map(|it| it.handle.unwrap_or(0)));
    let frame = Frame {
        kind,
        arguments: handles[..].into(),
        contract: contract.unwrap_or_default(),
        function: match (&long_name, function) {
            (Some(ScVal::Symbol(name)), _) => Text::of(name.as_slice()),
            (_, Some(name)) => Text::of(name.text),
            (_, None) => Text::default(),
        },
    };
    Ok((observer.push)(observer.context, &frame))
}

enum Area {
    InArgument(usize),
    /// Of the contract in the first argument.
    Given(&'static str),
    /// It takes no key.
    Implied(&'static str),
}

fn storage_function(function: &str) -> Option<(UseKind, Area)> {
    Some(match function.strip_suffix("_v2").unwrap_or(function) {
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
            (UseKind::Extend, Area::Implied("instance and code"))
        }
        "require_auth"
        | "require_auth_for_args"
        | "delegate_account_auth"
        | "get_address_executable" => (UseKind::Address, Area::Given("")),
        "authorize_as_curr_contract" => (UseKind::Grant, Area::Implied("")),
        _ => return None,
    })
}

fn storage(
    observer: &Observer,
    host: &Host,
    function: &str,
    args: &[&dyn Debug],
) -> Result<(), Unrecognised> {
    let Some((kind, area)) = storage_function(function) else {
        return Ok(());
    };
    // A missing argument gives empty text, which no parser accepts.
    let argument = |index: usize| {
        args.get(index)
            .map_or(String::new(), |arg| format!("{arg:?}"))
    };
    let (area, key) = match area {
        Area::InArgument(index) => (parse_storage_type(&argument(index))?, Some(argument(0))),
        Area::Given(area) => (area, Some(argument(0))),
        Area::Implied(area) => (area, None),
    };
    let key = key.as_deref().map(parse_value).transpose()?;
    let xdr = key
        .as_ref()
        .and_then(|key| object(host, key)?.to_xdr(Limits::none()).ok());
    let ledgers = |from_end: usize| text::parse_u32(&argument(args.len().saturating_sub(from_end)));
    let (threshold, extend_to) = match kind {
        UseKind::Extend if function.ends_with("_v2") => (u32::MAX, ledgers(3)?),
        UseKind::Extend => (ledgers(2)?, ledgers(1)?),
        _ => (0, 0),
    };
    let list = match function {
        "require_auth_for_args" => parse_value(&argument(1))?.handle,
        "authorize_as_curr_contract" => parse_value(&argument(0))?.handle,
        _ => None,
    };
    let used = StorageUse {
        kind,
        list: list.unwrap_or(0),
        threshold,
        extend_to,
        area: Text::of(area),
        key: xdr.as_deref().unwrap_or_default().into(),
        key_text: key.map(|key| Text::of(key.text)).unwrap_or_default(),
    };
    (observer.storage)(observer.context, &used);
    Ok(())
}

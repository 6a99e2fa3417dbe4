//! Reads the host's objects, and marks its diagnostics, without changing what the run is charged.
//!
//! The host charges its own debugging to a shadow budget. The only public way into that mode is
//! `ErrorHandler::map_err`, which formats its error in it. So our work runs inside a `Debug` impl.

use std::{cell::Cell, fmt};

use super::host::{
    xdr::{
        ContractEventBody, ContractEventType, DiagnosticEvent, ScAddress, ScError, ScErrorCode,
        ScErrorType, ScVal,
    },
    Error, ErrorHandler, Host, Tag, TryFromVal, Val, VmCaller, VmCallerEnv,
};

pub const CPU_LIMIT: u64 = u64::MAX;
/// Bounds the memory of a loop that logs.
pub const DIAGNOSTICS_MEMORY: u64 = 64 << 20;
/// Enough to convert what was logged, and for our own reads.
const READING_MEMORY: u64 = 4 * DIAGNOSTICS_MEMORY;

const MARK: &str = "mark";
const MARK_ERROR: Error =
    Error::from_type_and_code(ScErrorType::Events, ScErrorCode::InternalError);

struct InShadow<'a>(&'a dyn Fn());

impl fmt::Debug for InShadow<'_> {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        (self.0)();
        Ok(())
    }
}

impl From<InShadow<'_>> for Error {
    fn from(_: InShadow) -> Self {
        MARK_ERROR
    }
}

fn limit_memory(host: &Host, bytes: u64) {
    let _ = host.set_shadow_budget_limits(CPU_LIMIT, bytes);
}

fn unmetered<T>(host: &Host, memory: u64, work: impl Fn() -> Option<T>) -> Option<T> {
    let found = Cell::new(None);
    limit_memory(host, memory);
    let _ = host.map_err::<(), _>(Err(InShadow(&|| {
        found.set(work());
        // With no budget left, the host does not log the error that we gave it.
        limit_memory(host, 0);
    })));
    limit_memory(host, DIAGNOSTICS_MEMORY);
    found.take()
}

pub fn current_contract(host: &Host) -> Option<[u8; 32]> {
    unmetered(host, u64::MAX, || {
        let address = host
            .get_current_contract_address(&mut VmCaller::none())
            .ok()?;
        match ScVal::try_from_val(host, &address.to_val()).ok()? {
            ScVal::Address(ScAddress::Contract(id)) => Some(id.0 .0),
            _ => None,
        }
    })
}

pub fn object(host: &Host, handle: u32) -> Option<ScVal> {
    // The host goes by the object's own type, whatever the tag.
    value(host, u64::from(handle) << 32 | Tag::VecObject as u64)
}

pub fn value(host: &Host, payload: u64) -> Option<ScVal> {
    let value = Some(Val::from_payload(payload)).filter(|it| it.is_good())?;
    unmetered(host, READING_MEMORY, || {
        ScVal::try_from_val(host, &value).ok()
    })
}

/// Call it before the host converts its diagnostics, which it drops if it runs out of budget.
pub fn raise_memory_limit(host: &Host) {
    limit_memory(host, READING_MEMORY);
}

pub fn mark(host: &Host) {
    host.error(MARK_ERROR, MARK, &[]);
}

pub fn is_mark(diagnostic: &DiagnosticEvent) -> bool {
    let ContractEventBody::V0(body) = &diagnostic.event.body;
    diagnostic.event.type_ == ContractEventType::Diagnostic
        && body.topics.get(1) == Some(&ScVal::Error(ScError::Events(ScErrorCode::InternalError)))
        && matches!(&body.data, ScVal::String(text) if text.as_slice() == MARK.as_bytes())
}

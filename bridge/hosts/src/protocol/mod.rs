//! Runs a request as a validator does. `host` is the crate of the protocol being compiled.

mod fees;
mod meter;
mod modules;
mod shadow;
mod trace;

use super::{entries, host};
use crate::{
    abi::{
        self, view, Change, Diagnostic, DiagnosticKind, Ending, Observer, Rent, Reply, Request, Xdr,
    },
    inputs::Inputs,
    Done, Protocol, Refusable,
};
use host::{
    budget::Budget,
    e2e_invoke::{InvokeHostFunctionResult, LedgerEntryChange},
    xdr::{
        ContractCostParams, ContractEvent, ContractEventBody, ContractEventType, DiagnosticEvent,
        Hash, LedgerEntryType, Limits, ReadXdr, ScVal, WriteXdr,
    },
    HostError, LedgerInfo, ModuleCache, TraceHook,
};

pub const PROTOCOL: Protocol = Protocol {
    invoke,
    resource_fee: fees::resource_fee,
};

pub type Invoked = Result<InvokeHostFunctionResult, HostError>;

pub struct Invocation<'a> {
    pub request: &'a Request,
    pub budget: &'a Budget,
    pub ledger: LedgerInfo,
    pub modules: ModuleCache,
    pub inputs: Inputs<'a>,
    pub hook: Option<TraceHook>,
    pub diagnostics: &'a mut Vec<DiagnosticEvent>,
}

/// For a key of contract code.
pub fn code_hash(slot: &abi::Slot) -> Option<Hash> {
    let tag = (LedgerEntryType::ContractCode as u32).to_be_bytes();
    view(&slot.key).strip_prefix(&tag)?.try_into().ok()
}

fn budget(request: &Request, cpu: u64, memory: u64) -> Refusable<Budget> {
    let table = |xdr| ContractCostParams::from_xdr(view(xdr), Limits::none());
    let budget = Budget::try_from_configs_with_shadow_limits(
        cpu,
        memory,
        shadow::CPU_LIMIT,
        shadow::DIAGNOSTICS_MEMORY,
        table(&request.cpu_costs)?,
        table(&request.memory_costs)?,
    );
    budget.map_err(|_| "its cost parameters are not valid".into())
}

fn ledger_info(ledger: &abi::LedgerInfo) -> LedgerInfo {
    LedgerInfo {
        protocol_version: ledger.protocol,
        sequence_number: ledger.sequence,
        timestamp: ledger.timestamp,
        network_id: ledger.network_id,
        base_reserve: ledger.base_reserve,
        min_temp_entry_ttl: ledger.min_temp_entry_ttl,
        min_persistent_entry_ttl: ledger.min_persistent_entry_ttl,
        max_entry_ttl: ledger.max_entry_ttl,
    }
}

fn change((change, rent): (&LedgerEntryChange, Rent)) -> Change {
    let lifetime = change.ttl_change.as_ref();
    Change {
        key: change.encoded_key[..].into(),
        entry: change
            .encoded_new_value
            .as_deref()
            .unwrap_or_default()
            .into(),
        read_only: change.read_only,
        old_live_until: lifetime.map_or(0, |ttl| ttl.old_live_until_ledger),
        new_live_until: lifetime.map_or(0, |ttl| ttl.new_live_until_ledger),
        rent,
    }
}

fn kind_of(event: &ContractEvent) -> DiagnosticKind {
    if event.type_ != ContractEventType::Diagnostic {
        return DiagnosticKind::Event;
    }
    let ContractEventBody::V0(body) = &event.body;
    let Some(ScVal::Symbol(topic)) = body.topics.first() else {
        return DiagnosticKind::Other;
    };
    match topic.as_slice() {
        b"log" => DiagnosticKind::Log,
        b"error" => DiagnosticKind::Error,
        b"fn_call" => DiagnosticKind::Call,
        b"fn_return" => DiagnosticKind::Returned,
        _ => DiagnosticKind::Other,
    }
}

fn failure(error: &HostError) -> Ending {
    Ending::failure(error.error.to_val().get_payload())
}

fn slices(buffers: &[Vec<u8>]) -> Vec<Xdr> {
    buffers.iter().map(|buffer| buffer[..].into()).collect()
}

fn invoke(request: &Request, observer: Option<&Observer>, done: Done) -> Refusable<()> {
    let budget = budget(request, request.cpu_limit, request.memory_limit)?;
    let modules = modules::cache_for(request)?;
    let mut events = Vec::new();
    let tracer = observer.copied().map(trace::Tracer::new);
    let invoked = meter::observed(&budget, observer, || {
        entries::invoke(Invocation {
            request,
            budget: &budget,
            ledger: ledger_info(&request.ledger),
            modules,
            inputs: Inputs(observer),
            hook: tracer.clone().map(trace::Tracer::hook),
            diagnostics: &mut events,
        })
    });
    if let Some(tracer) = tracer {
        tracer.check()?;
    }

    let (mut encoded, mut marks) = (Vec::new(), Vec::new());
    for event in &events {
        if shadow::is_mark(event) {
            marks.push(encoded.len());
        } else {
            encoded.push((event.to_xdr(Limits::none())?, kind_of(&event.event)));
        }
    }
    let diagnostic = |&(ref xdr, kind): &(Vec<u8>, _)| Diagnostic {
        xdr: xdr[..].into(),
        kind,
    };
    let diagnostics: Vec<_> = encoded.iter().map(diagnostic).collect();
    let reply = Reply {
        totals: meter::totals(&budget),
        diagnostics: diagnostics[..].into(),
        marks: marks[..].into(),
        rent_per_kb: fees::rent_config(&request.rent).fee_per_rent_1kb,
        ..Reply::default()
    };
    finish(request, &invoked, reply, done);
    Ok(())
}

fn finish(request: &Request, invoked: &Invoked, reply: Reply, done: Done) {
    match invoked
        .as_ref()
        .and_then(|run| Ok((run, run.encoded_invoke_result.as_ref()?)))
    {
        Ok((run, result)) => {
            let rents = fees::rents(&run.ledger_changes, request);
            let changes: Vec<_> = run.ledger_changes.iter().zip(rents).map(change).collect();
            done(&Reply {
                result: result[..].into(),
                events: slices(&run.encoded_contract_events)[..].into(),
                changes: changes[..].into(),
                rent_fee: changes.iter().map(|change| change.rent.fee).sum(),
                ..reply
            });
        }
        Err(failed) => done(&Reply {
            ending: failure(failed),
            ..reply
        }),
    }
}

//! Turns a request from C++ into a call, and reports what the host found.

use crate::abi::{Ending, Entry, Finding, Request, Slice, Summary, Xdr};
use crate::ledger::Ledger;
use crate::recording::{record, Call, Limits};
use soroban_env_host::{
    meta::INTERFACE_VERSION,
    storage::EntryWithLiveUntil,
    xdr::{LedgerKey, ReadXdr, ScErrorCode, ScErrorType, WriteXdr},
    HostError, LedgerInfo, DEFAULT_XDR_RW_LIMITS,
};
use std::{
    error::Error,
    panic::{catch_unwind, AssertUnwindSafe},
    rc::Rc,
};

fn view<T>(slice: &Slice<T>) -> &[T] {
    // SAFETY: C++ keeps what it passes alive until the simulation returns or looks up a key.
    unsafe { slice.items() }
}

fn read<T: ReadXdr>(xdr: &Xdr) -> Result<T, HostError> {
    Ok(T::from_xdr(view(xdr), DEFAULT_XDR_RW_LIMITS)?)
}

impl Request {
    fn call(&self) -> Result<Call, Box<dyn Error>> {
        let auth = view(&self.auth).iter().map(read);
        Ok(Call {
            source: read(&self.source_account)?,
            function: read(&self.host_function)?,
            enforced_auth: self.enforces_auth.then(|| auth.collect()).transpose()?,
            cpu_costs: read(&self.cpu_costs)?,
            memory_costs: read(&self.memory_costs)?,
            limits: Limits {
                cpu: self.cpu_limit,
                memory: self.memory_limit,
            },
            ledger_info: LedgerInfo {
                protocol_version: INTERFACE_VERSION.protocol,
                sequence_number: self.sequence,
                timestamp: self.timestamp,
                network_id: view(&self.network_id).try_into()?,
                base_reserve: self.base_reserve,
                min_temp_entry_ttl: self.min_temp_entry_ttl,
                min_persistent_entry_ttl: self.min_persistent_entry_ttl,
                max_entry_ttl: self.max_entry_ttl,
            },
            prng_seed: view(&self.prng_seed).try_into()?,
        })
    }

    fn entry(&self, key: &LedgerKey) -> Result<Option<EntryWithLiveUntil>, HostError> {
        let key = key.to_xdr(DEFAULT_XDR_RW_LIMITS)?;
        let mut entry = Entry::default();
        if !(self.look_up)(self.context, key[..].into(), &mut entry) {
            // An internal error is the kind that no contract can catch.
            return Err((ScErrorType::Storage, ScErrorCode::InternalError).into());
        }
        if entry.xdr.size == 0 {
            return Ok(None);
        }
        let live_until = entry.has_lifetime.then_some(entry.live_until);
        Ok(Some((Rc::new(read(&entry.xdr)?), live_until)))
    }

    fn report(&self, finding: Finding, value: &[u8]) {
        (self.found)(self.context, finding, value.into());
    }

    fn report_all(&self, finding: Finding, values: &[impl WriteXdr]) -> Result<(), HostError> {
        for value in values {
            self.report(finding, &value.to_xdr(DEFAULT_XDR_RW_LIMITS)?);
        }
        Ok(())
    }

    fn run(self) -> Result<Summary, Box<dyn Error>> {
        let ledger = Rc::new(Ledger::new(Box::new(move |key| self.entry(key))));
        let found = record(&self.call()?, &ledger)?;
        self.report_all(Finding::ReadOnlyKey, &found.resources.footprint.read_only)?;
        self.report_all(Finding::ReadWriteKey, &found.resources.footprint.read_write)?;
        self.report_all(Finding::Authorisation, &found.auth)?;
        let failure = found.error.map(|error| error.to_val().get_payload());
        Ok(Summary {
            ending: failure.map(Ending::failure).unwrap_or_default(),
            instructions: found.resources.instructions,
            disk_read_bytes: found.resources.disk_read_bytes,
            write_bytes: found.resources.write_bytes,
        })
    }

    pub fn answer(&self) -> Summary {
        let refusal = match catch_unwind(AssertUnwindSafe(|| self.run())) {
            Ok(Ok(summary)) => return summary,
            Ok(Err(error)) => error.to_string(),
            Err(_) => "the host panicked".into(),
        };
        self.report(Finding::Refusal, refusal.as_bytes());
        Summary::default()
    }
}

//! The C boundary, as `include/costprof_dry_run.hpp` declares it.

use crate::ledger::Ledger;
use crate::recording::{record, Call, Limits};
use soroban_env_host::{
    meta::INTERFACE_VERSION,
    storage::EntryWithLiveUntil,
    xdr::{LedgerEntry, LedgerKey, ReadXdr, ScErrorCode, ScErrorType, WriteXdr},
    HostError, LedgerInfo, DEFAULT_XDR_RW_LIMITS,
};
use std::{
    error::Error,
    ffi::c_void,
    panic::{catch_unwind, AssertUnwindSafe},
    rc::Rc,
};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Slice {
    data: *const u8,
    size: usize,
}

#[repr(C)]
pub struct Entry {
    xdr: Slice,
    has_lifetime: bool,
    live_until: u32,
}

#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Finding {
    ReadOnlyKey,
    ReadWriteKey,
    Authorisation,
    Error,
    Breakdown,
}

#[repr(C)]
pub struct Usage {
    instructions: u64,
    disk_read_bytes: u32,
    write_bytes: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Request {
    source_account: Slice,
    host_function: Slice,
    enforces_auth: bool,
    auth: *const Slice,
    auth_count: usize,
    cpu_costs: Slice,
    memory_costs: Slice,
    cpu_limit: u64,
    memory_limit: u64,
    timestamp: u64,
    sequence: u32,
    base_reserve: u32,
    min_persistent_entry_ttl: u32,
    min_temp_entry_ttl: u32,
    max_entry_ttl: u32,
    network_id: Slice,
    prng_seed: Slice,
    context: *mut c_void,
    look_up: extern "C" fn(*mut c_void, Slice, &mut Entry) -> bool,
    found: extern "C" fn(*mut c_void, Finding, Slice),
}

impl Slice {
    fn of(bytes: &[u8]) -> Self {
        Self {
            data: bytes.as_ptr(),
            size: bytes.len(),
        }
    }

    fn bytes(&self) -> &[u8] {
        if self.size == 0 {
            return &[];
        }
        // SAFETY: the caller lends `size` bytes for the length of the call.
        unsafe { std::slice::from_raw_parts(self.data, self.size) }
    }

    fn read<T: ReadXdr>(&self) -> Result<T, HostError> {
        Ok(T::from_xdr(self.bytes(), DEFAULT_XDR_RW_LIMITS)?)
    }
}

impl Request {
    fn call(&self) -> Result<Call, Box<dyn Error>> {
        // SAFETY: the caller lends `auth_count` slices.
        let auth = (0..self.auth_count).map(|index| unsafe { *self.auth.add(index) }.read());
        Ok(Call {
            source: self.source_account.read()?,
            function: self.host_function.read()?,
            enforced_auth: self.enforces_auth.then(|| auth.collect()).transpose()?,
            cpu_costs: self.cpu_costs.read()?,
            memory_costs: self.memory_costs.read()?,
            limits: Limits {
                cpu: self.cpu_limit,
                memory: self.memory_limit,
            },
            ledger_info: LedgerInfo {
                protocol_version: INTERFACE_VERSION.protocol,
                sequence_number: self.sequence,
                timestamp: self.timestamp,
                network_id: self.network_id.bytes().try_into()?,
                base_reserve: self.base_reserve,
                min_temp_entry_ttl: self.min_temp_entry_ttl,
                min_persistent_entry_ttl: self.min_persistent_entry_ttl,
                max_entry_ttl: self.max_entry_ttl,
            },
            prng_seed: self.prng_seed.bytes().try_into()?,
        })
    }

    fn entry(&self, key: &LedgerKey) -> Result<Option<EntryWithLiveUntil>, HostError> {
        let key = key.to_xdr(DEFAULT_XDR_RW_LIMITS)?;
        let mut entry = Entry {
            xdr: Slice::of(&[]),
            has_lifetime: false,
            live_until: 0,
        };
        if !(self.look_up)(self.context, Slice::of(&key), &mut entry) {
            // An internal error is the kind that no contract can catch.
            return Err((ScErrorType::Storage, ScErrorCode::InternalError).into());
        }
        if entry.xdr.size == 0 {
            return Ok(None);
        }
        let live_until = entry.has_lifetime.then_some(entry.live_until);
        Ok(Some((
            Rc::new(entry.xdr.read::<LedgerEntry>()?),
            live_until,
        )))
    }

    fn report(&self, finding: Finding, value: &[u8]) {
        (self.found)(self.context, finding, Slice::of(value));
    }

    fn report_all(&self, finding: Finding, values: &[impl WriteXdr]) -> Result<(), HostError> {
        for value in values {
            self.report(finding, &value.to_xdr(DEFAULT_XDR_RW_LIMITS)?);
        }
        Ok(())
    }

    fn run(self) -> Result<Usage, Box<dyn Error>> {
        let ledger = Rc::new(Ledger::new(Box::new(move |key| self.entry(key))));
        let found = record(&self.call()?, &ledger)?;
        self.report_all(Finding::ReadOnlyKey, &found.resources.footprint.read_only)?;
        self.report_all(Finding::ReadWriteKey, &found.resources.footprint.read_write)?;
        self.report_all(Finding::Authorisation, &found.auth)?;
        if let Some(error) = found.error {
            self.report(Finding::Error, format!("{error:?}").as_bytes());
        }
        Ok(Usage {
            instructions: found.resources.instructions.into(),
            disk_read_bytes: found.resources.disk_read_bytes,
            write_bytes: found.resources.write_bytes,
        })
    }
}

#[no_mangle]
pub extern "C" fn costprof_dry_run(request: &Request, usage: &mut Usage) {
    match catch_unwind(AssertUnwindSafe(|| request.run())) {
        Ok(Ok(used)) => *usage = used,
        Ok(Err(error)) => request.report(Finding::Breakdown, error.to_string().as_bytes()),
        Err(_) => request.report(Finding::Breakdown, b"the host panicked"),
    }
}

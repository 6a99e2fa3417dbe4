//! The simulation, as C++ calls it. `include/bridge/simulation.hpp` is generated from this file.

use std::ffi::c_void;

pub use shim::abi::{Ending, Slice};

pub type Xdr = Slice<u8>;

#[repr(C)]
#[derive(Default)]
pub struct Entry {
    /// Empty if there is no such entry. Valid until the next look-up.
    pub xdr: Xdr,
    pub has_lifetime: bool,
    pub live_until: u32,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub enum Finding {
    ReadOnlyKey,
    ReadWriteKey,
    Authorisation,
    /// Why the host could not run at all, as text.
    Refusal,
}

#[repr(C)]
#[derive(Default)]
pub struct Summary {
    pub ending: Ending,
    pub instructions: u32,
    pub disk_read_bytes: u32,
    pub write_bytes: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Request {
    pub source_account: Xdr,
    pub host_function: Xdr,
    /// If not, `auth` is ignored and authorisations are recorded.
    pub enforces_auth: bool,
    pub auth: Slice<Xdr>,
    pub cpu_costs: Xdr,
    pub memory_costs: Xdr,
    pub cpu_limit: u64,
    pub memory_limit: u64,
    pub timestamp: u64,
    pub sequence: u32,
    pub base_reserve: u32,
    pub min_persistent_entry_ttl: u32,
    pub min_temp_entry_ttl: u32,
    pub max_entry_ttl: u32,
    pub network_id: Slice<u8>,
    pub prng_seed: Slice<u8>,
    pub context: *mut c_void,
    /// Returning false ends the run.
    pub look_up: extern "C" fn(context: *mut c_void, key: Xdr, entry: &mut Entry) -> bool,
    pub found: extern "C" fn(context: *mut c_void, finding: Finding, value: Slice<u8>),
}

#[no_mangle]
pub extern "C" fn costprof_simulate(request: &Request) -> Summary {
    request.answer()
}

//! The mirror of `hosts.hpp`, which documents it.

use std::ffi::c_void;

pub use shim::abi::Slice;

pub type Xdr = Slice<u8>;
pub type Text = Slice<u8>;

/// Reads a slice of a request.
pub fn view<T>(slice: &Slice<T>) -> &[T] {
    // SAFETY: C++ keeps all that a request points to alive for as long as the request.
    unsafe { slice.items() }
}

#[repr(C)]
pub struct LedgerInfo {
    pub protocol: u32,
    pub sequence: u32,
    pub timestamp: u64,
    pub network_id: [u8; 32],
    pub base_reserve: u32,
    pub min_persistent_entry_ttl: u32,
    pub min_temp_entry_ttl: u32,
    pub max_entry_ttl: u32,
}

#[repr(C)]
pub struct Slot {
    pub key: Xdr,
    pub entry: Xdr,
    pub live_until: u32,
    pub has_lifetime: bool,
    pub restored: bool,
}

impl Slot {
    pub fn entry(&self) -> Option<&[u8]> {
        Some(view(&self.entry)).filter(|entry| !entry.is_empty())
    }
}

#[repr(C)]
pub struct RentRates {
    pub state_size: i64,
    pub target_state_size: i64,
    pub low_per_kb: i64,
    pub high_per_kb: i64,
    pub growth_factor: i64,
    pub write_entry: i64,
    pub write_kb: i64,
    pub persistent_denominator: i64,
    pub temporary_denominator: i64,
}

#[repr(C)]
pub struct Request {
    pub ledger: LedgerInfo,
    pub cpu_limit: u64,
    pub memory_limit: u64,
    pub cpu_costs: Xdr,
    pub memory_costs: Xdr,
    pub host_function: Xdr,
    pub resources: Xdr,
    pub source_account: Xdr,
    pub auth: Slice<Xdr>,
    pub slots: Slice<Slot>,
    pub restored: Slice<u32>,
    pub prng_seed: [u8; 32],
    pub rent: RentRates,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub cpu: u64,
    pub peak_memory: u64,
    pub held_memory: u64,
}

#[repr(C)]
pub struct TypeCost {
    pub cpu: u64,
    pub memory: u64,
}

#[repr(C)]
pub struct Meter {
    pub budget: *const c_void,
    pub totals: unsafe extern "C" fn(*const c_void) -> Totals,
    pub cost_of: unsafe extern "C" fn(*const c_void, usize) -> TypeCost,
    pub type_names: Slice<Text>,
}

#[repr(u8)]
#[derive(Clone, Copy, PartialEq)]
pub enum FrameKind {
    Transaction,
    Wasm,
    Asset,
}

#[repr(C)]
pub struct Frame {
    pub kind: FrameKind,
    pub contract: [u8; 32],
    pub function: Text,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub enum UseKind {
    Read,
    Write,
    Remove,
    Extend,
}

#[repr(C)]
pub struct StorageUse {
    pub kind: UseKind,
    pub area: Text,
    pub key: Xdr,
    pub key_text: Text,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Observer {
    pub this: *mut c_void,
    pub begin: extern "C" fn(*mut c_void, &Meter),
    pub push: extern "C" fn(*mut c_void, &Frame) -> bool,
    pub pop: extern "C" fn(*mut c_void, Text) -> bool,
    pub enter: extern "C" fn(*mut c_void, Text),
    pub leave: extern "C" fn(*mut c_void, bool),
    pub storage: extern "C" fn(*mut c_void, &StorageUse),
    pub caught: extern "C" fn(*mut c_void) -> bool,
    pub end: extern "C" fn(*mut c_void),
}

#[repr(C)]
pub struct Change {
    pub key: Xdr,
    pub entry: Xdr,
    pub read_only: bool,
    pub old_live_until: u32,
    pub new_live_until: u32,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub enum DiagnosticKind {
    Event,
    Log,
    Error,
    Call,
    Returned,
    Other,
}

#[repr(C)]
pub struct Diagnostic {
    pub xdr: Xdr,
    pub kind: DiagnosticKind,
}

#[repr(C)]
#[derive(Default)]
pub struct Reply {
    pub refusal: Text,
    pub totals: Totals,
    pub error: Text,
    pub result: Xdr,
    pub events: Slice<Xdr>,
    pub changes: Slice<Change>,
    pub diagnostics: Slice<Diagnostic>,
    pub marks: Slice<usize>,
    pub rent_fee: i64,
}

#[repr(C)]
pub struct Usage {
    pub instructions: u32,
    pub disk_read_entries: u32,
    pub write_entries: u32,
    pub disk_read_bytes: u32,
    pub write_bytes: u32,
    pub events_bytes: u32,
    pub transaction_bytes: u32,
}

#[repr(C)]
pub struct FeeRates {
    pub instructions: i64,
    pub disk_read_entry: i64,
    pub write_entry: i64,
    pub disk_read_kb: i64,
    pub write_kb: i64,
    pub historical_kb: i64,
    pub events_kb: i64,
    pub transaction_kb: i64,
}

//! The official hosts, as C++ calls them. `include/bridge/hosts.hpp` is generated from this file.

use std::ffi::c_void;

pub use shim::abi::{Ending, Slice, Text};

pub type Xdr = Slice<u8>;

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

/// One key of the footprint.
#[repr(C)]
pub struct Slot {
    pub key: Xdr,
    /// Empty if there is none.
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
    /// Read-only keys first.
    pub slots: Slice<Slot>,
    /// Indices into the read-write keys.
    pub restored: Slice<u32>,
    pub prng_seed: [u8; 32],
    pub rent: RentRates,
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub cpu: u64,
    /// The total that counts against the limit.
    pub peak_memory: u64,
    /// From protocol 28 memory can be refunded, so this may be lower.
    pub held_memory: u64,
}

#[repr(C)]
pub struct TypeCost {
    pub cpu: u64,
    pub memory: u64,
}

/// The run's budget. Reading it is free.
#[repr(C)]
pub struct Meter {
    pub budget: *const c_void,
    pub totals: unsafe extern "C" fn(budget: *const c_void) -> Totals,
    /// All that was ever charged to one cost type.
    pub cost_of: unsafe extern "C" fn(budget: *const c_void, cost_type: usize) -> TypeCost,
    /// Each name is in static storage.
    pub type_names: Slice<Text>,
}

/// The first three are the transaction's operation, and the others are contracts.
#[repr(u8)]
#[derive(Clone, Copy)]
pub enum FrameKind {
    Call,
    Upload,
    Create,
    Wasm,
    Asset,
}

#[repr(C)]
pub struct Frame {
    pub kind: FrameKind,
    /// The rest is set for a contract.
    pub contract: [u8; 32],
    pub function: Text,
    /// For each argument, the host's handle if it is an object, else 0.
    pub arguments: Slice<u32>,
}

/// The input that the host has begun to decode. `Invoke` follows the last.
#[repr(u8)]
#[derive(Clone, Copy)]
pub enum Stage {
    Footprint,
    Entry,
    Authorisation,
    Arguments,
    Invoke,
}

/// The first four are in the order of `record::StorageAccess::Kind`.
#[repr(u8)]
#[derive(Clone, Copy)]
pub enum UseKind {
    Read,
    Write,
    Remove,
    Extend,
    /// The key is an address, whose entries the host may read: for its signature, say.
    Address,
    /// There is no key: the running contract authorises the calls in `list`.
    Grant,
}

#[repr(C)]
pub struct StorageUse {
    pub kind: UseKind,
    /// "persistent", "instance", "code of".
    pub area: Text,
    /// An `ScVal`, if the key is a host object.
    pub key: Xdr,
    /// Otherwise the key as text: "admin", "5".
    pub key_text: Text,
    /// For an extension, in ledgers: it applies to a lifetime of at most `threshold`.
    pub threshold: u32,
    pub extend_to: u32,
    /// The handle of the vector that a function for authorisation was given, else 0.
    pub list: u32,
}

/// The host's objects. Reading them is free.
#[repr(C)]
pub struct Objects {
    pub host: *const c_void,
    /// Takes a `Val`, with the host's own handle. Gives an `ScVal` that is valid until the next
    /// read, and empty if there is no such value.
    pub read: unsafe extern "C" fn(host: *const c_void, value: u64) -> Xdr,
}

/// Follows a run. `push`, `pop` and `caught` return true to put a mark among the diagnostic events.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Observer {
    pub context: *mut c_void,
    pub begin: extern "C" fn(context: *mut c_void, meter: &Meter),
    /// `slot` is set for an entry.
    pub stage: extern "C" fn(context: *mut c_void, stage: Stage, slot: usize),
    pub push: extern "C" fn(context: *mut c_void, frame: &Frame) -> bool,
    pub pop: extern "C" fn(context: *mut c_void, ending: Ending) -> bool,
    /// For each host function, including those that the host itself calls.
    pub enter: extern "C" fn(context: *mut c_void, function: Text),
    /// Returns whether `result` is wanted, which is called only for an object.
    pub leave: extern "C" fn(context: *mut c_void, failed: bool) -> bool,
    pub result: extern "C" fn(context: *mut c_void, handle: u32),
    pub storage: extern "C" fn(context: *mut c_void, used: &StorageUse),
    /// `try_call` is about to return an error to its caller.
    pub caught: extern "C" fn(context: *mut c_void) -> bool,
    /// Every frame has ended, and the host still holds every object of the run.
    pub finishing: extern "C" fn(context: *mut c_void, objects: &Objects),
    /// The last moment at which the meter can be read.
    pub end: extern "C" fn(context: *mut c_void),
}

/// One entry's part of the rent.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Rent {
    pub fee: i64,
    /// The part of `fee` that is only owed because the entry was extended.
    pub for_extension: i64,
    /// The size that it pays for. Code pays for its size in memory too.
    pub bytes: u32,
}

#[repr(C)]
pub struct Change {
    pub key: Xdr,
    /// The entry of a read-write key; empty if there is none.
    pub entry: Xdr,
    pub read_only: bool,
    /// 0 for an entry without a lifetime.
    pub old_live_until: u32,
    pub new_live_until: u32,
    pub rent: Rent,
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
    /// Why the host could not run at all; empty if it ran.
    pub refusal: Text,
    pub totals: Totals,
    pub ending: Ending,
    pub result: Xdr,
    pub events: Slice<Xdr>,
    pub changes: Slice<Change>,
    pub diagnostics: Slice<Diagnostic>,
    /// For each mark, how many diagnostic events precede it. Late ones may be missing.
    pub marks: Slice<usize>,
    pub rent_fee: i64,
    pub rent_per_kb: i64,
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

#[no_mangle]
pub extern "C" fn costprof_hosts_links(protocol: u32) -> bool {
    crate::linked(protocol).is_some()
}

/// `observer` may be null. The reply is valid during `done` only.
#[no_mangle]
pub extern "C" fn costprof_hosts_invoke(
    request: &Request,
    observer: Option<&Observer>,
    context: *mut c_void,
    done: extern "C" fn(context: *mut c_void, reply: &Reply),
) {
    crate::invoke(request, observer, &|reply| done(context, reply));
}

/// Without rent; -1 for a protocol that is not linked.
#[no_mangle]
pub extern "C" fn costprof_hosts_resource_fee(
    protocol: u32,
    usage: &Usage,
    rates: &FeeRates,
) -> i64 {
    crate::linked(protocol).map_or(-1, |protocol| (protocol.resource_fee)(usage, rates))
}

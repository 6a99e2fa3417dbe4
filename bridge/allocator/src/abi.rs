//! What C++ can call.

use crate::ON_FAILURE;

/// Calls `handler` when memory runs out, where Rust would abort. Only the first one is kept.
#[no_mangle]
pub extern "C" fn costprof_on_allocation_failure(handler: extern "C" fn()) {
    ON_FAILURE.get_or_init(|| handler);
}

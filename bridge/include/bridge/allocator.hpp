#pragma once

// Generated from the crate's src/abi.rs by scripts/generate-headers. Do not edit.

#include <cstddef>
#include <cstdint>

namespace costprof {
namespace allocator {

extern "C" {

/// Calls `handler` when memory runs out, where Rust would abort. Only the first one is kept.
void costprof_on_allocation_failure(void (*handler)()) noexcept;

}  // extern "C"

}  // namespace allocator
}  // namespace costprof

#pragma once

// What a module may hold. The counts are those of `wasmparser`, which both chains validate with;
// the sizes are above what either chain allows.

#include <cstddef>
#include <cstdint>

namespace costprof::wasm::limits {

/// Applies to the file, debug sections included, and again after it is gunzipped.
constexpr size_t module_bytes = size_t{512} << 20;
constexpr uint32_t function_bytes = 32U << 20;
constexpr uint32_t sections = 1'000'000;
/// Blocks inside one another, and values on one function's operand stack.
constexpr uint32_t nesting = 100'000;
constexpr uint32_t operands = 500'000;
/// Includes the parameters.
constexpr uint32_t locals = 50'000;

constexpr uint32_t types = 1'000'000;
constexpr uint32_t functions = 1'000'000;
constexpr uint32_t globals = 1'000'000;
constexpr uint32_t imports = 1'000'000;
constexpr uint32_t exports = 100'000;
constexpr uint32_t segments = 100'000;
constexpr uint32_t tables = 100;
constexpr uint32_t table_elements = 10'000'000;
/// Per function type. The same limit applies to its results.
constexpr uint32_t params = 1'000;
constexpr uint32_t name_bytes = 100'000;
constexpr uint32_t branch_targets = 128 * 1024;

}  // namespace costprof::wasm::limits

#pragma once

#include "wasm/module.hpp"
#include "wasm/reader.hpp"

namespace costprof::wasm {

/// What a body is checked against, besides the module's own declarations.
struct Declarations {
    Features features;
    std::optional<uint32_t> data_count;
    /// By function: whether `ref.func` may name it.
    std::vector<bool> referable;
};

/// Calls `at.fail` unless the features allow the type.
void check_allowed(ValueType type, const Features& features, const Reader& at);
/// Calls `at.fail`, naming the feature, unless it is `enabled`.
void require_feature(bool enabled, std::string_view feature, const Reader& at);

void validate_body(const Module& module, const Declarations& declarations, uint32_t function);

}  // namespace costprof::wasm

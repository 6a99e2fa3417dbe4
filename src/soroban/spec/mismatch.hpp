#pragma once

// Says why a value does not have the type that a contract wants.

#include <optional>
#include <span>
#include <string>

#include "soroban/spec/names.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

/// "the symbol `three`", "the u32 `1`".
std::string value_with_type(const Value& value, const Names& names);

struct Mismatch {
    /// "`order.amount` wants an `i128`, and got the symbol `three`".
    std::string text;
    /// Whether it is inside a vector or a map, whose items the SDK checks only as they are read.
    bool is_item = false;
};

/// The first argument that does not fit. A type that the spec does not define takes any value.
std::optional<Mismatch> find_mismatch(std::span<const Value> arguments,
                                      const SpecFunction& function, const Spec& spec,
                                      const Names& names);

}  // namespace costprof::soroban

#pragma once

// Soroban values as trees, for a debugger.

#include <memory>
#include <optional>

#include "chain/shown_value.hpp"
#include "engine/instance.hpp"
#include "soroban/spec/names.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban::host {

/// A `Val` that holds its value in its own bits. Nothing for an object, or for no `Val` at all.
std::optional<Value> small_value(engine::Cell cell);

/// It has no name.
chain::ShownValue value_tree(Value value, const std::shared_ptr<const Names>& names);

}  // namespace costprof::soroban::host

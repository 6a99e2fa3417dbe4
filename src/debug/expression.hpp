#pragma once

// The part of Rust that conditions and watches are written in: `order.amount > 5 && to == alice`.

#include <functional>
#include <optional>
#include <string_view>

#include "chain/shown_value.hpp"

namespace costprof::debug {

/// Finds a variable by its name.
using Lookup = std::function<std::optional<chain::ShownValue>(std::string_view)>;

/// Throws `InputError` if a name is not found, or a value does not fit its operator.
using Expression = std::function<chain::ShownValue(const Lookup&)>;

/// Throws `InputError`.
Expression parse_expression(std::string_view text);

/// Throws `InputError` unless it gives `true` or `false`.
bool holds(const Expression& condition, const Lookup& lookup);

}  // namespace costprof::debug

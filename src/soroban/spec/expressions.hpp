#pragma once

// Arguments that are worked out: a part of a saved result, and arithmetic on whole numbers.

#include <optional>
#include <string>
#include <string_view>

#include "soroban/spec/name_table.hpp"

namespace costprof::soroban {

/// The `ScVal` at a path such as ".assets.0" or "[2]". Throws `InputError` if there is none.
Bytes part_of_value(const Bytes& value, std::string_view path);

/// "now + 60 * 60", in decimal. Nothing if the text is a single number or result, or is no such
/// expression. Throws `InputError` for a division by zero, and past 128 bits.
std::optional<std::string> evaluate(std::string_view text, const NameTable& names);

}  // namespace costprof::soroban

#pragma once

// The types without parts, read as the Stellar CLI reads them.

#include <optional>
#include <string>

#include "soroban/spec/spec.hpp"
#include "soroban/xdr/json.hpp"

namespace costprof::soroban {

bool is_integer_kind(std::string_view kind);
bool is_bytes_kind(std::string_view kind);

/// A boolean, an integer, a symbol, a string or bytes, as a decoded `ScVal`; null if the value is
/// not of that type.
Json scalar_value(const Json& written, const SpecType& type);

/// What such a type accepts: "a whole number from 0 to 4294967295".
std::string scalar_advice(const SpecType& type);

}  // namespace costprof::soroban

#pragma once

// One argument as the user wrote it becomes an `ScVal` of the type that the spec gives.

#include <string>
#include <string_view>

#include "soroban/spec/name_table.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/json.hpp"

namespace costprof::soroban {

/// JSON in which an integer of any size keeps all its digits. `what` starts the error.
Json parse_argument_json(std::string_view text, std::string_view what);

/// A word of a command line, which is JSON for some types and bare text for others.
Json word_as_json(const std::string& word, const SpecType& type);

/// The decoded `ScVal`. `path` names the value in errors: "amount", "requests[0].amount".
Json to_value(const Json& written, const SpecType& type, const std::string& path, const Spec& spec,
              NameTable& names);

}  // namespace costprof::soroban

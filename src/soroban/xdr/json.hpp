#pragma once

// XDR values as JSON, for the files and the values that users write. The form is the Stellar CLI's:
// a union is `{"arm": value}` or `"arm"`, bytes are hex, addresses are strkeys, and 64-bit integers
// are strings. To read a part of an XDR value, use this folder's other headers.

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "support/bytes.hpp"
#include "support/json.hpp"

namespace costprof::soroban {

using Json = nlohmann::json;

/// `type` is an XDR name that `bridge/xdr-json` lists, such as "LedgerKey". Both throw `InputError`
/// on a value of another shape.
Json decode_xdr(std::string_view type, ByteView xdr);
Bytes encode_xdr(std::string_view type, const Json& value);

/// An integer, whether written as a string or as a number.
int64_t json_int64(const Json& value);
uint64_t json_uint64(const Json& value);
uint32_t json_uint32(const Json& value);

/// The name of a union's arm.
std::string union_arm(const Json& value);

}  // namespace costprof::soroban

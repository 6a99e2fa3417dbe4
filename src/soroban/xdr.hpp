#pragma once

// XDR values as JSON, in the form that the official crate and the Stellar CLI use: a union is
// `{"arm": value}` or `"arm"`, bytes are hex, addresses are strkeys, and 64-bit integers are
// strings.

#include <array>
#include <cstdint>
#include <exception>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::soroban {

using Hash = std::array<uint8_t, 32>;
using Json = nlohmann::json;

/// `type` is the XDR name, such as "LedgerEntry". Both throw `InputError` on a value of another
/// shape.
Json decode_xdr(std::string_view type, ByteView xdr);
Bytes encode_xdr(std::string_view type, const Json& value);

/// For the few values that are written on every run, and too simple to go through JSON.
template <typename Integer>
void append_xdr(Bytes& xdr, Integer number) {
    for (size_t byte = sizeof(number); byte-- > 0;) {
        xdr.push_back(static_cast<uint8_t>(number >> (8 * byte)));
    }
}

/// Parses text that a user or a server wrote. `what` starts the error: "the snapshot state.json".
Json parse_json(std::string_view text, std::string_view what);

/// The JSON library's message, without its number.
std::string json_problem(const std::exception& error);

/// An integer, whether written as a string or as a number.
int64_t json_int64(const Json& value);
uint64_t json_uint64(const Json& value);
uint32_t json_uint32(const Json& value);

/// The name of a union's arm.
std::string union_arm(const Json& value);

Hash sha256(ByteView bytes);
/// 64 hex digits; `what` names them in the error.
Hash parse_hash(std::string_view hex, std::string_view what);

/// The `LedgerKey` of a `LedgerEntry`, in XDR.
Bytes entry_key(ByteView entry);
Bytes json_entry_key(const Json& entry);

Bytes code_key(const Hash& code_hash);
/// `contract` is a strkey.
Bytes instance_key(std::string_view contract);

enum class KeyKind : uint8_t { classic, persistent_data, temporary_data, code };
KeyKind key_kind(ByteView key);
/// Whether it is the key that marks a signature as spent.
bool is_nonce(ByteView key);

/// A `LedgerKey` for a message: "persistent entry Balance(GABC...) of CDEF...".
std::string describe_key(ByteView key);

}  // namespace costprof::soroban

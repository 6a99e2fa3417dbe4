#pragma once

// `ScVal`s and the events that carry them.

#include <optional>
#include <string>
#include <vector>

#include "soroban/xdr/host_error.hpp"
#include "support/bytes.hpp"

namespace costprof::soroban {

/// A decoded `ScVal`. All integer types are one kind.
struct Value {
    enum class Kind : uint8_t {
        nothing,
        boolean,
        error,
        number,
        bytes,
        string,
        symbol,
        address,
        vector,
        map,
        instance,
        instance_key,
        nonce,
    };

    Kind kind = Kind::nothing;
    /// The content of bytes, a string or a symbol; a strkey; "true"; or a number in decimal.
    std::string text;
    HostError error;
    /// A vector's items. A map, and an instance's storage, alternate keys and values.
    std::vector<Value> items;
    /// Its `ScValType`.
    uint32_t xdr_type = 0;

    /// As a spec names it: "u32", "symbol", "vec".
    [[nodiscard]] std::string type() const;
    [[nodiscard]] bool is_symbol(std::string_view name) const {
        return kind == Kind::symbol && text == name;
    }
    /// The value that a map or an instance has under a symbol; null if there is none.
    [[nodiscard]] const Value* field(std::string_view name) const;

    bool operator==(const Value&) const =
        default;  // NOLINT(misc-no-recursion): XDR bounds the depth
};

/// A decoded `DiagnosticEvent`.
struct Event {
    /// A strkey; empty if no contract was running.
    std::string contract;
    /// If not, a contract or the system published it.
    bool is_diagnostic = false;
    bool in_successful_contract_call = false;
    std::vector<Value> topics;
    Value data;

    [[nodiscard]] bool has_topic(std::string_view first) const {
        return !topics.empty() && topics.front().is_symbol(first);
    }
    /// The error, if the topics are that symbol and an error.
    [[nodiscard]] std::optional<HostError> error_after(std::string_view first) const;
};

// Like all functions of this folder, these throw `InputError` for XDR that is not valid.
Value read_value(ByteView xdr);
Event read_event(ByteView xdr);

/// A string's bytes with backslash escapes, as XDR-JSON writes them.
std::string escaped_text(std::string_view text);

/// An `ScVal` of an integer type ("u32", "timepoint"), read as the Stellar CLI reads it.
Bytes integer_value(const std::string& type, const std::string& digits);
/// An `ScVal` map in the host's order. A repeated key is an error.
Bytes sorted_map(ByteView map);

}  // namespace costprof::soroban

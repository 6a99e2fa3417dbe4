#pragma once

// Values for people: `Balance(alice)`, `{amount: 5, to: pool}`, `"text"`, `0x00ff`.

#include <string>

#include "soroban/spec/names.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban {

constexpr size_t default_shown_length = 200;

/// An `ScVal`, in XDR or decoded, as one printable line that ends in "…" once past `max_length`.
std::string show_value(ByteView value, const Names& names = {},
                       size_t max_length = default_shown_length);
std::string show_value(const Value& value, const Names& names = {},
                       size_t max_length = default_shown_length);

/// With the names that the spec has for its types: `Order {colour: Green}`. Without a `type`, as
/// for a stored value, a struct is known by its fields.
std::string show_typed(const Value& value, const SpecType* type, const Spec& spec,
                       const Names& names);

/// Longer, and with the whole of any address that has no name, since it may be wanted for a
/// command.
std::string show_result(ByteView value, const Names& names);

/// The user's name for a strkey, else its short form.
std::string show_address(const std::string& address, const Names& names);

}  // namespace costprof::soroban

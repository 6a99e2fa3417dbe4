#pragma once

// What an expression's operators do. Values are known by their text and their parts, and every
// function throws `InputError` for one that does not fit.

#include <optional>
#include <string_view>

#include "chain/shown_value.hpp"

namespace costprof::debug {

__extension__ using Integer = __int128;

/// "1,000", "-5", "0x1f", "1_000u32". Nothing if it is no integer of 128 bits.
std::optional<Integer> integer_in(std::string_view text);

chain::ShownValue truth_value(bool truth);
bool truth_of(const chain::ShownValue& value);

/// `sign` is one of `== != < <= > >=`.
bool compare(const chain::ShownValue& left, std::string_view sign, const chain::ShownValue& right);
/// `sign` is one of `+ - * / %`.
chain::ShownValue calculate(const chain::ShownValue& left, std::string_view sign,
                            const chain::ShownValue& right);

/// A field, an item or an entry. It looks inside a `Some` or another wrapper of one value.
chain::ShownValue part_named(chain::ShownValue whole, std::string_view key);

/// Whether what a user typed is that storage key. "Balance" and "DataKey::Balance(alice)" are both
/// "persistent Balance(alice)".
bool names_key(std::string_view typed, std::string_view key);

}  // namespace costprof::debug

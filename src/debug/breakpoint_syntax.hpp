#pragma once

// The small languages in a breakpoint. A parser throws `InputError` for text that it cannot read.

#include <cstdint>
#include <functional>
#include <string>

#include "debug/expression.hpp"

namespace costprof::debug {

/// "3" is the third hit alone; also ">= 3", "< 3" and "% 3".
std::function<bool(uint64_t)> parse_hit_condition(std::string_view text);

/// "paid {order.amount}". An expression that fails is replaced by its error.
std::function<std::string(const Lookup&)> parse_log_message(std::string_view text);

/// Whether "0x100" or "0x100..0x200" overlaps those bytes.
bool names_bytes(std::string_view typed, uint64_t address, uint64_t size);

/// "[pool] swap" gives "pool" and "swap". Without a contract, the first is empty.
std::pair<std::string, std::string> split_contract(std::string_view subject);

}  // namespace costprof::debug

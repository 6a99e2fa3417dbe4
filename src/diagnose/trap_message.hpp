#pragma once

// A canister traps with a message, which says what the panic was and often where.

#include <optional>
#include <string>
#include <string_view>

#include "diagnose/diagnosis.hpp"
#include "diagnose/panic_kind.hpp"

namespace costprof::diagnose {

struct TrapMessage {
    /// Without the text that the CDK wraps around a Rust panic's message.
    std::string text;
    /// Set if the text is a known message of the compiler or its runtime.
    std::optional<Panic> kind;
    /// The position that a Rust panic reports.
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
};

TrapMessage read_trap_message(std::string_view message);

/// With `expect`, or `assert!` with a message, the text is the programmer's, so only the code shows
/// the kind.
std::optional<Panic> kind_of_code(SymbolizedRecord& symbolized, const Stack& stack);

void explain_trap_message(SymbolizedRecord& symbolized, Diagnosis& found);

}  // namespace costprof::diagnose

#pragma once

// A canister traps with a message, which says what the panic was and often where.

#include <optional>
#include <string>
#include <string_view>

#include "diagnose/diagnosis.hpp"
#include "diagnose/panic_kind.hpp"

namespace costprof::diagnose {

struct TrapMessage {
    /// Without the words that the CDK puts around a Rust panic's.
    std::string text;
    /// Set if the words are the compiler's or its runtime's.
    std::optional<Panic> kind;
    /// Of a Rust panic.
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
};

TrapMessage read_trap_message(std::string_view message);

void explain_trap_message(SymbolizedRecord& symbolized, Diagnosis& found);

}  // namespace costprof::diagnose

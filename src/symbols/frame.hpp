#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "symbols/paths.hpp"
#include "symbols/roles.hpp"

namespace costprof::symbols {

struct Function {
    /// "core::option::Option<T>::unwrap".
    std::string demangled;
    /// "Option::unwrap".
    std::string name;
    Role role = Role::contract;
    /// Where it is declared; null without DWARF.
    const SourceFile* file = nullptr;
    uint32_t line = 0;
    /// As DWARF names it, with its generic arguments: "get<Key, u32>".
    std::string instance;
    Service service = Service::none;
    /// That of "Option::" in `name`.
    size_t type_length = 0;
    /// Whether it is the export that Soroban's SDK puts around a method, whose name it takes.
    bool wraps_method = false;

    /// "unwrap".
    [[nodiscard]] std::string_view without_type() const {
        return std::string_view(name).substr(type_length);
    }
};

/// A function and the position that it is executing. The pointers live as long as their
/// `ModuleSymbols`.
struct SourceFrame {
    const Function* function = nullptr;
    /// Null if the line is not known.
    const SourceFile* file = nullptr;
    uint32_t line = 0;
    uint32_t column = 0;

    /// Whether it belongs to the standard library or an SDK, or an SDK's macro wrote it.
    [[nodiscard]] bool is_library() const {
        if (function->role != Role::perhaps_generated) return function->role != Role::contract;
        return line == 0 || line == function->line;
    }
    /// Whether someone wrote it as part of the contract.
    [[nodiscard]] bool is_own() const { return !is_library() && !function->wraps_method; }
    bool operator==(const SourceFrame&) const = default;
};

/// One Wasm function, then the functions inlined into it, outermost first. Never empty.
using InlineStack = std::vector<SourceFrame>;

}  // namespace costprof::symbols

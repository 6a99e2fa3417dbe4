#pragma once

// What is known about one module, shared by all profiles. Nothing here depends on the order of
// look-ups; state that does belongs in `Symbolizer`.

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "symbols/dwarf.hpp"
#include "symbols/frame.hpp"
#include "symbols/matching/matcher.hpp"
#include "wasm/module.hpp"

namespace costprof::symbols {

/// A function as DWARF declares it. `file` is null and `line` is 0 if they are not known.
struct DeclaredFunction {
    std::string_view symbol;
    const SourceFile* file = nullptr;
    uint32_t line = 0;
    std::string instance;

    auto operator<=>(const DeclaredFunction&) const = default;
};

/// The frames that DWARF gives for one offset, outermost first.
struct DwarfLookup {
    struct Frame {
        /// Null if its declaration is damaged, which ends the list.
        const DeclaredFunction* function = nullptr;
        /// Null if the line is not known.
        const SourceFile* file = nullptr;
        uint32_t line = 0;
        uint32_t column = 0;

        bool operator==(const Frame&) const = default;
    };

    std::vector<Frame> frames;
    /// The error that cut `frames` short.
    std::optional<std::string> damage;

    bool operator==(const DwarfLookup&) const = default;
};

/// Thread-safe. Look-ups are made on demand and cached, and their results live as long as this
/// object. Damaged DWARF is reported in the results, never thrown.
class ModuleSymbols {
public:
    ModuleSymbols(std::shared_ptr<const wasm::Module> module, SearchResult search);
    ModuleSymbols(const ModuleSymbols&) = delete;
    ModuleSymbols& operator=(const ModuleSymbols&) = delete;

    [[nodiscard]] const wasm::Module& module() const { return *m_module; }
    [[nodiscard]] const std::shared_ptr<const wasm::Module>& shared_module() const {
        return m_module;
    }
    [[nodiscard]] const SearchResult& search() const { return m_search; }
    [[nodiscard]] bool has_dwarf() const { return m_dwarf != nullptr; }
    /// Requires `has_dwarf`.
    [[nodiscard]] const Dwarf& dwarf() const { return *m_dwarf; }
    [[nodiscard]] bool has_names() const { return !m_names.empty(); }
    /// The error met while opening the DWARF.
    [[nodiscard]] const std::optional<std::string>& damage() const { return m_damage; }

    /// Requires `has_dwarf`. The offset is in `Match::debug`, not in the code that ran.
    /// Equal results are the same object.
    const DwarfLookup& look_up(uint32_t offset) const;
    /// Equal declarations give the same object.
    const Function& function(const DeclaredFunction& declared) const;
    /// A function without DWARF, named from the name section, else its export, else its index.
    const Function& function(uint32_t index) const;
    /// Whether the name section shows it to be a library's. No DWARF is read.
    [[nodiscard]] bool has_library_name(uint32_t index) const;
    /// The names under which the function is exported: "transfer". Identical methods may share
    /// one function.
    [[nodiscard]] std::vector<std::string> methods(uint32_t function) const;

private:
    struct LookupHash {
        size_t operator()(const DwarfLookup& lookup) const;
    };

    void find_main_file();
    [[nodiscard]] Function describe_function(const DeclaredFunction& declared) const;
    // These four require `m_mutex`.
    DwarfLookup read_frames(uint32_t offset) const;
    const DeclaredFunction& declaration(const DwarfFrame& frame) const;
    const SourceFile* file_of(const DwarfFrame& frame) const;
    const SourceFile* file_at(std::string_view compiler_path) const;

    std::shared_ptr<const wasm::Module> m_module;
    SearchResult m_search;
    std::shared_ptr<const Dwarf> m_dwarf;
    std::map<uint32_t, std::string> m_names;
    bool m_is_motoko;
    std::string m_main_file;
    std::optional<std::string> m_damage;

    /// Guards the caches below. Their entries never move or change, so callers read them unlocked.
    mutable std::mutex m_mutex;
    mutable std::unordered_map<uint32_t, const DwarfLookup*> m_lookups;
    mutable std::unordered_set<DwarfLookup, LookupHash> m_distinct_lookups;
    /// By the path that the compiler wrote.
    mutable std::map<std::string, SourceFile, std::less<>> m_files;
    /// The same by the address of a path that the DWARF holds.
    mutable std::unordered_map<const char*, const SourceFile*> m_files_by_address;
    mutable std::set<DeclaredFunction> m_declarations;
    mutable std::unordered_map<size_t, const DeclaredFunction*> m_declarations_by_entry;
    mutable std::map<DeclaredFunction, Function> m_functions;
    mutable std::unordered_map<uint32_t, Function> m_functions_by_index;
    mutable std::unordered_map<uint32_t, bool> m_has_library_name;
};

}  // namespace costprof::symbols

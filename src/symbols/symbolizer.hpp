#pragma once

// Turns code offsets into source frames for one profile: from DWARF, else the name section, else
// exports and indices.
//
//     Symbolizer symbolizer(store.get(hash, bytes, file), sources);
//     for (const SourceFrame& frame : symbolizer.inline_stack(function, offset)) ...

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "symbols/module_symbols.hpp"
#include "symbols/sources.hpp"

namespace costprof::symbols {

enum class Detail : uint8_t { exports, names, dwarf };

/// Holds all state that depends on which offsets were looked up, so that profiles which share a
/// `ModuleSymbols` cannot affect each other. Not thread-safe. Damaged DWARF loses lines, and is
/// never thrown.
class Symbolizer {
public:
    Symbolizer(std::shared_ptr<const ModuleSymbols> symbols, Sources& sources);
    Symbolizer(const Symbolizer&) = delete;
    Symbolizer& operator=(const Symbolizer&) = delete;

    /// The frames of the instruction at `offset` in the function with that index.
    /// Instructions with the same frames mostly get the same object.
    const InlineStack& inline_stack(uint32_t function, uint32_t offset);
    /// False if, after optimisation, `inline_stack` may belong to another instruction.
    [[nodiscard]] bool is_certain(uint32_t offset) const;
    /// The instruction's other origins, where an optimiser merged several into it.
    std::vector<InlineStack> other_inline_stacks(uint32_t offset);

    const Function& function(uint32_t index);
    /// Quicker than asking `function`, since most of a twin's functions are known by name.
    bool is_library(uint32_t index);
    [[nodiscard]] std::vector<std::string> methods(uint32_t function) const {
        return m_symbols->methods(function);
    }

    /// The file's text, if it is found and declares the functions seen in it so far; else null.
    const std::string* source(const SourceFile& file);
    /// The same, with where it was found.
    const FoundSource* find_source(const SourceFile& file);

    [[nodiscard]] const wasm::Module& module() const { return m_symbols->module(); }
    [[nodiscard]] const SearchResult& search() const { return m_symbols->search(); }
    [[nodiscard]] const Match& match() const { return search().match; }
    [[nodiscard]] Detail detail() const;
    /// The first error met in the DWARF.
    [[nodiscard]] const std::optional<std::string>& damage() const { return m_damage; }
    /// Files that were found, but differ from those that the module was built from.
    [[nodiscard]] const std::set<std::string>& changed_sources() const { return m_changed; }

private:
    const InlineStack& find_inline_stack(uint32_t function, uint32_t offset);
    InlineStack dwarf_frames(const Place& place);
    const Function& note_function(const DeclaredFunction& declared);
    const SourceFile* canonical_file(const SourceFile* file);

    std::shared_ptr<const ModuleSymbols> m_symbols;
    Sources& m_sources;
    std::optional<std::string> m_damage;
    std::set<std::string> m_changed;

    /// By look-up for the places of one offset, and by offset for the rest.
    std::unordered_map<const DwarfLookup*, InlineStack> m_shared_stacks;
    std::unordered_map<uint32_t, InlineStack> m_inline_stacks;
    /// A cache of both, by the low bits of the offset.
    std::array<std::pair<uint32_t, const InlineStack*>, 2048> m_recent_stacks{};
    std::unordered_map<uint32_t, const Function*> m_functions_by_index;
    std::unordered_map<uint32_t, bool> m_is_library;
    std::unordered_map<const DeclaredFunction*, const Function*> m_functions_by_declaration;
    /// The functions seen so far, by the file that declares them.
    std::unordered_map<const SourceFile*, std::vector<const Function*>> m_functions_by_file;
    std::unordered_map<const SourceFile*, const SourceFile*> m_canonical_files;
    std::map<std::string_view, const SourceFile*> m_files_by_identity;
};

}  // namespace costprof::symbols

#pragma once

// A code offset becomes source frames: from DWARF, else the name section, else exports and indices.
//
//     ModuleSymbols symbols(module, matcher.match(bytes, "pool", file), sources);
//     for (const SourceFrame& frame : symbols.chain(function, offset)) ...

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "symbols/dwarf.hpp"
#include "symbols/frame.hpp"
#include "symbols/matching/matcher.hpp"
#include "symbols/sources.hpp"
#include "wasm/module.hpp"

namespace costprof::symbols {

enum class Detail : uint8_t { exports, names, dwarf };

/// Resolves on demand, and remembers. Damage to the DWARF costs lines and is never thrown.
class ModuleSymbols {
public:
    ModuleSymbols(std::shared_ptr<const wasm::Module> module, Match match, Sources& sources);
    ModuleSymbols(const ModuleSymbols&) = delete;
    ModuleSymbols& operator=(const ModuleSymbols&) = delete;

    /// The frames of the instruction at `offset` in the function of that index.
    const InlineStack& inline_stack(uint32_t function, uint32_t offset);
    /// False if an optimiser left it open whether `chain` is the instruction's own.
    [[nodiscard]] bool is_certain(uint32_t offset) const;
    /// The other chains that the instruction stands for, where an optimiser fused several.
    std::vector<InlineStack> other_inline_stacks(uint32_t offset);

    const Function& function(uint32_t index);
    /// The names by which a caller invokes the function: "transfer". Equal ones may share code.
    [[nodiscard]] std::vector<std::string> methods(uint32_t function) const;

    /// The file's text, if it is here and agrees with the functions seen in it; else null.
    const std::string* source(const SourceFile& file);

    [[nodiscard]] const wasm::Module& module() const { return *m_module; }
    [[nodiscard]] const Match& match() const { return m_match; }
    [[nodiscard]] Detail detail() const;
    /// The first fault met in the DWARF.
    [[nodiscard]] const std::optional<std::string>& damage() const { return m_damage; }
    /// Files that were found, but differ from those that the module was built from.
    [[nodiscard]] const std::set<std::string>& changed_sources() const { return m_changed; }

private:
    void find_main_file();
    InlineStack dwarf_frames(const Place& place);
    const Function& dwarf_function(const DwarfFrame& frame);
    const Function& add_function(std::string_view symbol, const SourceFile* file, uint32_t line);
    const SourceFile* file_at(std::string_view compiler_path);

    std::shared_ptr<const wasm::Module> m_module;
    Match m_match;
    Sources& m_sources;
    std::optional<Dwarf> m_dwarf;
    std::map<uint32_t, std::string> m_names;
    std::string m_main_file;
    std::optional<std::string> m_damage;
    std::set<std::string> m_changed;

    std::deque<Function> m_functions;
    /// By the path that the compiler wrote, of which one file may have several.
    std::map<std::string, const SourceFile*, std::less<>> m_files_by_spelling;
    std::map<std::string, SourceFile> m_files;
    std::unordered_map<uint32_t, InlineStack> m_inline_stacks;
    std::unordered_map<uint32_t, const Function*> m_functions_by_index;
    std::unordered_map<size_t, const Function*> m_functions_by_entry;
    std::map<std::tuple<std::string_view, const SourceFile*, uint32_t>, const Function*>
        m_functions_by_declaration;
};

}  // namespace costprof::symbols

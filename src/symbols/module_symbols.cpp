#include "symbols/module_symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "support/text.hpp"
#include "symbols/names.hpp"
#include "symbols/source_check.hpp"

namespace costprof::symbols {
namespace {

/// A canister exports its method "outer" as "canister_update outer".
std::string_view method_name(std::string_view exported) {
    const size_t space = exported.find(' ');
    const bool prefixed = exported.starts_with("canister_") && space != std::string_view::npos;
    return prefixed ? exported.substr(space + 1) : exported;
}

}  // namespace

ModuleSymbols::ModuleSymbols(std::shared_ptr<const wasm::Module> module, Match match,
                             Sources& sources)
    : m_module(std::move(module)),
      m_match(std::move(match)),
      m_sources(sources),
      m_names(function_names(wasm::read_sections(*m_match.named))) {
    if (!m_match.debug) return;
    try {
        m_dwarf.emplace(wasm::read_sections(*m_match.debug));
        find_main_file();
    } catch (const InputError& error) {
        m_damage = error.what();
    }
}

/// The crate that declares the exports is the module's own.
void ModuleSymbols::find_main_file() {
    for (const wasm::Export& exported : m_module->exports) {
        if (exported.kind != wasm::ExternKind::function) continue;
        const Place place = m_match.origin(m_module->functions[exported.index].begin).place;
        const auto frames =
            place.empty() ? std::vector<DwarfFrame>{} : m_dwarf->frames(place.back());
        if (frames.empty()) continue;
        const SourceFile file = describe_file(m_dwarf->declaration(frames.front()).file, "");
        if (file.owner == SourceFile::Owner::project && !file.path.empty()) {
            m_main_file = file.built_at;
            return;
        }
    }
}

const InlineStack& ModuleSymbols::inline_stack(uint32_t function_index, uint32_t offset) {
    if (const auto known = m_inline_stacks.find(offset); known != m_inline_stacks.end())
        return known->second;
    InlineStack frames = m_dwarf ? dwarf_frames(m_match.origin(offset).place) : InlineStack{};
    if (frames.empty()) frames.push_back({.function = &function(function_index)});
    return m_inline_stacks.emplace(offset, std::move(frames)).first->second;
}

bool ModuleSymbols::is_certain(uint32_t offset) const {
    const Origin origin = m_match.origin(offset);
    return origin.certain && origin.others.empty();
}

std::vector<InlineStack> ModuleSymbols::other_inline_stacks(uint32_t offset) {
    std::vector<InlineStack> inline_stacks;
    if (!m_dwarf) return inline_stacks;
    for (const Place& place : m_match.origin(offset).others) {
        if (InlineStack frames = dwarf_frames(place); !frames.empty())
            inline_stacks.push_back(std::move(frames));
    }
    return inline_stacks;
}

InlineStack ModuleSymbols::dwarf_frames(const Place& place) {
    InlineStack frames;
    try {
        for (const uint32_t offset : place | std::views::reverse) {
            for (const DwarfFrame& frame : m_dwarf->frames(offset)) {
                // At line 0 the file is only the previous row's.
                const SourceFile* file = frame.line != 0 ? file_at(frame.file) : nullptr;
                frames.push_back({&dwarf_function(frame), file, file != nullptr ? frame.line : 0,
                                  file != nullptr ? frame.column : 0});
            }
        }
    } catch (const InputError& error) {
        if (!m_damage) m_damage = error.what();
        frames.clear();
    }
    return frames;
}

const Function& ModuleSymbols::function(uint32_t index) {
    const Function*& known = m_functions_by_index[index];
    if (known != nullptr) return *known;
    if (m_dwarf) {
        const InlineStack frames =
            dwarf_frames(m_match.origin(m_module->functions[index].begin).place);
        if (!frames.empty()) return *(known = frames.front().function);
    }
    const auto named = m_names.find(index);
    const auto exported = methods(index);
    const std::string symbol = named != m_names.end() && !named->second.empty() ? named->second
                               : !exported.empty()                              ? exported.front()
                                                   : fmt::format("func[{}]", index);
    return *(known = &add_function(symbol, nullptr, 0));
}

const Function& ModuleSymbols::dwarf_function(const DwarfFrame& frame) {
    const Function*& known = m_functions_by_entry[frame.entry];
    if (known != nullptr) return *known;
    const Declaration declared = m_dwarf->declaration(frame);
    const SourceFile* file = file_at(declared.file);
    const uint32_t line = file != nullptr ? declared.line : 0;
    const Function*& same = m_functions_by_declaration[{frame.symbol, file, line}];
    if (same == nullptr) {
        same = &add_function(frame.symbol.empty() ? "{unnamed}" : frame.symbol, file, line);
    }
    return *(known = same);
}

const Function& ModuleSymbols::add_function(std::string_view symbol, const SourceFile* file,
                                            uint32_t line) {
    std::string demangled = demangle(symbol);
    std::string name = valid_utf8(short_name(method_name(demangled)));
    const Role role = role_of(demangled, file);
    if (const size_t colons = name.rfind("::");
        colons != std::string::npos && role == Role::contract) {
        if (m_module->find_export(name.substr(colons + 2)) != nullptr) name.erase(0, colons + 2);
    }
    m_functions.push_back({std::move(demangled), std::move(name), role, file, line});
    return m_functions.back();
}

const SourceFile* ModuleSymbols::file_at(std::string_view compiler_path) {
    const auto known = m_files_by_spelling.find(compiler_path);
    if (known != m_files_by_spelling.end()) return known->second;
    const SourceFile file = describe_file(compiler_path, m_main_file);
    // Two crates of a project can share a short path; a library's file can have several long ones.
    const std::string& key = file.owner == SourceFile::Owner::project ? file.built_at : file.path;
    const SourceFile* kept = key.empty() ? nullptr : &m_files.try_emplace(key, file).first->second;
    m_files_by_spelling.emplace(compiler_path, kept);
    return kept;
}

std::vector<std::string> ModuleSymbols::methods(uint32_t function_index) const {
    std::vector<std::string> names;
    for (const wasm::Export& exported : m_module->exports) {
        if (exported.kind == wasm::ExternKind::function && exported.index == function_index) {
            names.emplace_back(method_name(exported.name));
        }
    }
    return names;
}

const std::string* ModuleSymbols::source(const SourceFile& file) {
    std::vector<const Function*> declared;
    for (const Function& seen : m_functions) {
        if (seen.file == &file) declared.push_back(&seen);
    }
    bool found_other = false;
    const std::string* text = m_sources.find(file, m_match.file, [&](const std::string& candidate) {
        found_other = true;
        // A released crate's path holds its version, so its text cannot have changed.
        return file.owner == SourceFile::Owner::dependency || declares(candidate, declared);
    });
    if (text == nullptr && found_other && file.owner == SourceFile::Owner::project) {
        m_changed.insert(file.path);
    }
    return text;
}

Detail ModuleSymbols::detail() const {
    if (m_dwarf && !(m_damage && m_files.empty())) return Detail::dwarf;
    return m_names.empty() ? Detail::exports : Detail::names;
}

}  // namespace costprof::symbols

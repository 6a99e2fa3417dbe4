#include "symbols/symbolizer.hpp"

#include <ranges>

#include "symbols/source_check.hpp"

namespace costprof::symbols {

Symbolizer::Symbolizer(std::shared_ptr<const ModuleSymbols> symbols, Sources& sources)
    : m_symbols(std::move(symbols)), m_sources(sources), m_damage(m_symbols->damage()) {}

const InlineStack& Symbolizer::inline_stack(uint32_t function_index, uint32_t offset) {
    auto& [recent_offset, frames] = m_recent_stacks[offset % m_recent_stacks.size()];
    if (frames == nullptr || recent_offset != offset) {
        frames = &find_inline_stack(function_index, offset);
        recent_offset = offset;
    }
    return *frames;
}

const InlineStack& Symbolizer::find_inline_stack(uint32_t function_index, uint32_t offset) {
    // Most places are one offset, and many of those have the same frames.
    if (const auto only = m_symbols->has_dwarf() ? match().only_offset(offset) : std::nullopt) {
        const auto [shared, is_new] = m_shared_stacks.try_emplace(&m_symbols->look_up(*only));
        if (is_new) shared->second = dwarf_frames({*only});
        if (!shared->second.empty()) return shared->second;
    }
    const auto known = m_inline_stacks.find(offset);
    if (known != m_inline_stacks.end()) return known->second;
    InlineStack frames = dwarf_frames(match().origin(offset).place);
    if (frames.empty()) frames.push_back({.function = &function(function_index)});
    return m_inline_stacks.emplace(offset, std::move(frames)).first->second;
}

bool Symbolizer::is_certain(uint32_t offset) const {
    if (!match().origins) return true;
    const auto origin = match().origins->find(offset);
    return origin != match().origins->end() && origin->second.certain &&
           origin->second.others.empty();
}

std::vector<InlineStack> Symbolizer::other_inline_stacks(uint32_t offset) {
    std::vector<InlineStack> others;
    for (const Place& place : match().origin(offset).others) {
        InlineStack frames = dwarf_frames(place);
        if (!frames.empty()) others.push_back(std::move(frames));
    }
    return others;
}

/// Empty if there is no DWARF for the place, or if it is damaged.
InlineStack Symbolizer::dwarf_frames(const Place& place) {
    InlineStack frames;
    if (!m_symbols->has_dwarf()) return frames;
    for (const uint32_t offset : place | std::views::reverse) {
        const DwarfLookup& found = m_symbols->look_up(offset);
        frames.reserve(frames.size() + found.frames.size());
        for (const DwarfLookup::Frame& frame : found.frames) {
            const SourceFile* file = canonical_file(frame.file);
            if (frame.function == nullptr) break;
            frames.push_back({&note_function(*frame.function), file, frame.line, frame.column});
        }
        if (found.damage) {
            if (!m_damage) m_damage = found.damage;
            return {};
        }
    }
    return frames;
}

const Function& Symbolizer::function(uint32_t index) {
    const Function*& known = m_functions_by_index[index];
    if (known == nullptr) {
        const InlineStack frames =
            dwarf_frames(match().origin(module().functions[index].begin).place);
        known = frames.empty() ? &m_symbols->function(index) : frames.front().function;
    }
    return *known;
}

bool Symbolizer::is_library(uint32_t index) {
    const auto [known, is_new] = m_is_library.try_emplace(index);
    if (is_new)
        known->second = m_symbols->has_library_name(index) || function(index).role == Role::library;
    return known->second;
}

const Function& Symbolizer::note_function(const DeclaredFunction& declared) {
    const Function*& known = m_functions_by_declaration[&declared];
    if (known == nullptr) {
        const SourceFile* file = canonical_file(declared.file);
        known = &m_symbols->function({declared.symbol, file, declared.line, declared.instance});
        m_functions_by_file[file].push_back(known);
    }
    return *known;
}

/// The compiler may write several paths for one file. The first that this profile meets is used
/// for all of them.
const SourceFile* Symbolizer::canonical_file(const SourceFile* file) {
    if (file == nullptr) return nullptr;
    const SourceFile*& known = m_canonical_files[file];
    if (known == nullptr)
        known = m_files_by_identity.try_emplace(file->identity(), file).first->second;
    return known;
}

const std::string* Symbolizer::source(const SourceFile& file) {
    const FoundSource* found = find_source(file);
    return found != nullptr ? &found->text : nullptr;
}

const FoundSource* Symbolizer::find_source(const SourceFile& file) {
    const std::vector<const Function*>& declared = m_functions_by_file[&file];
    bool found_other = false;
    const FoundSource* found =
        m_sources.find(file, match().file, [&](const std::string& candidate) {
            found_other = true;
            // A released crate's path holds its version, so its text cannot have changed.
            return file.owner == SourceFile::Owner::dependency || declares(candidate, declared);
        });
    if (found == nullptr && found_other && file.owner == SourceFile::Owner::project) {
        m_changed.insert(file.path);
    }
    return found;
}

Detail Symbolizer::detail() const {
    const bool only_damage = m_damage && m_files_by_identity.empty();
    if (m_symbols->has_dwarf() && !only_damage) return Detail::dwarf;
    return m_symbols->has_names() ? Detail::names : Detail::exports;
}

}  // namespace costprof::symbols

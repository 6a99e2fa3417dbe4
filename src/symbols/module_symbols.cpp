#include "symbols/module_symbols.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "support/text.hpp"
#include "symbols/motoko.hpp"
#include "symbols/names.hpp"

namespace costprof::symbols {
namespace {

/// A canister exports its method "outer" as "canister_update outer".
std::string_view method_name(std::string_view exported) {
    const size_t space = exported.find(' ');
    const bool prefixed = exported.starts_with("canister_") && space != std::string_view::npos;
    return prefixed ? exported.substr(space + 1) : exported;
}

}  // namespace

Function ModuleSymbols::describe_function(const DeclaredFunction& declared) const {
    std::string demangled =
        without_hash(demangle(declared.symbol.empty() ? "{unnamed}" : declared.symbol));
    std::string name = valid_utf8(short_name(method_name(demangled)));
    Role role = role_of(demangled, declared.file);
    Service service = role == Role::library ? service_of(demangled) : Service::none;
    const auto is_its_method = [&](const wasm::Export& entry) {
        return entry.name != demangled && method_name(entry.name) == demangled;
    };
    if (m_is_motoko && std::ranges::none_of(m_module->exports, is_its_method)) {
        role = motoko_role(demangled);
        service = motoko_service(demangled);
    }
    const size_t type_end = name.rfind("::", name.find("::{") - 1);
    return {.demangled = std::move(demangled),
            .name = std::move(name),
            .role = role,
            .file = declared.file,
            .line = declared.line,
            .instance = declared.instance,
            .service = service,
            .type_length = type_end == std::string::npos ? 0 : type_end + 2,
            .wraps_method = declared.instance.find("invoke_raw") != std::string::npos};
}

ModuleSymbols::ModuleSymbols(std::shared_ptr<const wasm::Module> module, SearchResult search)
    : m_module(std::move(module)),
      m_search(std::move(search)),
      m_dwarf(m_search.match.dwarf),
      m_names(m_search.match.function_names()),
      m_is_motoko(symbols::is_motoko(*m_module)) {
    if (!m_search.match.debug) return;
    try {
        if (!m_dwarf) m_dwarf = std::make_shared<Dwarf>(wasm::read_sections(*m_search.match.debug));
        find_main_file();
    } catch (const InputError& error) {
        m_damage = error.what();
    }
}

/// Finds a file of the module's own crate, which is the crate that declares the exports.
void ModuleSymbols::find_main_file() {
    for (const wasm::Export& exported : m_module->exports) {
        if (exported.kind != wasm::ExternKind::function) continue;
        const Place place = m_search.match.origin(m_module->functions[exported.index].begin).place;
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

const DwarfLookup& ModuleSymbols::look_up(uint32_t offset) const {
    const std::scoped_lock lock(m_mutex);
    const DwarfLookup*& known = m_lookups[offset];
    if (known == nullptr) known = &*m_distinct_lookups.insert(read_frames(offset)).first;
    return *known;
}

size_t ModuleSymbols::LookupHash::operator()(const DwarfLookup& lookup) const {
    constexpr size_t odd = 0x9e37'79b9;
    size_t hash = 0;
    for (const DwarfLookup::Frame& frame : lookup.frames)
        hash =
            (hash ^ std::bit_cast<size_t>(frame.function)) * odd + frame.line * odd + frame.column;
    return hash;
}

DwarfLookup ModuleSymbols::read_frames(uint32_t offset) const {
    DwarfLookup found;
    try {
        const std::vector<DwarfFrame> frames = m_dwarf->frames(offset);
        found.frames.reserve(frames.size());
        for (const DwarfFrame& frame : frames) {
            // At line 0 the file is left over from the previous row of the line table.
            const SourceFile* file = frame.line != 0 ? file_of(frame) : nullptr;
            found.frames.push_back(file != nullptr
                                       ? DwarfLookup::Frame{nullptr, file, frame.line, frame.column}
                                       : DwarfLookup::Frame{});
            found.frames.back().function = &declaration(frame);
        }
    } catch (const InputError& error) {
        found.damage = error.what();
    }
    return found;
}

const DeclaredFunction& ModuleSymbols::declaration(const DwarfFrame& frame) const {
    const DeclaredFunction*& known = m_declarations_by_entry[frame.entry];
    if (known == nullptr) {
        const Declaration declared = m_dwarf->declaration(frame);
        const SourceFile* file = file_at(declared.file);
        const uint32_t line = file != nullptr ? declared.line : 0;
        known = &*m_declarations.insert({frame.symbol, file, line, declared.name}).first;
    }
    return *known;
}

const SourceFile* ModuleSymbols::file_of(const DwarfFrame& frame) const {
    if (frame.file.empty()) return nullptr;
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the address is only a key
    const auto [known, is_new] = m_files_by_address.try_emplace(frame.file.data());
    if (is_new) known->second = file_at(frame.file);
    return known->second;
}

const SourceFile* ModuleSymbols::file_at(std::string_view compiler_path) const {
    auto known = m_files.find(compiler_path);
    if (known == m_files.end()) {
        known = m_files.emplace(compiler_path, describe_file(compiler_path, m_main_file)).first;
    }
    return known->second.identity().empty() ? nullptr : &known->second;
}

const Function& ModuleSymbols::function(const DeclaredFunction& declared) const {
    const std::scoped_lock lock(m_mutex);
    const auto known = m_functions.find(declared);
    if (known != m_functions.end()) return known->second;
    return m_functions.emplace(declared, describe_function(declared)).first->second;
}

const Function& ModuleSymbols::function(uint32_t index) const {
    const std::scoped_lock lock(m_mutex);
    const auto known = m_functions_by_index.find(index);
    if (known != m_functions_by_index.end()) return known->second;
    const auto named = m_names.find(index);
    const auto exported = methods(index);
    const std::string symbol = named != m_names.end() && !named->second.empty() ? named->second
                               : !exported.empty()                              ? exported.front()
                                                   : fmt::format("func[{}]", index);
    return m_functions_by_index.emplace(index, describe_function({symbol})).first->second;
}

bool ModuleSymbols::has_library_name(uint32_t index) const {
    const auto named = m_names.find(index);
    if (named == m_names.end()) return false;
    const std::scoped_lock lock(m_mutex);
    const auto [known, is_new] = m_has_library_name.try_emplace(index);
    if (is_new) known->second = is_library_name(demangle(named->second));
    return known->second;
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

}  // namespace costprof::symbols

#include "suite/modules.hpp"

#include <algorithm>

#include "build/imports.hpp"
#include "soroban/simulate/accepting_check.hpp"
#include "support/files.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/names.hpp"

namespace costprof::suite {
namespace {

namespace fs = std::filesystem;

bool mentions_type(std::string_view name, const std::string& type) {
    const auto is_in_word = [&](size_t at) {
        return at < name.size() &&
               (std::isalnum(static_cast<unsigned char>(name[at])) != 0 || name[at] == '_');
    };
    for (size_t at = 0; (at = name.find(type, at)) != std::string_view::npos; ++at) {
        const bool is_in_path = at > 0 && (is_in_word(at - 1) || name[at - 1] == ':');
        if (!is_in_path && !is_in_word(at + type.size())) return true;
    }
    return false;
}

/// Whether its DWARF names a method of the type. The twin's does even where all were inlined away.
bool is_compiled_into(const std::string& type, const record::Code& code,
                      symbols::SymbolStore& store) {
    const symbols::Twin& twin = store.twin(code.hash, code.bytes, code.file);
    const auto symbols = twin.symbols ? twin.symbols : store.get(code.hash, code.bytes, code.file);
    if (!symbols->has_dwarf()) return false;
    const std::string last = type.substr(type.rfind(':') + 1);
    for (const wasm::Section& section : wasm::read_sections(*symbols->search().match.debug)) {
        if (section.name != ".debug_str") continue;
        const std::string_view strings = as_text(section.data);
        for (size_t at = 0; (at = strings.find(last, at)) != std::string_view::npos;) {
            const size_t begin = strings.rfind('\0', at) + 1;
            at = strings.find('\0', at);
            if (mentions_type(symbols::demangle(strings.substr(begin, at - begin)), type))
                return true;
        }
    }
    return false;
}

}  // namespace

std::string crate_of_type(const std::string& type) {
    return type.substr(0, type.find(':'));
}

soroban::TestContracts match_contracts(const std::vector<fs::path>& built,
                                       const std::set<std::string>& native_types,
                                       symbols::SymbolStore& store) {
    soroban::TestContracts contracts{.stand_in = soroban::uploaded(soroban::accepting_account())};
    const auto add = [&](const fs::path& file) -> const soroban::UploadedCode& {
        const auto module = soroban::load_module(file);
        return contracts.modules.try_emplace(module->hash, soroban::uploaded(*module))
            .first->second;
    };
    for (const fs::path& file : built) {
        const soroban::UploadedCode& module = add(file);
        for (const std::string& type : native_types) {
            // Another module may link the crate, for its types. The crate's own comes first.
            const bool is_own = crate_of_type(type) == file.stem();
            if ((is_own || !contracts.by_type.contains(type)) &&
                is_compiled_into(type, module.code, store)) {
                contracts.by_type[type] = module.hash;
            }
        }
    }
    if (built.empty()) return contracts;
    for (const fs::path& file : symbols::modules_under(built.front().parent_path())) {
        try {
            if (std::ranges::count(built, file) == 0) add(file);
        } catch (const InputError&) {
            continue;  // a canister, say
        }
    }
    return contracts;
}

void match_imports(const Imports& imports, soroban::TestContracts& contracts) {
    for (const auto& [file, built] : imports) {
        if (std::error_code error; !fs::is_regular_file(file, error)) continue;
        const soroban::Hash hash = soroban::sha256(read_file(file, "imported module"));
        if (contracts.modules.contains(hash)) continue;
        soroban::ImportedCode& imported = contracts.imported[hash];
        imported.name = build::module_stem(file);
        if (!built.empty()) imported.rebuilt = soroban::load_module(built)->hash;
    }
}

}  // namespace costprof::suite

#include "diagnose/symbolized_record.hpp"

#include <fmt/format.h>

namespace costprof::diagnose {

SymbolizedRecord::SymbolizedRecord(const record::Record& record,
                                   const std::vector<std::filesystem::path>& debug_builds,
                                   std::vector<std::filesystem::path> source_roots)
    : m_record(record),
      m_matcher(debug_builds),
      m_sources(std::move(source_roots)),
      m_modules(record.codes.size()) {}

bool SymbolizedRecord::is_wasm(record::NodeId id) const {
    return node(id).kind == record::NodeKind::function;
}

bool SymbolizedRecord::is_entry(record::NodeId id) const {
    const record::NodeId parent = node(id).parent;
    return is_wasm(id) && (!is_wasm(parent) || node(parent).contract != node(id).contract);
}

symbols::ModuleSymbols& SymbolizedRecord::contract_symbols(record::ContractId contract) {
    const record::CodeId id = m_record.contracts[contract].code;
    Module& module = m_modules[id];
    if (!module.symbols) {
        const record::Code& code = m_record.codes[id];
        module.name = m_record.contracts[contract].name;
        module.symbols = std::make_unique<symbols::ModuleSymbols>(
            wasm::decode(code.bytes), m_matcher.match(code.bytes, module.name, code.file),
            m_sources);
    }
    return *module.symbols;
}

const symbols::InlineStack& SymbolizedRecord::inline_stack(record::NodeId id,
                                                           record::CodeOffset offset) {
    symbols::ModuleSymbols& module = symbols(id);
    const uint32_t function = node(id).function;
    if (offset == record::no_offset) offset = module.module().functions[function].begin;
    return module.inline_stack(function, offset);
}

std::vector<std::string> SymbolizedRecord::warnings() const {
    std::vector<std::string> warnings;
    for (const auto& [name, module] : m_modules) {
        if (!module) continue;
        const auto& refused = module->match().warnings;
        warnings.insert(warnings.end(), refused.begin(), refused.end());
        if (module->damage()) {
            warnings.push_back(fmt::format(
                "{}: its DWARF is damaged ({}), so source lines are missing; build it again", name,
                *module->damage()));
        }
        if (!module->changed_sources().empty()) {
            warnings.push_back(fmt::format(
                "{}: {} on this machine is not what it was built from, so it is not quoted; build "
                "it again, or give --source-root",
                name, fmt::join(module->changed_sources(), ", ")));
        }
    }
    for (std::string& unused : m_matcher.unused_offers()) warnings.push_back(std::move(unused));
    return warnings;
}

}  // namespace costprof::diagnose

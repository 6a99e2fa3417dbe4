#include "diagnose/symbolized_record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "support/setting.hpp"

namespace costprof::diagnose {

SymbolizedRecord::SymbolizedRecord(const record::Record& record, symbols::SymbolStore& store)
    : m_record(record),
      m_store(store),
      m_offered(store.offered_builds()),
      m_sources(store.source_roots()),
      m_modules(record.codes.size()) {}

bool SymbolizedRecord::is_wasm(record::NodeId id) const {
    return node(id).kind == record::NodeKind::function;
}

bool SymbolizedRecord::is_entry(record::NodeId id) const {
    const record::NodeId parent = node(id).parent;
    return is_wasm(id) && (!is_wasm(parent) || node(parent).contract != node(id).contract);
}

symbols::Symbolizer& SymbolizedRecord::contract_symbols(record::ContractId contract) {
    const record::CodeId id = m_record.contracts[contract].code;
    Module& module = m_modules[id];
    if (!module.symbols) {
        const record::Code& code = m_record.codes[id];
        module.name = m_record.contracts[contract].name;
        module.symbols = std::make_unique<symbols::Symbolizer>(
            m_store.get(code.hash, code.bytes, code.file), m_sources);
    }
    return *module.symbols;
}

symbols::Symbolizer& SymbolizedRecord::symbols(record::NodeId id) {
    if (!node(id).in_twin) return contract_symbols(node(id).contract);
    const record::CodeId code_id = m_record.contracts[node(id).contract].code;
    std::unique_ptr<symbols::Symbolizer>& twin = m_modules[code_id].twin;
    if (!twin) {
        const record::Code& code = m_record.codes[code_id];
        twin = std::make_unique<symbols::Symbolizer>(
            m_store.twin(code.hash, code.bytes, code.file).symbols, m_sources);
    }
    return *twin;
}

const symbols::InlineStack& SymbolizedRecord::inline_stack(record::NodeId id,
                                                           record::CodeOffset offset) {
    symbols::Symbolizer& module = symbols(id);
    const uint32_t function = node(id).function;
    if (offset == record::no_offset) offset = module.module().functions[function].begin;
    return module.inline_stack(function, offset);
}

std::vector<std::string> SymbolizedRecord::warnings() const {
    std::vector<std::string> warnings;
    std::set<size_t> used_offers;
    for (record::CodeId code = 0; code < m_modules.size(); ++code) {
        const auto& [name, module, twin] = m_modules[code];
        if (!module || m_record.codes[code].is_generated) continue;
        const symbols::SearchResult& search = module->search();
        used_offers.insert(search.used_offers.begin(), search.used_offers.end());
        const std::vector<std::string> refused = search.warnings(name);
        warnings.insert(warnings.end(), refused.begin(), refused.end());
        if (module->damage()) {
            warnings.push_back(fmt::format(
                "{}: its DWARF is damaged ({}), so source lines are missing; build it again", name,
                *module->damage()));
        }
        if (twin && twin->damage()) {
            warnings.push_back(fmt::format(
                "{}: its debug twin is damaged ({}), so source lines are missing; build it again",
                name, *twin->damage()));
        }
        std::set<std::string> changed = module->changed_sources();
        if (twin) changed.insert(twin->changed_sources().begin(), twin->changed_sources().end());
        if (!changed.empty()) {
            warnings.push_back(fmt::format(
                "{}: {} on this machine is not what it was built from, so it is not quoted; build "
                "it again, or give {}",
                name, fmt::join(changed, ", "), Setting::source_root));
        }
    }
    for (std::string& unused : m_offered.unused_warnings(used_offers)) {
        warnings.push_back(std::move(unused));
    }
    return warnings;
}

}  // namespace costprof::diagnose

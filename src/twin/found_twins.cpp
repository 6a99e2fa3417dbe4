#include "twin/found_twins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "support/text.hpp"
#include "symbols/motoko.hpp"

namespace costprof::twin {

FoundTwins::FoundTwins(const record::Record& record, symbols::SymbolStore& store)
    : m_record(record) {
    for (record::ContractId id = 0; id < record.contracts.size(); ++id) {
        const record::Contract& contract = record.contracts[id];
        if (contract.code == record::no_code) continue;
        const record::Code& code = record.codes[contract.code];
        // The profile tells a contract that has no lines at all how to get them, and a twin too.
        const auto shipped = store.get(code.hash, code.bytes, code.file);
        if (!shipped->has_dwarf() || symbols::is_motoko(shipped->module())) continue;
        const symbols::Twin& twin = store.twin(code.hash, code.bytes, code.file);
        const bool is_first = m_files.emplace(contract.code, twin.file).second;
        if (twin.symbols) {
            symbols[id] = twin.symbols;
        } else if (twin.refusal.empty()) {
            m_missing.push_back(contract.name);
        } else if (is_first) {
            warn(twin.file, twin.refusal + ". Run `soroban-cost-profiler build` again");
        }
    }
}

void FoundTwins::warn(const std::filesystem::path& file, const std::string& reason) {
    m_warnings.push_back(fmt::format(
        "the debug twin {} is not used, so lines are inferred and no variables are shown: {}",
        file.lexically_normal().string(), reason));
}

void FoundTwins::refuse(record::ContractId contract, const std::string& reason) {
    const record::CodeId code = m_record.contracts[contract].code;
    std::erase_if(symbols,
                  [&](const auto& twin) { return m_record.contracts[twin.first].code == code; });
    warn(m_files.at(code), reason);
}

void FoundTwins::refuse_all(const std::string& reason) {
    while (!symbols.empty()) refuse(symbols.begin()->first, reason);
}

void FoundTwins::report(record::Facts& facts) const {
    facts.warnings.insert(facts.warnings.end(), m_warnings.begin(), m_warnings.end());
    if (m_missing.empty()) return;
    facts.notes.push_back(fmt::format(
        "No debug twin for {}, so lines are inferred and no variables are shown: build with "
        "`soroban-cost-profiler build`, and keep NAME.twin beside NAME.wasm.",
        first_few(m_missing)));
}

std::vector<std::string> FoundTwins::remarks() const {
    record::Facts facts;
    report(facts);
    std::ranges::move(facts.notes, std::back_inserter(facts.warnings));
    return facts.warnings;
}

}  // namespace costprof::twin

#pragma once

// A record together with the symbols of each module that ran in it.

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "record/record.hpp"
#include "symbols/module_symbols.hpp"

namespace costprof::diagnose {

class SymbolizedRecord {
public:
    /// `debug_builds` are offered for modules that have no symbols. The record must outlive this.
    SymbolizedRecord(const record::Record& record,
                     const std::vector<std::filesystem::path>& debug_builds,
                     std::vector<std::filesystem::path> source_roots);

    [[nodiscard]] const record::Record& record() const { return m_record; }
    [[nodiscard]] const record::Node& node(record::NodeId id) const { return m_record.node(id); }
    [[nodiscard]] bool is_wasm(record::NodeId id) const;
    /// Whether it is the first Wasm function of a call to a contract.
    [[nodiscard]] bool is_entry(record::NodeId id) const;

    /// Of a contract that has Wasm; read on first use.
    symbols::ModuleSymbols& contract_symbols(record::ContractId contract);
    /// These two are for a Wasm function's node.
    symbols::ModuleSymbols& symbols(record::NodeId id) {
        return contract_symbols(node(id).contract);
    }
    const symbols::InlineStack& inline_stack(record::NodeId id, record::CodeOffset offset);

    /// What was amiss with the symbols and sources that have been read.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Module {
        std::string name;
        std::unique_ptr<symbols::ModuleSymbols> symbols;
    };

    const record::Record& m_record;
    symbols::Matcher m_matcher;
    symbols::Sources m_sources;
    /// By `CodeId`.
    std::vector<Module> m_modules;
};

}  // namespace costprof::diagnose

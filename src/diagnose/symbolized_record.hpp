#pragma once

// A record together with the symbols of each module that ran in it.

#include <memory>
#include <string>
#include <vector>

#include "record/record.hpp"
#include "symbols/store.hpp"
#include "symbols/symbolizer.hpp"

namespace costprof::diagnose {

/// For one profile, on one thread. Only the store is shared.
class SymbolizedRecord {
public:
    /// Both must outlive this. Throws `InputError` if one of the store's paths is bad.
    SymbolizedRecord(const record::Record& record, symbols::SymbolStore& store);
    SymbolizedRecord(const SymbolizedRecord&) = delete;
    SymbolizedRecord& operator=(const SymbolizedRecord&) = delete;

    [[nodiscard]] const record::Record& record() const { return m_record; }
    [[nodiscard]] const record::Node& node(record::NodeId id) const { return m_record.node(id); }
    [[nodiscard]] bool is_wasm(record::NodeId id) const;
    /// Whether the node is the first Wasm function of a call to a contract.
    [[nodiscard]] bool is_entry(record::NodeId id) const;

    /// The contract must have Wasm. Its symbols are read on first use.
    symbols::Symbolizer& contract_symbols(record::ContractId contract);
    /// These two take the node of a Wasm function.
    symbols::Symbolizer& symbols(record::NodeId id);
    const symbols::InlineStack& inline_stack(record::NodeId id, record::CodeOffset offset);

    /// Problems with the symbols and sources that have been read so far.
    [[nodiscard]] std::vector<std::string> warnings() const;

private:
    struct Module {
        /// Of the first contract that was looked up with this code.
        std::string name;
        std::unique_ptr<symbols::Symbolizer> symbols;
        std::unique_ptr<symbols::Symbolizer> twin;
    };

    const record::Record& m_record;
    symbols::SymbolStore& m_store;
    const symbols::OfferedBuilds& m_offered;
    symbols::Sources m_sources;
    /// By `CodeId`.
    std::vector<Module> m_modules;
};

}  // namespace costprof::diagnose

#pragma once

// Enters the contracts of a run in its record, under the names that frames show.

#include <map>
#include <string>

#include "soroban/host/loaded_module.hpp"
#include "soroban/ledger/ledger.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban::host {

class Directory {
public:
    Directory(const Ledger& ledger, Names names, record::Record& record);

    /// `module` is null for an asset contract.
    record::ContractId contract(const Hash& id, const LoadedModule* module,
                                std::string_view function);

    /// For code that runs under no address: its file's stem, else the start of its hash.
    [[nodiscard]] std::string module_name(const LoadedModule& module) const;

    /// Of the contract that last ran at an address; empty if none did.
    [[nodiscard]] const Spec& spec_at(const std::string& address) const;
    /// The user's names, and those made up since.
    [[nodiscard]] const Names& names() const { return m_names; }

private:
    record::CodeId add_code(const LoadedModule& module, bool runs_added_check);
    const std::string& name_of(const std::string& address, const LoadedModule* module);

    const Ledger& m_ledger;
    Names m_names;
    record::Record& m_record;
    std::map<std::tuple<Hash, Hash, bool>, record::ContractId> m_known;
    /// Null for an asset contract.
    std::map<std::string, std::shared_ptr<const Spec>> m_specs;
};

}  // namespace costprof::soroban::host

#pragma once

// The twins of the contracts that ran, and what to tell the user about those that are not used.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "record/record.hpp"
#include "symbols/store.hpp"

namespace costprof::twin {

using TwinSymbols = std::map<record::ContractId, std::shared_ptr<const symbols::ModuleSymbols>>;

class FoundTwins {
public:
    /// `record` must outlive this.
    FoundTwins(const record::Record& record, symbols::SymbolStore& store);

    /// Stops using the twin of the contract's module. `reason` ends "... is not used: ".
    void refuse(record::ContractId contract, const std::string& reason);
    void refuse_all(const std::string& reason);
    /// Adds a note for the twins that are missing, and a warning for each that was refused.
    void report(record::Facts& facts) const;
    /// The same, as one list.
    [[nodiscard]] std::vector<std::string> remarks() const;

    TwinSymbols symbols;

private:
    void warn(const std::filesystem::path& file, const std::string& reason);

    const record::Record& m_record;
    std::map<record::CodeId, std::filesystem::path> m_files;
    std::vector<std::string> m_missing;
    std::vector<std::string> m_warnings;
};

}  // namespace costprof::twin

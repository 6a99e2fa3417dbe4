#pragma once

// Counts storage accesses by key and by the node that made them.

#include <map>
#include <string>
#include <tuple>

#include "bridge/hosts.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban::host {

class StorageLog {
public:
    /// Past this many, further keys are counted together.
    static constexpr size_t max_accesses = 5'000;

    /// Returns its index in `accesses`.
    size_t add(const hosts::StorageUse& use, record::ContractId contract, record::NodeId node);

    /// In the order of their first use.
    [[nodiscard]] std::vector<record::StorageAccess> accesses(const Names& names) const;

private:
    struct Key {
        std::string area;
        /// XDR if `is_xdr`, else text.
        std::string value;
        bool is_xdr = false;

        auto operator<=>(const Key&) const = default;
    };
    using Access = std::tuple<record::NodeId, record::StorageAccess::Kind, Key>;

    std::map<Access, size_t> m_positions;
    std::vector<record::StorageAccess> m_accesses;
};

}  // namespace costprof::soroban::host

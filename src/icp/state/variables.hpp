#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

namespace costprof::icp {

/// A canister's environment variables.
struct Variables {
    using Table = std::map<std::string, std::string>;

    /// Only these count against the network's limits.
    Table own;
    /// The ids of a plan's canisters, which they all share. One of `own` hides one of these.
    std::shared_ptr<const Table> shared;

    /// Null if there is none.
    [[nodiscard]] const std::string* find(const std::string& name) const;
    /// Sorted by name.
    [[nodiscard]] std::vector<const Table::value_type*> all() const;
};

}  // namespace costprof::icp

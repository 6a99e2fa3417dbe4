#pragma once

// A case is the one unit of work: a transaction, the entries it may touch, the network's settings.

#include <filesystem>
#include <optional>
#include <vector>

#include "soroban/ledger/ledger.hpp"
#include "soroban/ledger/network_config.hpp"

namespace costprof::soroban {

struct Case {
    /// A `TransactionEnvelope` in XDR. Its declared instructions are the CPU limit.
    Bytes transaction;
    Ledger ledger;
    NetworkConfig config;
    Hash prng_seed{};
    /// The memory that the run may use, if not the network's limit.
    std::optional<uint64_t> max_memory;

    [[nodiscard]] uint64_t memory_ceiling() const {
        return max_memory.value_or(config.tx_memory_limit);
    }
};

/// docs/replay.md lists the files.
void save_case(const Case& saved, const std::filesystem::path& folder);
Case load_case(const std::filesystem::path& folder);
/// The files that a case in that folder may have.
std::vector<std::filesystem::path> case_files(const std::filesystem::path& folder);

}  // namespace costprof::soroban

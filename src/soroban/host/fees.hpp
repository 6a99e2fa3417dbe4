#pragma once

// Resource fees, by the host's own fee code.

#include <vector>

#include "bridge/hosts.hpp"
#include "record/facts.hpp"
#include "soroban/ledger/case.hpp"

namespace costprof::soroban::host {

constexpr std::string_view unused_fee_title = "declared but not used";

/// What a transaction declares, and so pays for even if it fails. It has no events.
hosts::Usage declared_usage(const Transaction& transaction);

/// The non-refundable part of a transaction's resource fee.
int64_t declared_fee(const Transaction& transaction, const NetworkConfig& config,
                     uint32_t protocol);

/// Without rent.
int64_t resource_fee(const hosts::Usage& usage, const NetworkConfig& config, uint32_t protocol);

struct FeeParts {
    uint64_t instructions = 0;
    uint64_t read_entries = 0;
    uint64_t read_bytes = 0;
    uint64_t write_entries = 0;
    uint64_t write_bytes = 0;
    uint64_t events = 0;
    uint64_t size = 0;
    uint64_t history = 0;
    uint64_t rent = 0;
    /// For resources that the transaction declared and did not use.
    uint64_t unused = 0;

    [[nodiscard]] std::vector<record::FeePart> titled() const;
};

/// The same, by part. The last two are left 0.
FeeParts fee_parts(const hosts::Usage& usage, const NetworkConfig& config, uint32_t protocol);

}  // namespace costprof::soroban::host

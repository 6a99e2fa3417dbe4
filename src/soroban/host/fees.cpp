#include "soroban/host/fees.hpp"

#include <algorithm>

namespace costprof::soroban::host {
namespace {

struct FeeRate {
    const char* title;
    uint64_t FeeParts::* part;
    int64_t hosts::FeeRates::* rate;
    int64_t NetworkConfig::* setting;
};

constexpr FeeRate fee_rates[] = {
    {"instructions", &FeeParts::instructions, &hosts::FeeRates::instructions,
     &NetworkConfig::fee_rate_per_instructions_increment},
    {"entries read from disk", &FeeParts::read_entries, &hosts::FeeRates::disk_read_entry,
     &NetworkConfig::fee_disk_read_ledger_entry},
    {"bytes read from disk", &FeeParts::read_bytes, &hosts::FeeRates::disk_read_kb,
     &NetworkConfig::fee_disk_read1_kb},
    {"entries written", &FeeParts::write_entries, &hosts::FeeRates::write_entry,
     &NetworkConfig::fee_write_ledger_entry},
    {"bytes written", &FeeParts::write_bytes, &hosts::FeeRates::write_kb,
     &NetworkConfig::fee_write1_kb},
    {"events", &FeeParts::events, &hosts::FeeRates::events_kb,
     &NetworkConfig::fee_contract_events1_kb},
    {"transaction size", &FeeParts::size, &hosts::FeeRates::transaction_kb,
     &NetworkConfig::fee_tx_size1_kb},
    {"history", &FeeParts::history, &hosts::FeeRates::historical_kb,
     &NetworkConfig::fee_historical1_kb},
};

}  // namespace

hosts::Usage declared_usage(const Transaction& transaction) {
    const DeclaredResources& declared = transaction.resources;
    // Live contract data and code are in memory, and cost no disk read.
    const auto classic = [](const std::vector<Bytes>& keys) {
        return static_cast<size_t>(std::ranges::count(keys, KeyKind::classic, key_kind));
    };
    const size_t on_disk =
        classic(declared.read_only) + classic(declared.read_write) + declared.archived.size();
    return {.instructions = declared.instructions,
            .disk_read_entries = static_cast<uint32_t>(on_disk),
            .write_entries = static_cast<uint32_t>(declared.read_write.size()),
            .disk_read_bytes = declared.disk_read_bytes,
            .write_bytes = declared.write_bytes,
            .events_bytes = 0,
            .transaction_bytes = transaction.size_bytes};
}

int64_t declared_fee(const Transaction& transaction, const NetworkConfig& config,
                     uint32_t protocol) {
    return resource_fee(declared_usage(transaction), config, protocol);
}

int64_t resource_fee(const hosts::Usage& usage, const NetworkConfig& config, uint32_t protocol) {
    hosts::FeeRates rates{};
    for (const FeeRate& part : fee_rates) rates.*part.rate = config.*part.setting;
    return hosts::costprof_hosts_resource_fee(protocol, &usage, &rates);
}

std::vector<record::FeePart> FeeParts::titled() const {
    std::vector<record::FeePart> parts;
    for (const FeeRate& rate : fee_rates) {
        const bool of_entries =
            rate.part == &FeeParts::read_entries || rate.part == &FeeParts::read_bytes ||
            rate.part == &FeeParts::write_entries || rate.part == &FeeParts::write_bytes;
        parts.push_back(
            {rate.title, this->*rate.part, of_entries, rate.part == &FeeParts::instructions});
    }
    parts.push_back({.title = "rent", .amount = rent, .of_entries = true});
    if (unused != 0) parts.push_back({std::string(unused_fee_title), unused});
    return parts;
}

FeeParts fee_parts(const hosts::Usage& usage, const NetworkConfig& config, uint32_t protocol) {
    FeeParts parts;
    for (const FeeRate& part : fee_rates) {
        // The fee code gives only sums, so it is asked with one rate at a time.
        hosts::FeeRates rates{};
        rates.*part.rate = config.*part.setting;
        const int64_t amount = hosts::costprof_hosts_resource_fee(protocol, &usage, &rates);
        parts.*part.part = static_cast<uint64_t>(std::max<int64_t>(amount, 0));
    }
    return parts;
}

}  // namespace costprof::soroban::host

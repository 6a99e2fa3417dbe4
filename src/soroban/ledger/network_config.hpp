#pragma once

// A network's cost parameters, limits and fee rates. The defaults are mainnet's, of August 2026.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "soroban/xdr/json.hpp"

namespace costprof::soroban {

/// A charge is `constant + linear * input / 128`.
struct CostRow {
    int64_t constant = 0;
    int64_t linear = 0;

    bool operator==(const CostRow&) const = default;
};

size_t cost_type_count(uint32_t protocol);

/// A row for every cost type of the newest protocol.
std::vector<CostRow> default_cpu_costs();
std::vector<CostRow> default_memory_costs();

constexpr int64_t mainnet_memory_limit = 41'943'040;

/// Members are named as the settings' fields are. Sizes are in bytes and fees in stroops.
struct NetworkConfig {
    /// Rows that the network's settings lack keep their defaults, so that no work is free.
    std::vector<CostRow> cpu_costs = default_cpu_costs();
    std::vector<CostRow> memory_costs = default_memory_costs();

    int64_t tx_max_instructions = 400'000'000;
    /// At most `UINT32_MAX`.
    int64_t tx_memory_limit = mainnet_memory_limit;
    int64_t tx_max_footprint_entries = 400;
    int64_t tx_max_disk_read_entries = 200;
    int64_t tx_max_disk_read_bytes = 200'000;
    int64_t tx_max_write_ledger_entries = 200;
    int64_t tx_max_write_bytes = 132'096;
    int64_t tx_max_contract_events_size_bytes = 16'384;
    int64_t tx_max_size_bytes = 132'096;
    int64_t contract_max_size_bytes = 131'072;
    int64_t contract_data_key_size_bytes = 250;
    int64_t contract_data_entry_size_bytes = 65'536;

    int64_t fee_rate_per_instructions_increment = 7;
    int64_t fee_disk_read_ledger_entry = 1'563;
    int64_t fee_write_ledger_entry = 2'500;
    int64_t fee_disk_read1_kb = 447;
    int64_t fee_write1_kb = 875;
    int64_t fee_historical1_kb = 4'059;
    int64_t fee_contract_events1_kb = 5'000;
    int64_t fee_tx_size1_kb = 406;

    int64_t soroban_state_target_size_bytes = 3'000'000'000;
    int64_t rent_fee1_kb_soroban_state_size_low = -17'000;
    int64_t rent_fee1_kb_soroban_state_size_high = 10'000;
    int64_t soroban_state_rent_fee_growth_factor = 5'000;
    int64_t persistent_rent_rate_denominator = 1'215;
    int64_t temp_rent_rate_denominator = 2'430;
    /// The average size of all live state, which sets the price of rent. Only a live network's
    /// settings have it; 0 if unknown.
    int64_t soroban_state_size_bytes = 0;

    int64_t max_entry_ttl = 3'110'400;
    int64_t min_temporary_ttl = 17'280;
    int64_t min_persistent_ttl = 2'073'600;

    // No run depends on the rest. A settings file needs them to be valid.
    int64_t ledger_max_instructions = 580'000'000;
    int64_t ledger_max_disk_read_entries = 1'000;
    int64_t ledger_max_disk_read_bytes = 400'000;
    int64_t ledger_max_write_ledger_entries = 1'000;
    int64_t ledger_max_write_bytes = 286'720;
    int64_t ledger_max_txs_size_bytes = 266'240;
    int64_t max_entries_to_archive = 1'000;
    int64_t live_soroban_state_size_window_sample_size = 30;
    int64_t live_soroban_state_size_window_sample_period = 64;
    int64_t eviction_scan_size = 500'000;
    int64_t starting_eviction_scan_level = 7;

    bool operator==(const NetworkConfig&) const = default;
};

/// `ContractCostParams` in XDR, with just the rows that the protocol's host knows.
Bytes cost_params_xdr(const std::vector<CostRow>& rows, uint32_t protocol);

/// A short digest of both cost tables.
std::string cost_settings_digest(const NetworkConfig& config);

/// The one setting that the network keeps by itself, and that the Stellar CLI leaves out.
constexpr const char* state_size_setting = "live_soroban_state_size_window";

/// The settings that we read, as XDR-JSON names them.
std::vector<std::string> setting_names();

/// Takes over one `ConfigSettingEntry`.
void apply_setting(NetworkConfig& config, const Json& setting);

/// Reads what `stellar network settings` prints, as JSON or XDR. What it leaves out stays
/// mainnet's.
NetworkConfig load_network_config(const std::filesystem::path& file);

/// The same format, as JSON.
std::string network_config_json(const NetworkConfig& config, uint32_t protocol);

}  // namespace costprof::soroban

#include "soroban/ledger/network_config.hpp"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

struct SettingField {
    std::string_view setting;
    /// Empty if the setting is one number.
    std::string_view field;
    int64_t NetworkConfig::* member;
};

constexpr auto setting_fields = std::to_array<SettingField>({
    {"contract_max_size_bytes", "", &NetworkConfig::contract_max_size_bytes},
    {"contract_compute_v0", "ledger_max_instructions", &NetworkConfig::ledger_max_instructions},
    {"contract_compute_v0", "tx_max_instructions", &NetworkConfig::tx_max_instructions},
    {"contract_compute_v0", "fee_rate_per_instructions_increment",
     &NetworkConfig::fee_rate_per_instructions_increment},
    {"contract_compute_v0", "tx_memory_limit", &NetworkConfig::tx_memory_limit},
    {"contract_ledger_cost_v0", "ledger_max_disk_read_entries",
     &NetworkConfig::ledger_max_disk_read_entries},
    {"contract_ledger_cost_v0", "ledger_max_disk_read_bytes",
     &NetworkConfig::ledger_max_disk_read_bytes},
    {"contract_ledger_cost_v0", "ledger_max_write_ledger_entries",
     &NetworkConfig::ledger_max_write_ledger_entries},
    {"contract_ledger_cost_v0", "ledger_max_write_bytes", &NetworkConfig::ledger_max_write_bytes},
    {"contract_ledger_cost_v0", "tx_max_disk_read_entries",
     &NetworkConfig::tx_max_disk_read_entries},
    {"contract_ledger_cost_v0", "tx_max_disk_read_bytes", &NetworkConfig::tx_max_disk_read_bytes},
    {"contract_ledger_cost_v0", "tx_max_write_ledger_entries",
     &NetworkConfig::tx_max_write_ledger_entries},
    {"contract_ledger_cost_v0", "tx_max_write_bytes", &NetworkConfig::tx_max_write_bytes},
    {"contract_ledger_cost_v0", "fee_disk_read_ledger_entry",
     &NetworkConfig::fee_disk_read_ledger_entry},
    {"contract_ledger_cost_v0", "fee_write_ledger_entry", &NetworkConfig::fee_write_ledger_entry},
    {"contract_ledger_cost_v0", "fee_disk_read1_kb", &NetworkConfig::fee_disk_read1_kb},
    {"contract_ledger_cost_v0", "soroban_state_target_size_bytes",
     &NetworkConfig::soroban_state_target_size_bytes},
    {"contract_ledger_cost_v0", "rent_fee1_kb_soroban_state_size_low",
     &NetworkConfig::rent_fee1_kb_soroban_state_size_low},
    {"contract_ledger_cost_v0", "rent_fee1_kb_soroban_state_size_high",
     &NetworkConfig::rent_fee1_kb_soroban_state_size_high},
    {"contract_ledger_cost_v0", "soroban_state_rent_fee_growth_factor",
     &NetworkConfig::soroban_state_rent_fee_growth_factor},
    {"contract_historical_data_v0", "fee_historical1_kb", &NetworkConfig::fee_historical1_kb},
    {"contract_events_v0", "tx_max_contract_events_size_bytes",
     &NetworkConfig::tx_max_contract_events_size_bytes},
    {"contract_events_v0", "fee_contract_events1_kb", &NetworkConfig::fee_contract_events1_kb},
    {"contract_bandwidth_v0", "ledger_max_txs_size_bytes",
     &NetworkConfig::ledger_max_txs_size_bytes},
    {"contract_bandwidth_v0", "tx_max_size_bytes", &NetworkConfig::tx_max_size_bytes},
    {"contract_bandwidth_v0", "fee_tx_size1_kb", &NetworkConfig::fee_tx_size1_kb},
    {"contract_data_key_size_bytes", "", &NetworkConfig::contract_data_key_size_bytes},
    {"contract_data_entry_size_bytes", "", &NetworkConfig::contract_data_entry_size_bytes},
    {"state_archival", "max_entry_ttl", &NetworkConfig::max_entry_ttl},
    {"state_archival", "min_temporary_ttl", &NetworkConfig::min_temporary_ttl},
    {"state_archival", "min_persistent_ttl", &NetworkConfig::min_persistent_ttl},
    {"state_archival", "persistent_rent_rate_denominator",
     &NetworkConfig::persistent_rent_rate_denominator},
    {"state_archival", "temp_rent_rate_denominator", &NetworkConfig::temp_rent_rate_denominator},
    {"state_archival", "max_entries_to_archive", &NetworkConfig::max_entries_to_archive},
    {"state_archival", "live_soroban_state_size_window_sample_size",
     &NetworkConfig::live_soroban_state_size_window_sample_size},
    {"state_archival", "live_soroban_state_size_window_sample_period",
     &NetworkConfig::live_soroban_state_size_window_sample_period},
    {"state_archival", "eviction_scan_size", &NetworkConfig::eviction_scan_size},
    {"state_archival", "starting_eviction_scan_level",
     &NetworkConfig::starting_eviction_scan_level},
    {"contract_ledger_cost_ext_v0", "tx_max_footprint_entries",
     &NetworkConfig::tx_max_footprint_entries},
    {"contract_ledger_cost_ext_v0", "fee_write1_kb", &NetworkConfig::fee_write1_kb},
});

constexpr const char* cpu_costs_setting = "contract_cost_params_cpu_instructions";
constexpr const char* memory_costs_setting = "contract_cost_params_memory_bytes";

Json cost_rows_json(const std::vector<CostRow>& rows, size_t count) {
    Json table = Json::array();
    for (const CostRow& row : std::span(rows).first(std::min(count, rows.size()))) {
        table.push_back({{"ext", "v0"}, {"const_term", row.constant}, {"linear_term", row.linear}});
    }
    return table;
}

/// Rows beyond ours belong to a protocol that is not linked, and no host would take them.
void apply_cost_rows(std::vector<CostRow>& rows, const Json& table) {
    for (size_t i = 0; i < std::min(rows.size(), table.size()); ++i) {
        rows[i] = {json_int64(table[i]["const_term"]), json_int64(table[i]["linear_term"])};
        if (rows[i].constant < 0 || rows[i].linear < 0) {
            throw InputError("the cost in row {} is negative", i);
        }
    }
}

int64_t average_state_size(const Json& samples) {
    uint64_t sum = 0;
    for (const Json& sample : samples) {
        sum += json_uint64(sample);
    }
    return samples.empty() ? 0 : static_cast<int64_t>(sum / samples.size());
}

void apply_setting_fields(NetworkConfig& config, const std::string& name, const Json& value) {
    for (const SettingField& field : setting_fields) {
        if (field.setting != name) {
            continue;
        }
        const int64_t number = json_int64(field.field.empty() ? value : value.at(field.field));
        if (number < 0 && field.member != &NetworkConfig::rent_fee1_kb_soroban_state_size_low) {
            throw InputError("{} is negative", field.field);
        }
        config.*field.member = number;
    }
}

/// A `ConfigUpgradeSet` as JSON, from any of its three forms.
Json read_upgrade_set(ByteView file) {
    const std::string text = decode_text(file);
    if (trim(text).empty() || trim(text).starts_with('{') || trim(text).starts_with('[')) {
        return parse_json(text, "the file");
    }
    return decode_xdr("ConfigUpgradeSet", from_base64(text).value_or(to_bytes(file)));
}

void apply_upgrade_set(NetworkConfig& config, const Json& set) {
    if (!set.contains("updated_entry") || !set["updated_entry"].is_array()) {
        throw InputError("there is no list named updated_entry");
    }
    const std::vector<std::string> known = setting_names();
    size_t applied = 0;
    for (const Json& setting : set["updated_entry"]) {
        const std::string name = union_arm(setting);
        if (std::ranges::find(known, name) == known.end()) {
            continue;  // consensus, or a newer protocol's
        }
        try {
            apply_setting(config, setting);
        } catch (const InputError& error) {
            throw InputError("{}: {}", name, error.what());
        }
        ++applied;
    }
    if (applied == 0) {
        throw InputError("there is no setting about contracts");
    }
}

}  // namespace

Bytes cost_params_xdr(const std::vector<CostRow>& rows, uint32_t protocol) {
    // Written directly, since every run needs it: a count, then a zero tag and two terms a row.
    const size_t count = std::min(cost_type_count(protocol), rows.size());
    Bytes xdr;
    xdr.reserve(sizeof(uint32_t) + count * (sizeof(uint32_t) + sizeof(CostRow)));
    append_xdr(xdr, static_cast<uint32_t>(count));
    for (const CostRow& row : std::span(rows).first(count)) {
        append_xdr(xdr, uint32_t{0});
        append_xdr(xdr, row.constant);
        append_xdr(xdr, row.linear);
    }
    return xdr;
}

std::string cost_settings_digest(const NetworkConfig& config) {
    constexpr size_t digest_digits = 16;
    Bytes tables = cost_params_xdr(config.cpu_costs, newest_protocol);
    const Bytes memory = cost_params_xdr(config.memory_costs, newest_protocol);
    tables.insert(tables.end(), memory.begin(), memory.end());
    return to_hex(sha256(tables)).substr(0, digest_digits);
}

std::vector<std::string> setting_names() {
    std::vector<std::string> names = {cpu_costs_setting, memory_costs_setting, state_size_setting};
    for (const SettingField& field : setting_fields) {
        if (names.back() != field.setting) {
            names.emplace_back(field.setting);
        }
    }
    return names;
}

void apply_setting(NetworkConfig& config, const Json& setting) {
    const Json checked =
        decode_xdr("ConfigSettingEntry", encode_xdr("ConfigSettingEntry", setting));
    const std::string name = union_arm(checked);
    const Json& value = checked[name];
    if (name == cpu_costs_setting) {
        apply_cost_rows(config.cpu_costs, value);
    } else if (name == memory_costs_setting) {
        apply_cost_rows(config.memory_costs, value);
    } else if (name == state_size_setting) {
        config.soroban_state_size_bytes = average_state_size(value);
    } else {
        apply_setting_fields(config, name, value);
    }
}

NetworkConfig load_network_config(const std::filesystem::path& file) {
    const Bytes content = read_file(file, "network settings");
    NetworkConfig config;
    try {
        apply_upgrade_set(config, read_upgrade_set(content));
    } catch (const InputError& error) {
        throw InputError(
            "cannot read the network settings in {}: {}; make the file with `stellar network "
            "settings`",
            file.string(), error.what());
    }
    return config;
}

std::string network_config_json(const NetworkConfig& config, uint32_t protocol) {
    Json settings = {
        {cpu_costs_setting, cost_rows_json(config.cpu_costs, cost_type_count(protocol))},
        {memory_costs_setting, cost_rows_json(config.memory_costs, cost_type_count(protocol))}};
    for (const SettingField& field : setting_fields) {
        Json& setting = settings[field.setting];
        (field.field.empty() ? setting : setting[field.field]) = config.*field.member;
    }
    if (config.soroban_state_size_bytes != 0) {
        settings[state_size_setting] = Json::array({config.soroban_state_size_bytes});
    }
    Json set;
    for (const auto& setting : settings.items()) {
        set["updated_entry"].push_back({{setting.key(), setting.value()}});
    }
    // The round trip writes each number as the official tools do.
    return decode_xdr("ConfigUpgradeSet", encode_xdr("ConfigUpgradeSet", set)).dump(2) + "\n";
}

}  // namespace costprof::soroban

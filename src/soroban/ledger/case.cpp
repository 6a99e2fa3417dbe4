#include "soroban/ledger/case.hpp"

#include <nlohmann/json.hpp>

#include "soroban/ledger/snapshot.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

namespace fs = std::filesystem;

constexpr const char* case_transaction_file = "transaction.xdr";
constexpr const char* case_snapshot_file = "snapshot.json";
constexpr const char* case_settings_file = "network-config.json";
constexpr const char* case_seed_file = "prng-seed";
/// The settings file holds the run's memory ceiling. This one holds the network's own limit, and is
/// left out if that is mainnet's.
constexpr const char* case_limits_file = "limits.json";
constexpr int case_limits_version = 1;

Bytes load_case_transaction(const fs::path& file) {
    const auto envelope = from_base64(read_text_file(file, "transaction"));
    try {
        if (!envelope) {
            throw InputError("it is not base64");
        }
        read_transaction(*envelope);
    } catch (const InputError& error) {
        throw InputError("cannot read {}: {}; save the case again", file.string(), error.what());
    }
    return *envelope;
}

int64_t load_network_memory_limit(const fs::path& file) {
    const Json limits = parse_json(read_text_file(file, "limits"), file.string());
    return with_context(fmt::format("cannot read {}", file.string()), [&] {
        if (!limits.is_object() || limits.value("version", Json()) != case_limits_version) {
            throw InputError("it is not of version {}; update the profiler, or save the case again",
                             case_limits_version);
        }
        return json_uint32(limits.value("network_memory_limit", Json()));
    });
}

}  // namespace

void save_case(const Case& saved, const fs::path& folder) {
    NetworkConfig as_run = saved.config;
    as_run.tx_memory_limit = static_cast<int64_t>(saved.memory_ceiling());
    FolderContent content{
        {case_transaction_file, to_base64(saved.transaction) + "\n"},
        {case_snapshot_file, snapshot_json(saved.ledger)},
        {case_settings_file, network_config_json(as_run, saved.ledger.info.protocol)},
        {case_seed_file, std::nullopt},
        {case_limits_file, std::nullopt}};
    if (saved.prng_seed != Hash{}) content[case_seed_file] = to_hex(saved.prng_seed) + "\n";
    if (saved.config.tx_memory_limit != mainnet_memory_limit) {
        const Json limits{{"version", case_limits_version},
                          {"network_memory_limit", saved.config.tx_memory_limit}};
        content[case_limits_file] = limits.dump(2) + "\n";
    }
    write_files(folder, content);
}

std::vector<fs::path> case_files(const fs::path& folder) {
    return {folder / case_transaction_file, folder / case_snapshot_file,
            folder / case_settings_file, folder / case_seed_file, folder / case_limits_file};
}

Case load_case(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_regular_file(folder, ignored)) {
        throw InputError("{} is a file, not a saved case; for a transaction, use replay {} {}",
                         folder.string(), Setting::tx, shell_word(folder));
    }
    if (!fs::exists(folder / case_transaction_file, ignored)) {
        throw InputError("{} is not a saved case: there is no {}; make one with {}",
                         folder.string(), (folder / case_transaction_file).string(),
                         Setting::save_case);
    }
    Case loaded{.transaction = load_case_transaction(folder / case_transaction_file),
                .ledger = load_snapshot(folder / case_snapshot_file).ledger,
                .config = load_network_config(folder / case_settings_file)};
    fill_missing_lifetimes(loaded.ledger.info, loaded.config);
    if (const fs::path seed = folder / case_seed_file; fs::exists(seed, ignored)) {
        loaded.prng_seed = parse_hash(read_text_file(seed, "seed"), "the seed in " + seed.string());
    }
    const fs::path limits = folder / case_limits_file;
    loaded.max_memory = std::exchange(
        loaded.config.tx_memory_limit,
        fs::exists(limits, ignored) ? load_network_memory_limit(limits) : mainnet_memory_limit);
    return loaded;
}

}  // namespace costprof::soroban

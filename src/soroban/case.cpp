#include "soroban/case.hpp"

#include <algorithm>

#include "soroban/snapshot.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::soroban {
namespace {

namespace fs = std::filesystem;

constexpr const char* case_transaction_file = "transaction.xdr";
constexpr const char* case_snapshot_file = "snapshot.json";
constexpr const char* case_settings_file = "network-config.json";
constexpr const char* case_seed_file = "prng-seed";

/// The index among the read-write keys, if the transaction asks to restore this slot.
std::optional<uint32_t> restorable_index(const DeclaredResources& resources, size_t slot) {
    const auto found = std::ranges::find_if(resources.archived, [&](uint32_t index) {
        return index + resources.read_only.size() == slot;
    });
    return found == resources.archived.end() ? std::nullopt : std::optional(*found);
}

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

}  // namespace

uint32_t last_modified(const LedgerEntry& entry) {
    uint32_t sequence = 0;
    for (const uint8_t byte : ByteView(*entry.xdr).first(sizeof(sequence))) {
        sequence = sequence << 8U | byte;
    }
    return sequence;
}

bool is_archived(const Bytes& key, const LedgerEntry& entry, uint32_t sequence) {
    return entry.live_until.value_or(UINT32_MAX) < sequence &&
           key_kind(key) != KeyKind::temporary_data;
}

FootprintState footprint_state(const Ledger& ledger, const DeclaredResources& resources) {
    FootprintState state;
    for (const Bytes& key : resources.footprint()) {
        const size_t slot = state.entries.size();
        std::optional<LedgerEntry>& entry = state.entries.emplace_back();
        const auto found = ledger.entries.find(key);
        if (found == ledger.entries.end()) {
            continue;
        }
        if (found->second.live_until.value_or(UINT32_MAX) >= ledger.info.sequence) {
            entry = found->second;
        } else if (key_kind(key) == KeyKind::temporary_data) {
            continue;
        } else if (const auto index = restorable_index(resources, slot)) {
            entry = {found->second.xdr,
                     ledger.info.sequence + ledger.info.min_persistent_entry_ttl - 1};
            state.restored.push_back(*index);
        } else {
            state.archived.push_back(key);
        }
    }
    return state;
}

void save_case(const Case& saved, const fs::path& folder) {
    // Whatever can be refused is made first, so that no case is left half old and half new.
    const std::string snapshot = snapshot_json(saved.ledger);
    const std::string settings = network_config_json(saved.config, saved.ledger.info.protocol);
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw InputError("cannot save the case in {}: {}; name another folder", folder.string(),
                         error.message());
    }
    write_file(folder / case_transaction_file, to_base64(saved.transaction) + "\n");
    write_file(folder / case_snapshot_file, snapshot);
    write_file(folder / case_settings_file, settings);
    if (saved.prng_seed == Hash{}) {
        fs::remove(folder / case_seed_file, error);
    } else {
        write_file(folder / case_seed_file, to_hex(saved.prng_seed) + "\n");
    }
}

Case load_case(const fs::path& folder) {
    std::error_code ignored;
    if (fs::is_regular_file(folder, ignored)) {
        throw InputError("{} is a file, not a saved case; for a transaction, use replay --tx {}",
                         folder.string(), folder.string());
    }
    if (!fs::exists(folder / case_transaction_file, ignored)) {
        throw InputError("{} is not a saved case: there is no {}; make one with --save-case",
                         folder.string(), (folder / case_transaction_file).string());
    }
    Case loaded{.transaction = load_case_transaction(folder / case_transaction_file),
                .ledger = load_snapshot(folder / case_snapshot_file).ledger,
                .config = load_network_config(folder / case_settings_file)};
    fill_missing_lifetimes(loaded.ledger.info, loaded.config);
    if (const fs::path seed = folder / case_seed_file; fs::exists(seed, ignored)) {
        loaded.prng_seed = parse_hash(read_text_file(seed, "seed"), "the seed in " + seed.string());
    }
    return loaded;
}

}  // namespace costprof::soroban

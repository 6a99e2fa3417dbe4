#include "soroban/ledger/state.hpp"

#include <algorithm>

#include "soroban/ledger/snapshot.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

uint64_t within_32_bits(uint64_t limit, Setting setting) {
    if (limit > UINT32_MAX) {
        throw InputError("{} is {}, and Soroban counts it in 32 bits; give at most {}", setting,
                         with_commas(limit), with_commas(UINT32_MAX));
    }
    return limit;
}

uint32_t chosen_protocol(uint32_t chosen, uint32_t modules_need) {
    if (chosen < oldest_protocol || chosen > newest_protocol) {
        throw InputError("protocol {} is not linked; give {} {} to {}", chosen, Setting::protocol,
                         oldest_protocol, newest_protocol);
    }
    if (chosen < modules_need) {
        throw InputError(
            "a module needs protocol {}, and {} is {}; raise it, or build the module "
            "with an older SDK",
            modules_need, Setting::protocol, chosen);
    }
    return chosen;
}

/// A ledger that has no protocol yet has 0.
std::optional<std::string> settle_protocol(uint32_t& protocol, uint32_t modules_need) {
    const uint32_t own = protocol;
    if (own > newest_protocol) {
        throw InputError(
            "the state is of protocol {}, and the newest one linked is {}; update the profiler, "
            "or give {} {} to run on that one",
            own, newest_protocol, Setting::protocol, newest_protocol);
    }
    const bool is_linked = own >= oldest_protocol;
    protocol = std::max(is_linked ? own : default_protocol, modules_need);
    if (own == 0 || own == protocol) {
        return std::nullopt;
    }
    return fmt::format(
        "the state is of protocol {}, {}; it runs on protocol {}, whose costs differ", own,
        is_linked ? "older than a module needs" : "which is not linked", protocol);
}

}  // namespace

std::optional<LedgerEntry> LedgerState::find(const Bytes& key, const chain::Session& caller) const {
    if (const auto found = ledger.entries.find(key); found != ledger.entries.end()) {
        // An entry without content was removed, and must not come back from the source.
        return found->second.xdr ? std::optional(found->second) : std::nullopt;
    }
    if (saved && saved->contains(key)) return saved->at(key);
    return source ? source(key, caller) : std::nullopt;
}

LedgerEntries LedgerState::entries(ByteView key_prefix) const {
    LedgerEntries found;
    for (const LedgerEntries* layer : {&ledger.entries, saved.get()}) {
        if (layer == nullptr) continue;
        for (auto at = layer->lower_bound(to_bytes(key_prefix));
             at != layer->end() && as_text(at->first).starts_with(as_text(key_prefix)); ++at) {
            found.insert(found.end(), *at);
        }
    }
    std::erase_if(found, [](const auto& entry) { return !entry.second.xdr; });
    return found;
}

void LedgerState::start_from(Ledger snapshot) {
    ledger = {.info = snapshot.info};
    for (auto next = snapshot.entries.begin(); next != snapshot.entries.end();) {
        const auto entry = next++;
        if (is_instance_key(entry->first) || key_kind(entry->first) == KeyKind::code)
            ledger.entries.insert(snapshot.entries.extract(entry));
    }
    saved = std::make_shared<const LedgerEntries>(std::move(snapshot.entries));
}

void LedgerState::apply(const std::vector<LedgerChange>& changes) {
    for (const LedgerChange& change : changes) {
        if (!is_nonce(change.key)) {
            ledger.entries[change.key] = change.entry.value_or(LedgerEntry{});
        }
    }
}

LedgerState fresh_state() {
    constexpr uint32_t mainnet_base_reserve = 5'000'000;
    LedgerState state;
    state.ledger.info = {.sequence = default_ledger_sequence,
                         .timestamp = default_ledger_time,
                         .network_id = sha256(as_bytes(default_network_passphrase)),
                         .base_reserve = mainnet_base_reserve};
    return state;
}

std::optional<std::string> apply_options(LedgerState& state, const scenario::Options& options,
                                         uint32_t modules_need) {
    const scenario::SorobanOptions& own = options.soroban;
    LedgerInfo& info = state.ledger.info;
    if (!own.network_config.empty()) {
        state.config = load_network_config(own.network_config);
        state.max_memory.reset();
    }
    if (options.max_memory) {
        state.max_memory = within_32_bits(*options.max_memory, Setting::max_memory);
    }
    if (own.network_passphrase) {
        info.network_id = sha256(as_bytes(*own.network_passphrase));
    }
    if (own.prng_seed) {
        state.prng_seed = parse_hash(*own.prng_seed, placeholder(Setting::prng_seed));
    }
    info.timestamp = options.ledger_time.value_or(info.timestamp);
    info.sequence = own.ledger_sequence.value_or(info.sequence);
    fill_missing_lifetimes(info, state.config);
    if (own.ledger_sequence && info.sequence > UINT32_MAX - info.max_entry_ttl) {
        throw InputError("{} leaves no room for an entry's lifetime; give at most {}",
                         Setting::ledger_sequence, with_commas(UINT32_MAX - info.max_entry_ttl));
    }
    if (own.protocol) {
        info.protocol = chosen_protocol(*own.protocol, modules_need);
        return std::nullopt;
    }
    return settle_protocol(info.protocol, modules_need);
}

uint64_t instruction_ceiling(const scenario::Options& options) {
    return within_32_bits(options.max_instructions.value_or(default_max_instructions),
                          Setting::max_instructions);
}

}  // namespace costprof::soroban

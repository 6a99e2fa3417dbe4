#include "soroban/simulate/simulation.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "bridge/simulation.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/slices.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/keys.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// As many keys as one request takes.
constexpr size_t most_guesses = 200;

/// A copy of the entry whose key is most like this one, such as another holder's balance.
std::optional<LedgerEntry> guessed_entry(const Ledger& known, const Bytes& key) {
    const KeyParts parts = read_key(key);
    if (parts.kind == KeyKind::classic || parts.kind == KeyKind::code) return std::nullopt;
    const LedgerEntry* likest = nullptr;
    auto shared = static_cast<ptrdiff_t>(data_key_prefix(parts.owner).size());
    for (const auto& [other, entry] : known.entries) {
        const ptrdiff_t length = std::ranges::mismatch(key, other).in1 - key.begin();
        if (length <= shared || other.size() != key.size() || other.back() != key.back()) continue;
        shared = length;
        likest = &entry;
    }
    if (likest == nullptr) return std::nullopt;
    Json copy = decode_xdr("LedgerEntry", *likest->xdr);
    copy["data"]["contract_data"]["key"] = decode_xdr("LedgerKey", key)["contract_data"]["key"];
    return make_entry(encode_xdr("LedgerEntry", copy), likest->live_until);
}

/// The context of the simulation's callbacks.
struct SimulationContext {
    const SimulationRequest& request;
    Ledger& touched;
    const LedgerState& state;
    /// If set, entries that would take a request are guessed, and their keys are added here.
    std::vector<Bytes>* guessed = nullptr;
    Simulation result;

    std::optional<LedgerEntry> from_state(const Bytes& key) {
        if (request.has_own_nonces && is_nonce(key)) return std::nullopt;
        if (guessed == nullptr || state.ledger.entries.contains(key) ||
            state.remote->is_fetched(key))
            return state.find(key);
        guessed->push_back(key);
        return guessed_entry(touched, key);
    }

    simulation::Entry find(const Bytes& key) {
        auto known = touched.entries.find(key);
        if (known == touched.entries.end()) {
            auto fetched = from_state(key);
            if (!fetched) return {};
            known = touched.entries.emplace(key, std::move(*fetched)).first;
        }
        const LedgerEntry& entry = known->second;
        return {host::slice(*entry.xdr), entry.live_until.has_value(),
                entry.live_until.value_or(0)};
    }

    void take(simulation::Finding finding, ByteView value) {
        switch (finding) {
            case simulation::Finding::read_only_key:
                result.resources.read_only.push_back(to_bytes(value));
                break;
            case simulation::Finding::read_write_key:
                result.resources.read_write.push_back(to_bytes(value));
                break;
            case simulation::Finding::authorisation:
                result.auth.push_back(to_bytes(value));
                break;
            case simulation::Finding::refusal:
                throw InputError("the host cannot run this call on this state: {}",
                                 printable(as_text(value)));
        }
    }

    static bool look_up(void* context, simulation::Xdr key, simulation::Entry* entry) {
        auto& self = *static_cast<SimulationContext*>(context);
        if (self.guessed != nullptr && self.guessed->size() == most_guesses) return false;
        return host::HostScope::guarded([&] { *entry = self.find(to_bytes(host::view(key))); });
    }

    static void found(void* context, simulation::Finding finding, shim::Slice<uint8_t> value) {
        auto& self = *static_cast<SimulationContext*>(context);
        host::HostScope::guarded([&] { self.take(finding, host::view(value)); });
    }
};

/// Archived entries are restored by the transaction that touches them, which must write them.
void declare_restorations(DeclaredResources& resources, const Ledger& ledger) {
    const auto needs_restoring = [&](const Bytes& key) {
        const auto found = ledger.entries.find(key);
        return found != ledger.entries.end() &&
               is_archived(key, found->second, ledger.info.sequence);
    };
    std::ranges::copy_if(resources.read_only, std::back_inserter(resources.read_write),
                         needs_restoring);
    std::erase_if(resources.read_only, needs_restoring);
    for (uint32_t index = 0; index < resources.read_write.size(); ++index) {
        if (needs_restoring(resources.read_write[index])) resources.archived.push_back(index);
    }
}

Simulation simulate_once(const SimulationRequest& request, Ledger& touched,
                         const LedgerState& state, std::vector<Bytes>* guessed) {
    using host::slice;
    std::vector<simulation::Xdr> auth;
    if (request.enforced_auth) {
        std::ranges::transform(*request.enforced_auth, std::back_inserter(auth), slice<Bytes>);
    }
    const Bytes cpu_costs = cost_params_xdr(state.config.cpu_costs, newest_protocol);
    const Bytes memory_costs = cost_params_xdr(state.config.memory_costs, newest_protocol);
    const LedgerInfo& info = touched.info;
    SimulationContext context{request, touched, state, guessed};
    const simulation::Request converted{
        .source_account = slice(request.source_account),
        .host_function = slice(request.host_function),
        .enforces_auth = request.enforced_auth.has_value(),
        .auth = slice(auth),
        .cpu_costs = slice(cpu_costs),
        .memory_costs = slice(memory_costs),
        .cpu_limit = request.limits.cpu,
        .memory_limit = request.limits.memory,
        .timestamp = info.timestamp,
        .sequence = info.sequence,
        .base_reserve = info.base_reserve,
        .min_persistent_entry_ttl = info.min_persistent_entry_ttl,
        .min_temp_entry_ttl = info.min_temp_entry_ttl,
        .max_entry_ttl = info.max_entry_ttl,
        .network_id = slice(info.network_id),
        .prng_seed = slice(state.prng_seed),
        .context = &context,
        .look_up = SimulationContext::look_up,
        .found = SimulationContext::found,
    };
    simulation::Summary summary{};
    host::HostScope::enter(state.session.stop, {},
                           [&] { summary = simulation::costprof_simulate(&converted); });

    Simulation& result = context.result;
    result.error = host::error_of(summary.ending);
    result.resources.instructions = summary.instructions;
    result.resources.disk_read_bytes = summary.disk_read_bytes;
    result.resources.write_bytes = summary.write_bytes;
    declare_restorations(result.resources, touched);
    return std::move(result);
}

}  // namespace

Simulation simulate(const SimulationRequest& request, Ledger& touched, const LedgerState& state) {
    // A run on guesses only shows which keys to fetch together. The last run has none.
    while (state.remote && !state.session.stopped()) {
        Ledger scratch = touched;
        std::vector<Bytes> guessed;
        try {
            Simulation found = simulate_once(request, scratch, state, &guessed);
            if (guessed.empty()) {
                touched = std::move(scratch);
                return found;
            }
        } catch (const InputError&) {
            if (guessed.empty()) throw;
        }
        state.remote->fetch(guessed, state.session);
    }
    return simulate_once(request, touched, state, nullptr);
}

}  // namespace costprof::soroban

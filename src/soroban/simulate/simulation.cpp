#include "soroban/simulate/simulation.hpp"

#include <algorithm>

#include "bridge/simulation.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/slices.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The context of the simulation's callbacks.
struct SimulationContext {
    Ledger& touched;
    const LedgerState& state;
    Simulation result;

    simulation::Entry find(const Bytes& key) {
        auto known = touched.entries.find(key);
        if (known == touched.entries.end()) {
            auto fetched = state.find(key);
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

}  // namespace

Simulation simulate(const SimulationRequest& request, Ledger& touched, const LedgerState& state) {
    using host::slice;
    std::vector<simulation::Xdr> auth;
    if (request.enforced_auth) {
        std::ranges::transform(*request.enforced_auth, std::back_inserter(auth), slice<Bytes>);
    }
    const Bytes cpu_costs = cost_params_xdr(state.config.cpu_costs, newest_protocol);
    const Bytes memory_costs = cost_params_xdr(state.config.memory_costs, newest_protocol);
    const LedgerInfo& info = touched.info;
    SimulationContext context{touched, state};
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
    host::HostScope::enter(state.session.stop, nullptr,
                           [&] { summary = simulation::costprof_simulate(&converted); });

    Simulation& result = context.result;
    result.error = host::error_of(summary.ending);
    result.resources.instructions = summary.instructions;
    result.resources.disk_read_bytes = summary.disk_read_bytes;
    result.resources.write_bytes = summary.write_bytes;
    declare_restorations(result.resources, touched);
    return std::move(result);
}

}  // namespace costprof::soroban

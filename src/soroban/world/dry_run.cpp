#include "soroban/world/dry_run.hpp"

#include <algorithm>
#include <costprof_dry_run.hpp>
#include <exception>

#include "soroban/run.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

dry::Slice lend(ByteView bytes) {
    return {bytes.data(), bytes.size()};
}

/// The state behind the library's callbacks. No exception may pass through them.
struct DryRunContext {
    Ledger& ledger;
    const EntrySource& missing;
    DryRun result;
    std::exception_ptr thrown;

    dry::Entry find(const Bytes& key) {
        auto found = ledger.entries.find(key);
        if (found == ledger.entries.end()) {
            auto fetched = missing ? missing(key) : std::nullopt;
            if (!fetched) {
                return {};
            }
            found = ledger.entries.insert_or_assign(key, std::move(*fetched)).first;
        }
        const LedgerEntry& entry = found->second;
        return {lend(*entry.xdr), entry.live_until.has_value(), entry.live_until.value_or(0)};
    }

    void take(dry::Finding finding, ByteView value) {
        switch (finding) {
            case dry::Finding::read_only_key:
                result.resources.read_only.push_back(to_bytes(value));
                break;
            case dry::Finding::read_write_key:
                result.resources.read_write.push_back(to_bytes(value));
                break;
            case dry::Finding::authorisation:
                result.auth.push_back(to_bytes(value));
                break;
            case dry::Finding::error:
                result.error = as_text(value);
                break;
            case dry::Finding::breakdown:
                throw InputError("the host cannot run this call on this state: {}",
                                 printable(as_text(value)));
        }
    }

    template <typename Work>
    static bool guarded(void* context, Work work) noexcept {
        auto& self = *static_cast<DryRunContext*>(context);
        try {
            if (!self.thrown) {
                work(self);
            }
        } catch (...) {
            self.thrown = std::current_exception();
        }
        return !self.thrown;
    }

    static bool look_up(void* context, dry::Slice key, dry::Entry* entry) noexcept {
        return guarded(context, [&](DryRunContext& self) {
            *entry = self.find(to_bytes({key.data, key.size}));
        });
    }

    static void found(void* context, dry::Finding finding, dry::Slice value) noexcept {
        guarded(context,
                [&](DryRunContext& self) { self.take(finding, {value.data, value.size}); });
    }
};

/// Archived entries are restored by the transaction that touches them, which must write them.
void declare_restorations(DeclaredResources& resources, const Ledger& ledger) {
    const auto is_archived = [&](const Bytes& key) {
        const auto found = ledger.entries.find(key);
        return found != ledger.entries.end() && key_kind(key) != KeyKind::temporary_data &&
               found->second.live_until.value_or(UINT32_MAX) < ledger.info.sequence;
    };
    std::ranges::copy_if(resources.read_only, std::back_inserter(resources.read_write),
                         is_archived);
    std::erase_if(resources.read_only, is_archived);
    for (uint32_t index = 0; index < resources.read_write.size(); ++index) {
        if (is_archived(resources.read_write[index])) {
            resources.archived.push_back(index);
        }
    }
}

}  // namespace

DryRun dry_run(const DryRunRequest& request, Ledger& ledger, const NetworkConfig& config,
               const EntrySource& missing) {
    std::vector<dry::Slice> auth;
    if (request.enforced_auth) {
        std::ranges::transform(*request.enforced_auth, std::back_inserter(auth), lend);
    }
    const Bytes cpu_costs = cost_params_xdr(config.cpu_costs, newest_protocol);
    const Bytes memory_costs = cost_params_xdr(config.memory_costs, newest_protocol);
    DryRunContext context{ledger, missing};
    const dry::Request lent{
        .source_account = lend(request.source_account),
        .host_function = lend(request.host_function),
        .enforces_auth = request.enforced_auth.has_value(),
        .auth = auth.data(),
        .auth_count = auth.size(),
        .cpu_costs = lend(cpu_costs),
        .memory_costs = lend(memory_costs),
        .cpu_limit = request.limits.cpu,
        .memory_limit = request.limits.memory,
        .timestamp = ledger.info.timestamp,
        .sequence = ledger.info.sequence,
        .base_reserve = ledger.info.base_reserve,
        .min_persistent_entry_ttl = ledger.info.min_persistent_entry_ttl,
        .min_temp_entry_ttl = ledger.info.min_temp_entry_ttl,
        .max_entry_ttl = ledger.info.max_entry_ttl,
        .network_id = lend(ledger.info.network_id),
        .prng_seed = lend(request.prng_seed),
        .context = &context,
        .look_up = DryRunContext::look_up,
        .found = DryRunContext::found,
    };
    dry::Usage usage;
    dry::costprof_dry_run(&lent, &usage);
    if (context.thrown) {
        std::rethrow_exception(context.thrown);
    }

    DeclaredResources& resources = context.result.resources;
    resources.instructions = static_cast<uint32_t>(usage.instructions);
    resources.disk_read_bytes = usage.disk_read_bytes;
    resources.write_bytes = usage.write_bytes;
    declare_restorations(resources, ledger);
    return std::move(context.result);
}

}  // namespace costprof::soroban

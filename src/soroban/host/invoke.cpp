#include "soroban/host/invoke.hpp"

#include <algorithm>

#include "soroban/host/host_scope.hpp"
#include "soroban/host/slices.hpp"
#include "support/error.hpp"

namespace costprof::soroban::host {
namespace {

std::vector<hosts::Slot> footprint_slots(const ParsedCase& parsed) {
    std::vector<hosts::Slot> slots;
    slots.reserve(parsed.keys.size());
    for (size_t i = 0; i < parsed.keys.size(); ++i) {
        hosts::Slot& slot = slots.emplace_back(hosts::Slot{.key = slice(parsed.keys[i])});
        if (const auto& entry = parsed.state.entries[i]) {
            slot.entry = slice(*entry->xdr);
            slot.live_until = entry->live_until.value_or(0);
            slot.has_lifetime = entry->live_until.has_value();
        }
    }
    for (const uint32_t index : parsed.state.restored) {
        slots[parsed.transaction.resources.read_only.size() + index].restored = true;
    }
    return slots;
}

hosts::LedgerInfo host_ledger_info(const LedgerInfo& info) {
    hosts::LedgerInfo converted{.protocol = info.protocol,
                                .sequence = info.sequence,
                                .timestamp = info.timestamp,
                                .base_reserve = info.base_reserve,
                                .min_persistent_entry_ttl = info.min_persistent_entry_ttl,
                                .min_temp_entry_ttl = info.min_temp_entry_ttl,
                                .max_entry_ttl = info.max_entry_ttl};
    std::ranges::copy(info.network_id, converted.network_id);
    return converted;
}

hosts::RentRates rent_rates(const NetworkConfig& config) {
    return {.state_size = config.soroban_state_size_bytes,
            .target_state_size = config.soroban_state_target_size_bytes,
            .low_per_kb = config.rent_fee1_kb_soroban_state_size_low,
            .high_per_kb = config.rent_fee1_kb_soroban_state_size_high,
            .growth_factor = config.soroban_state_rent_fee_growth_factor,
            .write_entry = config.fee_write_ledger_entry,
            .write_kb = config.fee_write1_kb,
            .persistent_denominator = config.persistent_rent_rate_denominator,
            .temporary_denominator = config.temp_rent_rate_denominator};
}

/// The host reports on every key of the footprint; nothing if this one is as it was.
std::optional<LedgerChange> actual_change(const Ledger& ledger, const hosts::Change& reported) {
    Bytes key = to_bytes(view(reported.key));
    const auto found = ledger.entries.find(key);
    const LedgerEntry* before = found == ledger.entries.end() ? nullptr : &found->second;
    if (reported.read_only) {
        if (!before || reported.new_live_until <= reported.old_live_until) return std::nullopt;
        return LedgerChange{std::move(key), LedgerEntry{before->xdr, reported.new_live_until}};
    }
    if (reported.entry.size == 0) {
        return before ? std::optional(LedgerChange{std::move(key), std::nullopt}) : std::nullopt;
    }
    LedgerEntry after = make_entry(to_bytes(view(reported.entry)));
    if (key_kind(key) != KeyKind::classic) after.live_until = reported.new_live_until;
    if (before && *before->xdr == *after.xdr && before->live_until == after.live_until) {
        return std::nullopt;
    }
    return LedgerChange{std::move(key), std::move(after)};
}

Verdict host_verdict(const Outcome& outcome, const record::Cost& limits) {
    if (!outcome.error) return Verdict::success;
    const bool over = outcome.totals.cpu > limits.cpu || outcome.totals.memory > limits.memory;
    return over ? Verdict::resource_limit_exceeded : Verdict::trapped;
}

Invoked copy_reply(const ParsedCase& parsed, const hosts::Reply& reply) {
    const Ledger& ledger = parsed.run.ledger;
    if (reply.refusal.size > 0) {
        throw InputError("cannot run the case on protocol {}: {}", ledger.info.protocol,
                         view(reply.refusal));
    }
    Invoked invoked{.marks = {reply.marks.begin(), reply.marks.end()},
                    .rent_fee = reply.rent_fee,
                    .rent_per_kb = reply.rent_per_kb};
    Outcome& outcome = invoked.outcome;
    outcome.totals = {reply.totals.cpu, reply.totals.peak_memory};
    outcome.error = error_of(reply.ending);
    outcome.verdict = host_verdict(outcome, parsed.limits());
    if (!outcome.error) outcome.result = to_bytes(view(reply.result));
    for (const hosts::Xdr event : reply.events) outcome.events.push_back(to_bytes(view(event)));
    for (const hosts::Diagnostic& diagnostic : reply.diagnostics) {
        outcome.diagnostics.push_back(to_bytes(view(diagnostic.xdr)));
        invoked.diagnostic_kinds.push_back(diagnostic.kind);
    }
    for (const hosts::Change& reported : reply.changes) {
        if (reported.entry.size > 0) invoked.written_sizes.push_back(reported.entry.size);
        if (reported.rent.fee != 0)
            invoked.rents.emplace(to_bytes(view(reported.key)), reported.rent);
        if (auto change = actual_change(ledger, reported)) {
            outcome.changes.push_back(std::move(*change));
        }
    }
    return invoked;
}

/// The context of the hosts' `done` callback.
struct ReplyReceiver {
    const ParsedCase& parsed;
    Invoked invoked;

    static void receive(void* context, const hosts::Reply* reply) {
        auto& self = *static_cast<ReplyReceiver*>(context);
        HostScope::guarded([&] { self.invoked = copy_reply(self.parsed, *reply); });
    }
};

}  // namespace

ParsedCase::ParsedCase(const Case& whole)
    : run(whole),
      transaction(read_transaction(whole.transaction)),
      keys(transaction.resources.footprint()),
      state(footprint_state(whole.ledger, transaction.resources)) {
    key_parts.reserve(keys.size());
    for (const Bytes& key : keys) key_parts.push_back(read_key(key));
}

bool ParsedCase::is_restored(size_t slot) const {
    return is_writable(slot) &&
           std::ranges::count(state.restored, slot - transaction.resources.read_only.size()) != 0;
}

record::Cost ParsedCase::limits() const {
    return {transaction.resources.instructions, run.memory_ceiling()};
}

Invoked invoke(const ParsedCase& parsed, const StopToken& stop, const hosts::Observer* observer,
               EngineHooks hooks) {
    if (!parsed.state.archived.empty()) {
        return {.outcome = {.verdict = Verdict::entry_archived}};
    }
    const Case& run = parsed.run;
    const Transaction& transaction = parsed.transaction;
    const Bytes cpu_costs = cost_params_xdr(run.config.cpu_costs, run.ledger.info.protocol);
    const Bytes memory_costs = cost_params_xdr(run.config.memory_costs, run.ledger.info.protocol);
    const Bytes resources = transaction.resources.xdr();
    const std::vector<hosts::Slot> slots = footprint_slots(parsed);
    std::vector<hosts::Xdr> auth(transaction.auth.size());
    std::ranges::transform(transaction.auth, auth.begin(), slice<Bytes>);

    hosts::Request request{.ledger = host_ledger_info(run.ledger.info),
                           .cpu_limit = parsed.limits().cpu,
                           .memory_limit = parsed.limits().memory,
                           .cpu_costs = slice(cpu_costs),
                           .memory_costs = slice(memory_costs),
                           .host_function = slice(transaction.host_function),
                           .resources = slice(resources),
                           .source_account = slice(transaction.source_account),
                           .auth = slice(auth),
                           .slots = slice(slots),
                           .restored = slice(parsed.state.restored),
                           .rent = rent_rates(run.config)};
    std::ranges::copy(run.prng_seed, request.prng_seed);

    ReplyReceiver receiver{parsed};
    HostScope::enter(stop, hooks, [&] {
        hosts::costprof_hosts_invoke(&request, observer, &receiver, ReplyReceiver::receive);
    });
    return std::move(receiver.invoked);
}

}  // namespace costprof::soroban::host

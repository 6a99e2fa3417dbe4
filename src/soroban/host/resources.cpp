#include "soroban/host/resources.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

/// The largest of each kind, in bytes.
struct Largest {
    uint64_t code = 0;
    uint64_t data = 0;
    uint64_t key = 0;
};

Largest largest_entries(const ParsedCase& parsed, const Outcome& outcome) {
    Largest largest;
    const auto measure = [&](const Bytes& key, const std::optional<LedgerEntry>& entry) {
        const KeyKind kind = key_kind(key);
        if (kind == KeyKind::code) {
            if (entry)
                largest.code = std::max<uint64_t>(largest.code, entry_code(*entry->xdr).size());
        } else if (kind != KeyKind::classic) {
            largest.key = std::max<uint64_t>(largest.key, key.size());
            if (entry) largest.data = std::max<uint64_t>(largest.data, entry->xdr->size());
        }
    };
    for (size_t i = 0; i < parsed.keys.size(); ++i) {
        measure(parsed.keys[i], parsed.state.entries[i]);
    }
    for (const LedgerChange& change : outcome.changes) measure(change.key, change.entry);
    return largest;
}

uint32_t disk_read_bytes(const ParsedCase& parsed) {
    size_t bytes = 0;
    for (size_t slot = 0; slot < parsed.keys.size(); ++slot) {
        const auto& entry = parsed.state.entries[slot];
        if (entry && parsed.is_on_disk(slot)) bytes += entry->xdr->size();
    }
    return static_cast<uint32_t>(bytes);
}

hosts::Usage actual_usage(const ParsedCase& parsed, const Invoked& invoked) {
    const Outcome& outcome = invoked.outcome;
    size_t written = 0;
    for (const size_t size : invoked.written_sizes) written += size;
    size_t emitted = outcome.result ? outcome.result->size() : 0;
    for (const Bytes& event : outcome.events) emitted += event.size();

    hosts::Usage usage = declared_usage(parsed.transaction);
    usage.instructions = static_cast<uint32_t>(std::min<uint64_t>(outcome.totals.cpu, UINT32_MAX));
    usage.disk_read_bytes = disk_read_bytes(parsed);
    usage.write_bytes = static_cast<uint32_t>(written);
    usage.events_bytes = static_cast<uint32_t>(emitted);
    return usage;
}

/// What `soroban-simulation` declares by default.
uint64_t padded_instructions(uint64_t used) {
    return std::max(used + 50'000, used + used / 25);
}

std::vector<record::Resource> resource_table(const ParsedCase& parsed, const record::Cost& totals,
                                             const hosts::Usage& used, const Largest& largest) {
    const NetworkConfig& config = parsed.run.config;
    const auto row = [](const char* key, const char* title, uint64_t amount, int64_t limit) {
        return record::Resource{key, title, amount, static_cast<uint64_t>(limit)};
    };
    std::vector<record::Resource> table = {
        row("cpu", "instructions", totals.cpu, config.tx_max_instructions),
        row("memory", "memory bytes", totals.memory, config.tx_memory_limit),
        row("footprint_entries", "footprint entries", parsed.keys.size(),
            config.tx_max_footprint_entries),
        row("disk_read_entries", "entries read from disk", used.disk_read_entries,
            config.tx_max_disk_read_entries),
        row("disk_read_bytes", "bytes read from disk", used.disk_read_bytes,
            config.tx_max_disk_read_bytes),
        row("write_entries", "entries written", used.write_entries,
            config.tx_max_write_ledger_entries),
        row("write_bytes", "bytes written", used.write_bytes, config.tx_max_write_bytes),
        row("events_bytes", "bytes of events and result", used.events_bytes,
            config.tx_max_contract_events_size_bytes),
        row("transaction_bytes", "transaction bytes", used.transaction_bytes,
            config.tx_max_size_bytes),
        row("code_bytes", "bytes of the largest code", largest.code,
            config.contract_max_size_bytes),
        row("entry_bytes", "bytes of the largest data entry", largest.data,
            config.contract_data_entry_size_bytes),
        row("key_bytes", "bytes of the largest key", largest.key,
            config.contract_data_key_size_bytes),
    };
    table.front().padded = padded_instructions(totals.cpu);
    return table;
}

/// Collects what went over, each with its figures.
class Excesses {
public:
    void check(std::string_view what, uint64_t needed, int64_t allowed, std::string_view by) {
        const auto most = static_cast<uint64_t>(std::max<int64_t>(allowed, 0));
        if (needed <= most) return;
        m_lines.push_back(fmt::format("{}: needs {}, but {} {}, which is {} too few", what,
                                      with_commas(needed), by, with_commas(most),
                                      with_commas(needed - most)));
    }

    /// Returns whether anything went over, and if so records it in the outcome.
    bool reject(Outcome& outcome, Verdict verdict, const char* code) const {
        if (m_lines.empty()) return false;
        outcome.verdict = verdict;
        outcome.rejection = record::Failure{.kind = record::FailureKind::host_error,
                                            .name = code,
                                            .error = code,
                                            .message = m_lines.front(),
                                            .details = {m_lines.begin() + 1, m_lines.end()}};
        return true;
    }

private:
    std::vector<std::string> m_lines;
};

/// In a validator's order: what it reads, before the host; then what a success writes and owes.
void judge(const ParsedCase& parsed, Invoked& invoked, const hosts::Usage& used,
           const Largest& largest) {
    constexpr std::string_view by_transaction = "the transaction declares";
    constexpr std::string_view by_network = "the network allows";
    const NetworkConfig& config = parsed.run.config;
    const DeclaredResources& declared = parsed.transaction.resources;
    Outcome& outcome = invoked.outcome;

    Excesses sizes;
    sizes.check("bytes read from disk", used.disk_read_bytes, declared.disk_read_bytes,
                by_transaction);
    sizes.check("bytes written", used.write_bytes, declared.write_bytes, by_transaction);
    sizes.check("bytes of code", largest.code, config.contract_max_size_bytes, by_network);
    sizes.check("bytes of one entry", largest.data, config.contract_data_entry_size_bytes,
                by_network);
    sizes.check("bytes of events and result", used.events_bytes,
                config.tx_max_contract_events_size_bytes, by_network);
    if (sizes.reject(outcome, Verdict::resource_limit_exceeded, "ResourceLimitExceeded")) return;
    if (outcome.error) return;

    const uint32_t protocol = parsed.run.ledger.info.protocol;
    hosts::Usage with_events = declared_usage(parsed.transaction);
    with_events.events_bytes = used.events_bytes;
    const int64_t fixed = declared_fee(parsed.transaction, config, protocol);
    const int64_t events = resource_fee(with_events, config, protocol) - fixed;
    Excesses fee;
    fee.check("stroops for rent and events", events + invoked.rent_fee,
              declared.resource_fee - fixed, "the resource fee leaves");
    fee.reject(outcome, Verdict::insufficient_refundable_fee, "InsufficientRefundableFee");
}

/// What the network charges: all that was declared, and rent and events if the call is applied.
FeeParts charged_fee(const ParsedCase& parsed, const Invoked& invoked, hosts::Usage used) {
    const NetworkConfig& config = parsed.run.config;
    const uint32_t protocol = parsed.run.ledger.info.protocol;
    hosts::Usage declared = declared_usage(parsed.transaction);
    const bool is_applied = invoked.outcome.verdict == Verdict::success;
    used.instructions = std::min(used.instructions, declared.instructions);
    used.disk_read_bytes = std::min(used.disk_read_bytes, declared.disk_read_bytes);
    used.write_bytes = std::min(used.write_bytes, declared.write_bytes);
    declared.events_bytes = used.events_bytes = is_applied ? used.events_bytes : 0;
    FeeParts fee = fee_parts(used, config, protocol);
    fee.rent = is_applied ? invoked.rent_fee : 0;
    fee.unused = resource_fee(declared, config, protocol) - resource_fee(used, config, protocol);
    return fee;
}

}  // namespace

FeeParts assess_resources(const ParsedCase& parsed, Invoked& invoked, bool pays_as_declared,
                          record::Facts& facts) {
    const NetworkConfig& config = parsed.run.config;
    const hosts::Usage used = actual_usage(parsed, invoked);
    const Largest largest = largest_entries(parsed, invoked.outcome);
    facts.resources = resource_table(parsed, invoked.outcome.totals, used, largest);
    if (invoked.outcome.verdict != Verdict::entry_archived) judge(parsed, invoked, used, largest);

    FeeParts fee = fee_parts(used, config, parsed.run.ledger.info.protocol);
    fee.rent = invoked.rent_fee;
    if (pays_as_declared) fee = charged_fee(parsed, invoked, used);
    facts.fee_unit = "stroops";
    facts.fee = fee.titled();
    if (fee.rent != 0) {
        facts.rent_rate = {static_cast<uint64_t>(invoked.rent_per_kb),
                           static_cast<uint64_t>(config.persistent_rent_rate_denominator),
                           static_cast<uint64_t>(config.temp_rent_rate_denominator),
                           static_cast<uint64_t>(config.soroban_state_size_bytes)};
    }
    return fee;
}

}  // namespace costprof::soroban::host

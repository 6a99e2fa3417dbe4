#include "soroban/rpc/receipt.hpp"

#include <charconv>
#include <ranges>

#include "soroban/rpc/recorded_failure.hpp"
#include "soroban/spec/show.hpp"

namespace costprof::soroban {
namespace {

/// Only the first change of an entry counts: a later one describes what the transaction left.
void note_entry_before(Receipt& receipt, const EntryChange& change) {
    const bool is_new = change.kind == EntryChange::Kind::created;
    if (!change.entry.empty()) {
        receipt.entries_before.emplace(
            entry_key(change.entry),
            is_new ? nullptr : std::make_shared<const Bytes>(change.entry));
    } else if (!is_new) {
        receipt.lifetimes_before.emplace(
            change.key_hash, change.kind == EntryChange::Kind::restored ? 0 : change.live_until);
    }
}

void add_core_metric(Receipt& receipt, const Value& name, const Value& value) {
    const bool is_cpu = name.is_symbol("cpu_insn");
    if (value.kind != Value::Kind::number || !(is_cpu || name.is_symbol("mem_byte"))) return;
    record::Cost metrics = receipt.metrics.value_or(record::Cost{});
    std::from_chars(value.text.data(), value.text.data() + value.text.size(),
                    is_cpu ? metrics.cpu : metrics.memory);
    receipt.metrics = metrics;
}

void add_diagnostic(Receipt& receipt, const Event& event) {
    if (!event.is_diagnostic || event.topics.size() != 2) return;
    if (event.has_topic("core_metrics")) {
        add_core_metric(receipt, event.topics[1], event.data);
    } else if (const auto failure = event.error_after("host_fn_failed")) {
        receipt.error = failure;
    } else if (const auto error = event.error_after("error")) {
        if (event.contract.empty()) {
            receipt.message = diagnostic_message(event.data);
        } else if (!receipt.first_error) {
            receipt.first_error = {event.contract, *error};
        }
    }
}

}  // namespace

void add_metadata(Receipt& receipt, const Metadata& metadata) {
    receipt.has_old_metadata = metadata.is_version_3;
    for (const auto* changes : {&metadata.during, &metadata.after}) {
        for (const EntryChange& change : *changes) {
            if (change.kind != EntryChange::Kind::updated) note_entry_before(receipt, change);
        }
    }
    // The sequence number and one-time signers change before the operation runs.
    for (const EntryChange& change : metadata.before | std::views::reverse) {
        if (change.kind == EntryChange::Kind::updated) note_entry_before(receipt, change);
    }
    if (receipt.succeeded() && !metadata.returned.empty()) {
        receipt.returned = show_value(metadata.returned);
    }
}

void add_diagnostics(Receipt& receipt, const std::vector<Bytes>& events) {
    for (const Bytes& event : events) add_diagnostic(receipt, read_event(event));
    if (!receipt.succeeded()) receipt.failure = recorded_failure(events);
    receipt.has_diagnostics = receipt.metrics || receipt.error;
    if (receipt.metrics == record::Cost{}) receipt.metrics.reset();
}

}  // namespace costprof::soroban

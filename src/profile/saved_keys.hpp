#pragma once

// The keys of a saved profile, listed once for the writer and the reader.
//
// `key(name, member)` is always written and must be there. `key.sparse(name, member)` is left out
// when it is zero or empty. `key.added(name, member)` is always written, and may be missing. A key
// added to version 1 must be of the last two kinds, so that older files open.

#include <concepts>
#include <type_traits>

#include "profile/names.hpp"
#include "profile/profile.hpp"

namespace costprof::profile::saved {

/// Matches `Plain`, which the reader fills, and `const Plain`, which the writer reads.
template <typename T, typename Plain>
concept Is = std::same_as<std::remove_const_t<T>, Plain>;

void keys(auto& key, Is<Cost> auto& cost) {
    key("cpu", cost.cpu);
    key("memory", cost.memory);
}

void keys(auto& key, Is<record::Resource> auto& resource) {
    key("key", resource.key);
    key("title", resource.title);
    key("used", resource.used);
    key("limit", resource.limit);
    key("padded", resource.padded);
}

void keys(auto& key, Is<record::FeePart> auto& part) {
    key("title", part.title);
    key("amount", part.amount);
    key.sparse("of_entries", part.of_entries);
}

void keys(auto& key, Is<record::RentRate> auto& rate) {
    key("per_kb", rate.per_kb);
    key("persistent_ledgers", rate.persistent_ledgers);
    key("temporary_ledgers", rate.temporary_ledgers);
    key("state_bytes", rate.state_bytes);
}

void line_keys(auto& key, Is<SourceLine> auto& line) {
    key.place(line.at);
    key.sparse("uncertain", line.uncertain);
}

void keys(auto& key, Is<record::ValueChange> auto& value) {
    key.sparse("key", value.key);
    key.sparse("before", value.before);
    key.sparse("after", value.after);
}

void keys(auto& key, Is<AtLine<record::Entry>> auto& entry) {
    key("contract", entry.contract);
    key("key", entry.key);
    key("change", entry.change);
    key("bytes", entry.bytes);
    key("fee", entry.fee);
    line_keys(key, entry.line);
    key("bytes_before", entry.bytes_before);
    key("ttl_before", entry.ttl_before);
    key("ttl", entry.ttl);
    key("rent", entry.rent);
    key.sparse("rent_bytes", entry.rent_bytes);
    key.sparse("values", entry.values);
}

void keys(auto& key, Is<AtLine<record::CallTreeRow>> auto& row) {
    key("kind", row.kind);
    key("depth", row.depth);
    key("contract", row.contract);
    key.sparse("function", row.function);
    key("arguments", row.arguments);
    key.sparse("result", row.result);
    key.sparse("failed", row.failed);
    key.sparse("cpu", row.cpu);
    line_keys(key, row.line);
}

void keys(auto& key, Is<AtLine<record::Refusal>> auto& refusal) {
    key("kind", refusal.kind);
    key("message", refusal.message);
    line_keys(key, refusal.line);
}

void keys(auto& key, Is<AtLine<record::AuthorisedCall>> auto& call) {
    key("depth", call.depth);
    key("contract", call.contract);
    key("function", call.function);
    key("arguments", call.arguments);
    key("used", call.used);
    line_keys(key, call.line);
}

void keys(auto& key, Is<record::Authorisation<AtLine<record::AuthorisedCall>>> auto& given) {
    key("signer", given.signer);
    key("kind", given.kind);
    key("cpu", given.cpu);
    key("calls", given.calls);
}

void keys(auto& key, Is<Savings> auto& saves) {
    key("cpu", saves.cpu);
    key("memory", saves.memory);
    key("fee", saves.fee);
}

void keys(auto& key, Is<Advice> auto& advice) {
    key("kind", advice.kind);
    key("message", advice.message);
    key("saves", advice.saves);
    key("measured", advice.measured);
    line_keys(key, advice.line);
}

void keys(auto& key, Is<record::FoundCost> auto& found) {
    key("used", found.used);
    key("limits", found.limits);
    key("finished", found.finished);
    key("error", found.error);
}

void keys(auto& key, Is<record::Emitted> auto& emitted) {
    key("kind", emitted.kind);
    key("contract", emitted.contract);
    key("text", emitted.text);
    key("rolled_back", emitted.rolled_back);
}

void keys(auto& key, Is<record::NetworkOutcome> auto& network) {
    key("hash", network.hash);
    key("ledger", network.ledger);
    key("outcome", network.outcome);
    key("reproduced", network.reproduced);
    key("metrics", network.metrics);
    key.sparse("failure", network.failure);
}

void keys(auto& key, Is<record::ReplicaView> auto& replica) {
    key("log", replica.log);
    key("reject", replica.reject);
    key("estimated_page_charges", replica.estimated_page_charges);
}

void keys(auto& key, Is<ContractInfo> auto& contract) {
    key("name", contract.name);
    key("address", contract.address);
    key("code_hash", contract.code_hash);
    key("symbols", contract.symbols);
    key("symbols_from", contract.symbols_from);
}

void keys(auto& key, Is<SourceFile> auto& file) {
    key("path", file.path);
    key("contract", file.contract);
    key("text", file.text);
}

void keys(auto& key, Is<Frame> auto& frame) {
    key("kind", frame.kind);
    key("contract", frame.contract);
    key("function", frame.function);
    key.place(frame.declared);
    key.sparse("uncertain", frame.uncertain);
    key.sparse("part", frame.is_part);
    key.sparse("library", frame.is_library);
}

void keys(auto& key, Is<Stack> auto& stack) {
    key("parent", stack.parent);
    key("frame", stack.frame);
    key.bare_place(stack.at);
    key.sparse("cpu", stack.self.cpu);
    key.sparse("memory", stack.self.memory);
    key.sparse("fee", stack.fee);
    key.sparse("host_calls", stack.host_calls);
    key.sparse("unexecuted", stack.unexecuted);
    key.sparse("executions", stack.executions);
    key.sparse("calls", stack.calls);
    key.sparse("by_cost_type", stack.by_cost_type);
    key.sparse("uncertain", stack.uncertain);
}

void keys(auto& key, Is<record::Variable> auto& variable) {
    key("name", variable.name);
    key("type", variable.type);
    key("value", variable.value);
}

void keys(auto& key, Is<BacktraceFrame> auto& frame) {
    key("contract", frame.contract);
    key("function", frame.function);
    key.place(frame.at);
    key("column", frame.column);
    key("kind", frame.kind);
    key("offset", frame.offset);
    key("library", frame.library);
    key("repeats", frame.repeats);
    key.sparse("uncertain", frame.uncertain);
    key.sparse("variables", frame.variables);
}

void keys(auto& key, Is<Runaway> auto& runaway) {
    key("recursion", runaway.recursion);
    key("contract", runaway.contract);
    key("function", runaway.function);
    key.place(runaway.at);
    key("iterations", runaway.iterations);
    key("cost", runaway.cost);
}

/// Leaves out the backtrace: for the call's own failure, that is saved next to `outcome`, not in
/// it.
void outcome_keys(auto& key, Is<Failure> auto& failure) {
    key("label", failure.label);
    key("error", failure.error);
    key("message", failure.message);
    key("details", failure.details);
    key("doubt", failure.doubt);
    key("limit", failure.limit);
    key("culprit", failure.culprit);
    key("candidates", failure.candidates);
    key("runaway", failure.runaway);
    key("stack", failure.stack);
    key("times", failure.times);
}

void keys(auto& key, Is<Failure> auto& failure) {
    outcome_keys(key, failure);
    key("backtrace", failure.backtrace);
}

void keys(auto& key, Is<StorageAccess> auto& access) {
    key("kind", access.kind);
    key("contract", access.contract);
    key("key", access.key);
    key.place(access.at);
    key("times", access.times);
    key.sparse("uncertain", access.uncertain);
}

void keys(auto& key, Is<TraceEvent> auto& event) {
    key("kind", event.kind);
    key("contract", event.contract);
    key("function", event.function);
    key("text", event.text);
    key("site_contract", event.site_contract);
    key("offset", event.offset);
    key.place(event.at);
    key("cost_so_far", event.cost_so_far);
    key.sparse("uncertain", event.uncertain);
}

/// The keys before the outcome.
void heading_keys(auto& key, Is<Profile> auto& profile) {
    key("platform", profile.facts.platform);
    key("name", profile.name);
    key("call", profile.facts.call);
    key("totals", profile.totals);
}

/// The keys after the backtrace, with short values first.
void body_keys(auto& key, Is<Profile> auto& profile) {
    auto& facts = profile.facts;
    key("limits", facts.limits);
    key("default_ceiling", facts.default_ceiling);
    key("schedule", facts.schedule);
    key("cost_settings", facts.cost_settings);
    key("resources", facts.resources);
    key("fee_unit", facts.fee_unit);
    key("fee", facts.fee);
    key.sparse("rent_rate", facts.rent_rate);
    key.added("entries", profile.entries);
    key.added("advice", profile.advice);
    key.added("call_tree", profile.call_tree);
    key.sparse("call_tree_dropped", profile.call_tree_dropped);
    key.added("refusals", profile.refusals);
    key.added("authorisations", profile.authorisations);
    key.sparse("made_up", facts.made_up);
    key("found_cost", facts.found_cost);
    key.sparse("under_network_limit", facts.under_network_limit);
    key("network", facts.network);
    key("replica", facts.replica);
    key("notes", facts.notes);
    key("warnings", facts.warnings);
    key("emitted", facts.emitted);
    key("emitted_dropped", facts.emitted_dropped);
    key("caught", profile.caught);
    key("contracts", profile.contracts);
    key("storage", profile.storage);
    key("trace", profile.trace);
    key("trace_dropped", profile.trace_dropped);
    key("frames", profile.frames);
    key("stacks", profile.stacks);
    key("files", profile.files);
}

// The saved names of each enumeration, indexed by value.

inline std::vector<std::string_view> words(Platform /*tag*/) {
    return {platform_name(Platform::soroban), platform_name(Platform::icp)};
}

inline std::vector<std::string_view> words(record::Emitted::Kind /*tag*/) {
    return {"event", "log"};
}

inline std::vector<std::string_view> words(record::Entry::Change /*tag*/) {
    return {change_names.begin(), change_names.end()};
}

inline std::vector<std::string_view> words(record::CallTreeRow::Kind /*tag*/) {
    return {"call", "event"};
}

inline std::vector<std::string_view> words(record::SignerKind /*tag*/) {
    return {"source", "account", "custom_account", "invoker"};
}

inline std::vector<std::string_view> words(FrameKind /*tag*/) {
    return {kind_names.begin(), kind_names.end()};
}

}  // namespace costprof::profile::saved

// Entries that are larger, are written more often, or live longer than the call needs.

#include "soroban/xdr/entries.hpp"

#include <fmt/core.h>

#include <set>

#include "advice/finders.hpp"
#include "soroban/host/val.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/keys.hpp"
#include "support/text.hpp"

namespace costprof::advice {
namespace {

using Access = record::StorageAccess;
using Change = record::Entry::Change;

constexpr uint32_t ledgers_a_day = 17'280;
/// In bytes. A contract's settings take less, and belong in its instance.
constexpr uint64_t large_instance = 4'096;

bool is_access_to(const record::Record& record, const Access& access, const record::Entry& entry) {
    const bool is_in_instance = entry.key == "instance" && access.key.starts_with("instance ") &&
                                access.kind != Access::Kind::extend;
    return (is_in_instance || access.key == entry.key) &&
           record.contracts[access.contract].name == entry.contract;
}

bool is_users_entry(const Adviser& adviser, const record::Entry& entry) {
    const auto& contracts = adviser.record().contracts;
    const auto owner = std::ranges::find(contracts, entry.contract, &record::Contract::name);
    return owner != contracts.end() &&
           adviser.is_users(static_cast<record::ContractId>(owner - contracts.begin()));
}

std::string entry_title(const record::Entry& entry) {
    const bool is_data = entry.key != "code" && entry.key != "instance";
    return is_data ? fmt::format("`{}`", entry.key)
                   : fmt::format("the {} of {}", entry.key, entry.contract);
}

void advise_on_instance(Adviser& adviser, const record::Entry& entry, const Bytes& key) {
    const record::Record& record = adviser.record();
    std::set<std::string> used;
    std::optional<record::NodeId> first_use;
    for (const Access& access : record.storage) {
        if (!is_access_to(record, access, entry)) continue;
        used.insert(access.key);
        if (!first_use) first_use = access.node;
    }
    soroban::Case lighter = adviser.call().made();
    soroban::LedgerEntry& instance = lighter.ledger.entries.at(key);
    std::vector<Bytes> unused;
    std::pair<uint64_t, std::string> largest;
    for (const auto& [stored, value] : soroban::instance_storage(*instance.xdr)) {
        std::string text = soroban::show_value(stored, adviser.call().names());
        if (used.contains("instance " + text)) continue;
        unused.push_back(stored);
        largest = std::max(largest, {value.size(), std::move(text)});
    }
    instance = soroban::make_entry(soroban::without_instance_keys(*instance.xdr, unused),
                                   instance.live_until);
    const uint64_t dropped = entry.bytes_before - instance.xdr->size();
    if (dropped < large_instance) return;
    Trial trial;
    adviser.offer(
        "large-instance",
        fmt::format("Every call of {} loads its whole instance of {} bytes, and this one has no "
                    "use for {} of them. Move {} to persistent storage.\n"
                    "A persistent entry is loaded only when it is read, and needs its own "
                    "extensions.",
                    entry.contract, with_commas(entry.bytes_before), with_commas(dropped),
                    unused.size() == 1
                        ? fmt::format("the key `{}`", largest.second)
                        : fmt::format("keys that few calls need, such as `{}`,", largest.second)),
        adviser.measure(trial, &lighter, Keeps::all_but_instances),
        first_use ? adviser.line_of(*first_use) : profile::SourceLine{});
}

struct Rewrite {
    size_t slot = 0;
    std::vector<size_t> writes;
    uint64_t promise = 0;
};

/// Empty if a key is written twice, as a lock is: its value then did change, for a while.
std::vector<size_t> only_writes_of(const record::Record& record, const record::Entry& entry) {
    std::vector<size_t> writes;
    std::set<std::string_view> keys;
    for (size_t call = 0; call < record.host_calls.size(); ++call) {
        const auto index = record.host_calls[call].access;
        const Access* access = index ? &record.storage.at(*index) : nullptr;
        if (access == nullptr || access->kind == Access::Kind::read ||
            access->kind == Access::Kind::extend || !is_access_to(record, *access, entry))
            continue;
        if (access->kind == Access::Kind::remove || !keys.insert(access->key).second) return {};
        writes.push_back(call);
    }
    return writes;
}

soroban::Case with_read_only(soroban::Case run, size_t slot) {
    soroban::Transaction transaction = soroban::read_transaction(run.transaction);
    soroban::DeclaredResources& resources = transaction.resources;
    const size_t index = slot - resources.read_only.size();
    resources.read_only.push_back(resources.read_write.at(index));
    std::erase(resources.read_write, resources.read_only.back());
    for (uint32_t& archived : resources.archived) archived -= archived > index ? 1 : 0;
    run.transaction = soroban::rewrite_transaction(run.transaction, transaction.auth, resources);
    return run;
}

/// A value that names its own last ledger, as an allowance does, needs that lifetime.
bool states_its_lifetime(const record::Entry& entry, uint32_t sequence) {
    const uint64_t last = uint64_t{sequence} + entry.ttl.value_or(0);
    return std::ranges::any_of(entry.values, [&](const record::ValueChange& value) {
        return value.after.find(std::to_string(last)) != std::string::npos ||
               value.after.find(std::to_string(last - 1)) != std::string::npos;
    });
}

/// A new persistent entry gets 120 days on mainnet, so up to that is no choice of the contract's.
bool lives_too_long(const record::Entry& entry) {
    const uint32_t most_days = entry.key.starts_with("temporary") ? 60 : 125;
    return entry.rent != 0 && entry.ttl > entry.ttl_before && entry.ttl > most_days * ledgers_a_day;
}

struct LongLifetime {
    profile::SourceLine line;
    std::set<record::NodeId> nodes;
    std::vector<std::string> titles;
    uint32_t ttl = 0;
    uint64_t promise = 0;
};

std::vector<LongLifetime> long_lifetimes(const Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::map<std::pair<profile::Location, record::NodeId>, LongLifetime> by_line;
    for (const auto& [entry, node, extender] : record.entries) {
        const record::Node& call = record.node(extender);
        if (!call.name.starts_with("extend_") || !adviser.is_users(call.contract) ||
            !lives_too_long(entry) ||
            states_its_lifetime(entry, adviser.call().made().ledger.info.sequence))
            continue;
        const profile::SourceLine line = adviser.line_of(extender);
        LongLifetime& found = by_line[{line.at, line.at.line == 0 ? extender : record::root_node}];
        found.line = line;
        found.nodes.insert(extender);
        found.titles.push_back(entry_title(entry));
        found.ttl = std::max(found.ttl, entry.ttl.value_or(0));
        found.promise += entry.rent;
    }
    std::vector<LongLifetime> candidates;
    candidates.reserve(by_line.size());
    for (auto& [place, found] : by_line) candidates.push_back(std::move(found));
    return candidates;
}

}  // namespace

void advise_on_instances(Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::vector<Bytes> keys;
    for (size_t slot = 0; slot < record.entries.size(); ++slot) {
        const record::Entry& entry = record.entries[slot].fact;
        if (entry.key != "instance" || entry.bytes_before < large_instance ||
            !is_users_entry(adviser, entry))
            continue;
        if (keys.empty())
            keys =
                soroban::read_transaction(adviser.call().made().transaction).resources.footprint();
        advise_on_instance(adviser, entry, keys.at(slot));
    }
}

void advise_on_rewrites(Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::vector<Rewrite> candidates;
    for (size_t slot = 0; slot < record.entries.size(); ++slot) {
        const record::Entry& entry = record.entries[slot].fact;
        const uint64_t for_write = entry.fee - entry.rent;
        if (entry.change != Change::updated || !entry.values.empty() ||
            !adviser.is_notable({.fee = for_write}) || !is_users_entry(adviser, entry))
            continue;
        if (auto writes = only_writes_of(record, entry); !writes.empty())
            candidates.push_back({slot, std::move(writes), for_write});
    }
    keep_most_promising(candidates);
    for (const Rewrite& rewrite : candidates) {
        Trial trial;
        for (const size_t call : rewrite.writes)
            trial.edits[call] = Trial::Constant{soroban::host::val::void_value};
        const soroban::Case read_only = with_read_only(adviser.call().made(), rewrite.slot);
        const record::Entry& entry = record.entries[rewrite.slot].fact;
        adviser.offer("unchanged-write",
                      fmt::format("{} writes {} back unchanged. Skip the write when the value is "
                                  "the same.\n"
                                  "The risk: a transaction that was simulated without the write "
                                  "fails if it needs one after all.",
                                  entry.contract, entry_title(entry)),
                      adviser.measure(trial, &read_only),
                      adviser.line_of(record.host_calls[rewrite.writes.front()].node));
    }
}

void advise_on_lifetimes(Adviser& adviser) {
    constexpr uint32_t advised_days = 30;
    const record::Record& record = adviser.record();
    std::vector<LongLifetime> candidates = long_lifetimes(adviser);
    keep_most_promising(candidates);
    for (const LongLifetime& found : candidates) {
        Trial trial;
        for (size_t call = 0; call < record.host_calls.size(); ++call) {
            if (found.nodes.contains(record.host_calls[call].node))
                trial.edits[call] = Trial::Capped{advised_days * ledgers_a_day};
        }
        adviser.offer(
            "long-lifetime",
            fmt::format(
                "This call pays rent for {} days ahead, for {}. Unless that is needed, "
                "extend to {} days ({} ledgers).\n"
                "What stays in use pays the rest later. A persistent entry that expires "
                "can be restored; a temporary one is lost.",
                found.ttl / ledgers_a_day,
                found.titles.size() == 2 ? join(found.titles, " and ") : first_few(found.titles, 1),
                advised_days, with_commas(uint64_t{advised_days} * ledgers_a_day)),
            adviser.measure(trial, nullptr, Keeps::all_but_lifetimes), found.line);
    }
}

}  // namespace costprof::advice

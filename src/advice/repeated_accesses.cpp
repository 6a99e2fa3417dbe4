// A key that one invocation reads again, or writes in a loop.

#include <fmt/core.h>

#include "advice/finders.hpp"
#include "soroban/host/val.hpp"
#include "support/text.hpp"

namespace costprof::advice {
namespace {

namespace val = soroban::host::val;

constexpr uint64_t least_writes_in_loop = 3;

/// What keeping one key's value in a variable would spare.
struct SparedAccesses {
    record::ContractId contract = record::no_contract;
    std::string key;
    Trial trial;
    /// Their CPU.
    uint64_t promise = 0;
    /// By node: how many of its calls are spared.
    std::map<record::NodeId, uint64_t> reads;
    std::map<record::NodeId, uint64_t> writes;
};

/// The numbers of one invocation's host calls on one key.
using KeyCalls = std::vector<size_t>;

const std::string& function_of(const record::Record& record, size_t call) {
    return record.node(record.host_calls[call].node).name;
}

/// The last write, if one place makes several and nothing removes the key.
std::optional<size_t> end_of_write_loop(const record::Record& record, const KeyCalls& calls) {
    std::map<record::NodeId, uint64_t> writes;
    size_t last = 0;
    bool has_loop = false;
    for (const size_t call : calls) {
        if (function_of(record, call) == "del_contract_data") return std::nullopt;
        if (function_of(record, call) != "put_contract_data") continue;
        has_loop = ++writes[record.host_calls[call].node] >= least_writes_in_loop || has_loop;
        last = call;
    }
    return has_loop ? std::optional(last) : std::nullopt;
}

void spare_accesses(const Adviser& adviser, const KeyCalls& calls, SparedAccesses& spared) {
    const record::Record& record = adviser.record();
    const std::optional<size_t> last_write = end_of_write_loop(record, calls);
    // The call whose value the contract could have kept.
    std::optional<size_t> known;
    bool is_write_pending = false;
    for (const size_t call : calls) {
        const std::string& function = function_of(record, call);
        const record::HostCall& made = record.host_calls[call];
        std::optional<Trial::Edit> edit;
        if (function == "put_contract_data") {
            known = call;
            is_write_pending = last_write && call < *last_write;
            if (is_write_pending) {
                edit = Trial::Constant{val::void_value};
                ++spared.writes[made.node];
            }
        } else if (function == "del_contract_data") {
            known.reset();
        } else if (function == "has_contract_data") {
            if (known) edit = Trial::Constant{val::true_value};
        } else if (function != "get_contract_data") {
            if (is_write_pending) edit = Trial::Constant{val::void_value};
        } else if (known) {
            edit = Trial::SameAs{*known};
            ++spared.reads[made.node];
        } else {
            known = call;
        }
        if (!edit) continue;
        spared.trial.edits.emplace(call, *edit);
        spared.promise += adviser.cpu_of(made);
    }
}

std::vector<SparedAccesses> spared_by_key(const Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::map<std::pair<record::ContractId, std::string_view>, std::map<uint32_t, KeyCalls>> by_key;
    for (size_t call = 0; call < record.host_calls.size(); ++call) {
        const record::HostCall& made = record.host_calls[call];
        if (!made.access) continue;
        const record::StorageAccess& access = record.storage.at(*made.access);
        if (adviser.is_users(access.contract) && !access.key.ends_with("(other keys)"))
            by_key[{access.contract, access.key}][made.invocation].push_back(call);
    }
    std::vector<SparedAccesses> candidates;
    for (const auto& [key, invocations] : by_key) {
        SparedAccesses spared{key.first, std::string(key.second)};
        for (const auto& [invocation, calls] : invocations) spare_accesses(adviser, calls, spared);
        if (!(spared.reads.empty() && spared.writes.empty()) &&
            adviser.is_notable({.cpu = spared.promise})) {
            candidates.push_back(std::move(spared));
        }
    }
    return candidates;
}

}  // namespace

void advise_on_repeated_accesses(Adviser& adviser) {
    std::vector<SparedAccesses> candidates = spared_by_key(adviser);
    keep_most_promising(candidates);
    for (SparedAccesses& spared : candidates) {
        const bool is_write = !spared.writes.empty();
        uint64_t times = 0;
        std::pair<uint64_t, record::NodeId> busiest;
        for (const auto& [node, count] : is_write ? spared.writes : spared.reads) {
            times += count;
            busiest = std::max(busiest, {count, node});
        }
        const std::string& name = adviser.record().contracts[spared.contract].name;
        const std::string message =
            is_write ? fmt::format(
                           "{} writes `{}` in a loop, and overwrites it {} times. Keep the "
                           "value in a variable, and write it once after the loop.",
                           name, spared.key, with_commas(times))
                     : fmt::format(
                           "{} reads `{}` again {}, though it has had the value. Keep it "
                           "in a variable, or pass it on.",
                           name, spared.key, times == 1 ? "once" : with_commas(times) + " times");
        adviser.offer(is_write ? "write-in-loop" : "repeated-read", message,
                      adviser.measure(spared.trial), adviser.line_of(busiest.second));
    }
}

}  // namespace costprof::advice

// Work that a loop repeats: making the same host object, and instantiating the same contract.

#include <fmt/core.h>

#include "advice/finders.hpp"
#include "support/text.hpp"

namespace costprof::advice {
namespace {

constexpr uint64_t least_repeats = 4;

/// Objects never change, so an equal one will do.
bool makes_object(std::string_view function) {
    return function.ends_with("_new_from_linear_memory") || function.starts_with("obj_from_") ||
           function == "strkey_to_address" || function == "get_current_contract_address" ||
           function == "serialize_to_bytes" || function.starts_with("compute_hash_");
}

struct RebuiltObjects {
    profile::SourceLine line;
    record::ContractId contract = record::no_contract;
    Trial trial;
    uint64_t promise = 0;
};

/// By line; or by node, where there is no line.
std::vector<RebuiltObjects> objects_by_line(const Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::map<std::pair<profile::Location, record::NodeId>, RebuiltObjects> by_line;
    std::map<record::NodeId, RebuiltObjects*> by_node;
    for (size_t call = 0; call < record.host_calls.size(); ++call) {
        const record::HostCall& made = record.host_calls[call];
        const record::Node& node = record.node(made.node);
        if (node.calls < least_repeats || !adviser.is_users(node.contract) ||
            !makes_object(node.name))
            continue;
        RebuiltObjects*& objects = by_node[made.node];
        if (objects == nullptr) {
            const profile::SourceLine line = adviser.line_of(made.node);
            objects = &by_line[{line.at, line.at.line == 0 ? made.node : record::root_node}];
            objects->line = line;
            objects->contract = node.contract;
        }
        // A handle is valid in one invocation only.
        objects->trial.edits[call] = Trial::Memoised{uint64_t{made.invocation} << 32 | made.node};
        objects->promise += adviser.cpu_of(made);
    }
    std::vector<RebuiltObjects> candidates;
    for (auto& [place, objects] : by_line) {
        if (adviser.is_notable({.cpu = objects.promise})) candidates.push_back(std::move(objects));
    }
    return candidates;
}

}  // namespace

void advise_on_rebuilt_objects(Adviser& adviser) {
    std::vector<RebuiltObjects> candidates = objects_by_line(adviser);
    keep_most_promising(candidates);
    for (RebuiltObjects& objects : candidates) {
        const std::optional<Savings> saves = adviser.measure(objects.trial);
        // If most differ, the few that repeat are the data's doing, and cannot be moved out.
        if (2 * objects.trial.skipped() < objects.trial.edits.size()) continue;
        adviser.offer("rebuilt-object",
                      fmt::format("{} makes an equal host object again {} times. Make it once "
                                  "before the loop; a clone of it costs next to nothing.",
                                  adviser.record().contracts[objects.contract].name,
                                  with_commas(objects.trial.skipped())),
                      saves, objects.line);
    }
}

void advise_on_instantiations(Adviser& adviser) {
    const record::Record& record = adviser.record();
    std::map<record::NodeId, uint64_t> cpu_by_node;
    for (const record::Node& node : record.nodes()) {
        const record::Node& whole = record.node(node.parent);
        if (node.kind == record::NodeKind::part && whole.kind == record::NodeKind::overhead &&
            whole.name.starts_with("instantiate") && whole.calls >= least_repeats) {
            cpu_by_node[node.parent] += node.charged.cpu;
        }
    }
    for (const auto& [id, cpu] : cpu_by_node) {
        const record::Node& node = record.node(id);
        // The host, and not a loop, calls an account for each of its signatures.
        const auto row =
            std::ranges::find(record.call_tree, id, [](const auto& it) { return it.node; });
        if (row == record.call_tree.end() || row->fact.function.starts_with("__") ||
            !adviser.is_users(node.contract))
            continue;
        Savings saves{.cpu = cpu - cpu / node.calls};
        const auto fee =
            std::ranges::find(record.facts.fee, true, &record::FeePart::of_instructions);
        saves.fee = fee->amount * saves.cpu / adviser.whole().cpu;
        if (!adviser.is_notable(saves)) continue;
        adviser.found.push_back(
            {"repeated-instantiation",
             fmt::format("The host instantiates {} anew for each of {} calls from one place. Give "
                         "it a function that takes them all, and call that once.",
                         record.contracts[node.contract].name, with_commas(node.calls)),
             saves, false, adviser.line_of(id)});
    }
}

}  // namespace costprof::advice

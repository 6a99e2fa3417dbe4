#include "debug/contract_scopes.hpp"

#include <map>

#include "debug/target.hpp"

namespace costprof::debug {
namespace {

using chain::Effect;
using chain::ShownValue;

/// For each of the first effects, whether one of them rolls it back.
std::vector<bool> undone_effects(const chain::History& history, size_t count) {
    std::vector<bool> undone(count);
    size_t from = count;
    for (size_t index = count; index-- > 0;) {
        const Effect& effect = history.effects[index];
        undone[index] = index >= from;
        if (effect.kind == Effect::Kind::rollback) from = std::min(from, effect.index.value());
    }
    return undone;
}

}  // namespace

ShownValue storage_scope(const chain::History& history, size_t count, const std::string& contract) {
    std::map<std::string_view, const ShownValue*> values;
    const auto apply = [&](const Effect& effect) {
        if (effect.contract != contract) return;
        if (effect.kind == Effect::Kind::write) values[effect.value.name] = &effect.value;
        if (effect.kind == Effect::Kind::removal) values.erase(effect.value.name);
    };
    for (const Effect& stored : history.stored) apply(stored);
    const std::vector<bool> undone = undone_effects(history, count);
    for (size_t index = 0; index < count; ++index) {
        if (!undone[index]) apply(history.effects[index]);
    }
    std::vector<ShownValue> entries;
    entries.reserve(values.size());
    for (const auto& [key, value] : values) entries.push_back(*value);
    return group_of("Storage", std::move(entries));
}

ShownValue events_scope(const chain::History& history, size_t count) {
    const std::vector<bool> undone = undone_effects(history, count);
    std::vector<ShownValue> events;
    for (size_t index = 0; index < count; ++index) {
        const Effect& effect = history.effects[index];
        if (effect.kind != Effect::Kind::event) continue;
        events.push_back({fmt::format("[{}]", events.size()),
                          fmt::format("{}: {}{}", effect.contract, effect.value.text,
                                      undone[index] ? " (rolled back)" : "")});
    }
    ShownValue scope = group_of("Events", std::move(events));
    scope.is_list = true;
    return scope;
}

ShownValue authorisations_scope(const chain::History& history, size_t count,
                                const record::Record& record) {
    std::vector<ShownValue> asked;
    for (const Effect& effect : std::span(history.effects).first(count)) {
        if (effect.kind != Effect::Kind::authorisation) continue;
        asked.push_back({fmt::format("[{}]", asked.size()),
                         fmt::format("{} {}", effect.value.name, effect.value.text)});
    }
    std::vector<ShownValue> given;
    for (const auto& tree : record.authorisations) {
        // A contract gives these as it runs.
        if (tree.kind == record::SignerKind::invoker) continue;
        std::vector<ShownValue> calls;
        calls.reserve(tree.calls.size());
        for (const auto& [call, node] : tree.calls) {
            calls.push_back(
                {fmt::format("[{}]", calls.size()),
                 fmt::format("{:{}}{}{}{}({})", "", 2 * call.depth, call.contract,
                             call.contract.empty() ? "" : ".", call.function, call.arguments)});
        }
        const std::string first = calls.front().text;
        given.push_back(group_of(tree.signer, std::move(calls), first));
    }
    const size_t signers = given.size();
    asked.push_back(
        group_of("given", std::move(given), fmt::format("{} in the transaction", signers)));
    return group_of("Authorisations", std::move(asked));
}

}  // namespace costprof::debug

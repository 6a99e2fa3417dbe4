#include "profile/build.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "profile/build_failure.hpp"
#include "profile/build_stacks.hpp"
#include "profile/queries.hpp"
#include "symbols/motoko.hpp"

namespace costprof::profile {
namespace {

/// The record keeps failures apart by the branch that led to them. Those on one line are merged
/// here.
void add_caught(std::vector<Failure>& caught, Failure failure) {
    const auto known = std::ranges::find(caught, failure.stack, &Failure::stack);
    if (known == caught.end()) {
        caught.push_back(std::move(failure));
    } else {
        known->times += failure.times;
    }
}

void add_failures_and_stacks(diagnose::SymbolizedRecord& symbolized, FrameTable& frames,
                             Profile& profile) {
    const record::Record& record = symbolized.record();
    std::optional<diagnose::Diagnosis> fatal;
    std::optional<diagnose::Runaway> runaway;
    if (record.failure) {
        fatal = diagnose::diagnose(symbolized, *record.failure);
        runaway = diagnose::find_runaway(symbolized, *record.failure, *fatal);
        if (frames.twin_lines() != nullptr) frames.twin_lines()->correct(*fatal, runaway);
    }
    StackTable stacks(symbolized, frames, profile, runaway);
    if (fatal) {
        profile.failure =
            build_failure(symbolized, frames, profile, *record.failure, *fatal, runaway);
        profile.failure->stack =
            stacks.add_label(fatal->stack, *record.failure, {FrameKind::label, "", fatal->label});
    }
    for (const record::Failure& raw : record.caught) {
        const diagnose::Diagnosis caught = diagnose::diagnose(symbolized, raw);
        Failure failure = build_failure(symbolized, frames, profile, raw, caught, std::nullopt);
        failure.stack = stacks.add_label(caught.stack, raw, {FrameKind::caught, "", caught.label});
        add_caught(profile.caught, std::move(failure));
    }
}

void add_storage(diagnose::SymbolizedRecord& symbolized, FrameTable& frames, Profile& profile) {
    constexpr auto kinds = std::to_array({"read", "write", "remove", "extend"});
    // Merges rows, since many call paths can reach one line.
    std::map<std::tuple<size_t, record::ContractId, std::string, Location>, size_t> rows;
    for (const record::StorageAccess& access : symbolized.record().storage) {
        if (access.times == 0) continue;
        const auto kind = static_cast<size_t>(access.kind);
        const SourceLine line = frames.calling_line(access.node);
        const Location at = line.at;
        const auto [row, is_new] =
            rows.try_emplace({kind, access.contract, access.key, at}, profile.storage.size());
        if (is_new) {
            profile.storage.push_back(
                {kinds[kind], frames.contract_name(access.contract), access.key, at, 0});
        }
        profile.storage[row->second].times += access.times;
        profile.storage[row->second].uncertain |= line.uncertain;
    }
}

void add_trace(diagnose::SymbolizedRecord& symbolized, FrameTable& frames, Profile& profile) {
    constexpr auto kinds = std::to_array({"call", "return", "fail"});
    const record::Record& record = symbolized.record();
    for (const record::CallEvent& event : record.call_log) {
        TraceEvent shown{.kind = kinds[static_cast<size_t>(event.kind)],
                         .contract = frames.contract_name(event.contract),
                         .function = event.function,
                         .text = event.text,
                         .cost_so_far = event.cost_so_far};
        if (event.node != record::root_node) {
            const record::Node& node = symbolized.node(event.node);
            const bool is_site = node.kind == record::NodeKind::site;
            const FrameAtLine line = frames.own_line(event.node, event.offset);
            shown.site_contract = frames.contract_name(
                is_site ? symbolized.node(node.parent).contract : node.contract);
            shown.offset = is_site ? node.call_site : event.offset;
            shown.at = line.at;
            shown.uncertain = line.uncertain;
        }
        profile.trace.push_back(std::move(shown));
    }
    profile.trace_dropped = record.call_events_dropped;
}

template <typename AtNode>
auto with_lines(const std::vector<AtNode>& facts, FrameTable& frames) {
    std::vector<AtLine<decltype(AtNode::fact)>> placed;
    placed.reserve(facts.size());
    for (const AtNode& each : facts) placed.push_back({each.fact, frames.calling_line(each.node)});
    return placed;
}

/// Too much CPU or memory is blamed on the line that used most.
void add_refusals(const record::Record& record, FrameTable& frames, Profile& profile) {
    profile.refusals = with_lines(record.refusals, frames);
    for (AtLine<record::Refusal>& refusal : profile.refusals) {
        if (!refusal.kind.ends_with("cpu") && refusal.kind != "memory") continue;
        const Metric metric = refusal.kind == "memory" ? Metric::memory : Metric::cpu;
        const std::vector<LineCost> lines = by_line(profile);
        const auto most = std::ranges::max_element(
            lines, {}, [&](const LineCost& line) { return line.self[metric]; });
        if (most != lines.end())
            refusal.line = {most->at, most->uncertain[metric] > most->self[metric] / 2};
    }
}

void add_contracts(diagnose::SymbolizedRecord& symbolized, Profile& profile) {
    constexpr auto details = std::to_array({"exports", "names", "dwarf"});
    const record::Record& record = symbolized.record();
    std::set<std::string> without_lines;
    std::set<std::string> in_motoko;
    for (record::ContractId id = 0; id < record.contracts.size(); ++id) {
        const record::Contract& contract = record.contracts[id];
        ContractInfo info{.name = contract.name, .address = contract.address, .symbols = "builtin"};
        if (contract.code != record::no_code) {
            const symbols::Symbolizer& module = symbolized.contract_symbols(id);
            info.code_hash = record.codes[contract.code].hash;
            info.symbols = details[static_cast<size_t>(module.detail())];
            info.symbols_from = module.match().file.lexically_normal().string();
            if (module.detail() != symbols::Detail::dwarf &&
                !record.codes[contract.code].is_generated)
                (symbols::is_motoko(module.module()) ? in_motoko : without_lines)
                    .insert(contract.name);
        }
        profile.contracts.push_back(std::move(info));
    }
    if (!in_motoko.empty()) {
        profile.facts.notes.push_back(fmt::format(
            "No source lines for {}: compile with `moc -g`, which the npm package cannot do.",
            fmt::join(in_motoko, ", ")));
    }
    if (without_lines.empty()) return;
    profile.facts.notes.push_back(
        fmt::format("No source lines for {}: build with `soroban-cost-profiler build`, or give a "
                    "debug build of the same code with {}.",
                    fmt::join(without_lines, ", "), Setting::symbols));
}

void spell_all_settings(Profile& profile, Spelling spelling) {
    const auto spell = [&](std::string& text) { text = spell_settings(text, spelling); };
    const auto spell_failure = [&](Failure& failure) {
        spell(failure.message);
        std::ranges::for_each(failure.details, spell);
        spell(failure.doubt);
    };
    std::ranges::for_each(profile.facts.notes, spell);
    std::ranges::for_each(profile.facts.warnings, spell);
    if (profile.failure) spell_failure(*profile.failure);
    std::ranges::for_each(profile.caught, spell_failure);
}

}  // namespace

Profile build(const record::Record& record, std::string name, symbols::SymbolStore& store,
              const BuildOptions& options) {
    Profile profile{.name = std::move(name), .totals = record.totals, .facts = record.facts};
    diagnose::SymbolizedRecord symbolized(record, store);
    FrameTable frames(symbolized, profile, options.all_frames);
    add_failures_and_stacks(symbolized, frames, profile);
    add_storage(symbolized, frames, profile);
    add_trace(symbolized, frames, profile);
    profile.entries = with_lines(record.entries, frames);
    profile.call_tree = with_lines(record.call_tree, frames);
    profile.call_tree_dropped = record.call_tree_dropped;
    for (const auto& [signer, kind, cpu, calls] : record.authorisations)
        profile.authorisations.push_back({signer, kind, cpu, with_lines(calls, frames)});
    add_refusals(record, frames, profile);
    add_contracts(symbolized, profile);
    if (options.advise) {
        profile.advice = options.advise(
            {symbolized, [&](record::NodeId native) { return frames.calling_line(native); }});
    }
    frames.embed_sources();
    for (std::string& warning : symbolized.warnings())
        profile.facts.warnings.push_back(std::move(warning));
    spell_all_settings(profile, options.spelling);
    return profile;
}

}  // namespace costprof::profile

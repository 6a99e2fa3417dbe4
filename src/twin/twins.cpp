#include "twin/twins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "support/text.hpp"
#include "twin/canisters.hpp"
#include "twin/found_twins.hpp"
#include "twin/post_mortem.hpp"
#include "twin/replay.hpp"

namespace costprof::twin {

namespace {

/// Each thread keeps the twins that it ran last, so that a suite does not translate them for each
/// call.
std::shared_ptr<const engine::Program> recent_program(
    const std::shared_ptr<const wasm::Module>& twin) {
    constexpr size_t kept_twins = 16;
    thread_local std::deque<std::shared_ptr<const engine::Program>> recent;
    const auto known = std::ranges::find(recent, twin, &engine::Program::shared_module);
    if (known != recent.end()) return *known;
    recent.push_front(twin_program(twin));
    if (recent.size() > kept_twins) recent.pop_back();
    return recent.front();
}

Programs programs_of(const FoundTwins& twins) {
    std::map<const symbols::ModuleSymbols*, std::shared_ptr<const engine::Program>> by_module;
    Programs programs;
    for (const auto& [contract, symbols] : twins.symbols) {
        auto& program = by_module[symbols.get()];
        if (!program) program = recent_program(symbols->shared_module());
        programs[contract] = program;
    }
    return programs;
}

std::string reason_for(const Aligned& aligned) {
    constexpr std::string_view too_much =
        "it runs too long, or on too many call paths; profile a smaller input";
    if (aligned.difference.empty()) return std::string(too_much);
    return fmt::format(
        "it parts from the shipped run {}. Run `soroban-cost-profiler build` again; if that does "
        "not "
        "help, the contract does something else when it is not optimised",
        aligned.difference);
}

std::string too_much_to_log() {
    return fmt::format("the contracts make over {} host calls, or copy over {} bytes",
                       with_commas(HostLog::max_calls), with_commas(HostLog::max_written));
}

/// `shipped` is the record of the run that was logged. Nothing if no twin is left, or the session
/// was stopped.
std::optional<record::Record> follow_log(const chain::ProfiledCall& profiled, const HostLog& log,
                                         const record::Record& shipped, FoundTwins& twins,
                                         symbols::Sources& sources, const chain::Session& session,
                                         chain::History* history = nullptr) {
    while (!twins.symbols.empty() && !session.stopped()) {
        const Programs programs = programs_of(twins);
        const Aligned aligned = align(log, shipped, programs, session.stop);
        if (session.stopped()) break;
        if (aligned.failed) {
            twins.refuse(*aligned.failed, reason_for(aligned));
            continue;
        }
        PostMortem post_mortem(log, shipped, aligned.alignment, programs, twins.symbols, sources,
                               session.stop);
        record::Record record = profiled.call->run(
            {.observer = &post_mortem, .alignment = &aligned.alignment, .history = history},
            session);
        if (!session.stopped()) return record;
    }
    return std::nullopt;
}

std::optional<record::Record> with_contract_twins(const chain::ProfiledCall& profiled,
                                                  FoundTwins& twins, symbols::Sources& sources,
                                                  const chain::Session& session) {
    std::set<record::ContractId> twinned;
    for (const auto& [contract, symbols] : twins.symbols) twinned.insert(contract);
    HostLog log(std::move(twinned));
    const record::Record shipped = profiled.call->run({.observer = &log}, session);
    if (log.is_full()) twins.refuse_all(too_much_to_log() + "; profile a smaller input");
    return follow_log(profiled, log, shipped, twins, sources, session);
}

}  // namespace

RecordedRun record_run(const chain::ProfiledCall& profiled, symbols::SymbolStore& store,
                       const chain::Session& session) {
    std::set<record::ContractId> all;
    for (record::ContractId id = 0; id < profiled.record.contracts.size(); ++id) all.insert(id);
    RecordedRun run{.log = std::make_unique<HostLog>(std::move(all))};
    const record::Record shipped = profiled.call->run({.observer = run.log.get()}, session);
    if (run.log->is_full()) {
        throw InputError("{}, which is too much to step through; lower {}", too_much_to_log(),
                         Setting::max_instructions);
    }
    FoundTwins twins(shipped, store);
    symbols::Sources sources(store.source_roots());
    auto record = follow_log(profiled, *run.log, shipped, twins, sources, session, &run.history);
    run.record =
        record ? std::move(*record) : profiled.call->run({.history = &run.history}, session);
    run.twin_notes = twins.remarks();
    run.twins = std::move(twins.symbols);
    return run;
}

record::Record with_twins(const chain::ProfiledCall& profiled, symbols::SymbolStore& store,
                          const chain::Session& session) {
    const record::Record& shipped = profiled.record;
    const bool is_canister = shipped.facts.platform == record::Platform::icp;
    if (!profiled.call || session.stopped() || (is_canister && !has_trap(shipped))) return shipped;

    FoundTwins twins(shipped, store);
    symbols::Sources sources(store.source_roots());
    const auto run_twins = is_canister ? with_canister_twins : with_contract_twins;
    std::optional<record::Record> record;
    if (!twins.symbols.empty()) record = run_twins(profiled, twins, sources, session);
    if (!record) record = shipped;
    twins.report(record->facts);
    return std::move(*record);
}

}  // namespace costprof::twin

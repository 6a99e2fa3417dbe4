#include "soroban/simulate/prepared_case.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/accepting_check.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/spec/local_module.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// Makes every existing contract that runs `old_hash` run `new_hash`.
void override_code(LedgerState& state, const Hash& old_hash, const Hash& new_hash) {
    const auto repoint = [old_hash, new_hash](const Bytes& key, LedgerEntry& entry) {
        if (executable_of(key, entry) == old_hash) set_executable(entry, new_hash);
    };
    for (const std::string& contract : contracts_in(state.ledger)) {
        const Bytes key = instance_key(contract);
        repoint(key, state.ledger.entries.at(key));
    }
    if (!state.source) return;
    state.source = [repoint, source = state.source](const Bytes& key,
                                                    const chain::Session& session) {
        auto entry = source(key, session);
        if (entry) repoint(key, *entry);
        return entry;
    };
}

/// With an incomplete case, any other ending and any caught failure may be due to what it lacks.
bool is_only_interrupted(const record::Record& record) {
    return record.failure && record.failure->kind == record::FailureKind::interrupted &&
           record.caught.empty();
}

}  // namespace

PreparedCase::PreparedCase(SimulatedCase prepared, Origin origin, Names names, bool trace)
    : m_prepared(std::move(prepared)),
      m_origin(std::move(origin)),
      m_names(std::move(names)),
      m_trace(trace) {
    // The session that prepared the call may end before the call does.
    m_origin.state.session = {};
}

PreparedCase::Profiled PreparedCase::count(const SimulatedCase& run, const Names& names,
                                           const chain::RunOptions& options,
                                           chain::Session session) const {
    // After a stop during simulation, lets the run go on for 100 ms, so that there is a partial
    // profile.
    if (session.stopped()) session.stop = StopToken::after(std::chrono::milliseconds(100));
    Profiled profiled;
    profiled.outcome = profile_case(run.made, names,
                                    {.trace = m_trace,
                                     .observer = options.observer,
                                     .alignment = options.alignment,
                                     .pays_as_declared = run.pays_as_declared,
                                     .history = options.history},
                                    session, profiled.record);
    std::ranges::copy(run.notes, std::back_inserter(profiled.record.facts.notes));
    profiled.record.facts.made_up = run.made_up;
    static const Bytes stand_in = accepting_account();
    for (record::Code& code : profiled.record.codes) code.is_generated |= *code.bytes == stand_in;
    const bool is_unreadable =
        profiled.record.contracts.empty() &&
        profiled.outcome.error == HostError::of(ErrorType::value, ErrorCode::invalid_input);
    if (is_unreadable && run.made.ledger.info.protocol < newest_protocol) {
        profiled.record.facts.notes.push_back(
            fmt::format("the host could not read the transaction, which may hold a value of a "
                        "newer protocol, such as a W address; try {} {}",
                        Setting::protocol, newest_protocol));
    }
    return profiled;
}

PreparedCase::Profiled PreparedCase::profile(const chain::RunOptions& options,
                                             const chain::Session& session) const {
    if (!options.limits && options.code.empty()) {
        Profiled profiled = count(m_prepared, m_names, options, session);
        if (m_prepared.is_interrupted && !is_only_interrupted(profiled.record))
            throw InputError("interrupted before the call could be profiled");
        if (options.observer == nullptr) keep(profiled.outcome);
        annotate(profiled, true);
        return profiled;
    }
    Invocation invocation = m_origin.invocation;
    invocation.limits = options.limits.value_or(invocation.limits);
    if (std::max(invocation.limits.cpu, invocation.limits.memory) > UINT32_MAX) {
        throw InputError("Soroban counts its limits in 32 bits; give at most {}",
                         with_commas(UINT32_MAX));
    }
    LedgerState state = m_origin.state;
    state.session = session;
    Names names = m_names;
    for (const auto& [hash, code] : options.code) {
        const auto module = load_module(code.bytes, code.file);
        names.modules[module->hash] = module->code;
        override_code(state, parse_hash(hash, "a code hash"), upload_code(state, module->released));
    }
    Profiled profiled =
        count(make_case(invocation, state, m_origin.signers), names, options, session);
    annotate(profiled, false);
    return profiled;
}

std::shared_ptr<const Outcome> PreparedCase::keep(const Outcome& outcome) const {
    auto kept = std::make_shared<const Outcome>(Outcome{outcome.totals,
                                                        outcome.result,
                                                        outcome.error,
                                                        outcome.events,
                                                        outcome.changes,
                                                        {},
                                                        outcome.verdict});
    const std::scoped_lock lock(m_mutex);
    if (outcome.result) m_success = kept;
    return kept;
}

std::shared_ptr<const Outcome> PreparedCase::outcome(const StopToken& stop) const {
    if (const std::scoped_lock lock(m_mutex); m_success) return m_success;
    return keep(run_case(made(), stop));
}

record::Record PreparedCase::run(const chain::RunOptions& options,
                                 const chain::Session& session) const {
    return profile(options, session).record;
}

record::Cost PreparedCase::raised_limits(const record::Cost& exhausted) const {
    constexpr uint64_t ten_times_mainnet = 4'000'000'000;
    constexpr uint64_t least_memory = 10 * mainnet_memory_limit;
    constexpr uint64_t most_memory = uint64_t{1} << 30;
    return {
        exhausted.cpu < ten_times_mainnet ? ten_times_mainnet : UINT32_MAX,
        std::max(exhausted.memory, std::clamp(10 * exhausted.memory, least_memory, most_memory))};
}

}  // namespace costprof::soroban

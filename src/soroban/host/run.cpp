#include "soroban/host/run.hpp"

#include <fmt/core.h>

#include "soroban/host/entry_table.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/profiler.hpp"
#include "soroban/host/refusals.hpp"
#include "soroban/host/resources.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/protocols.hpp"
#include "support/error.hpp"

namespace costprof::soroban {
namespace {

/// A method of the profiler as a C callback. After an exception the rest of the run is ignored.
template <auto method>
struct HostCallback;

template <typename Result, typename... Args, Result (host::Profiler::*method)(Args...)>
struct HostCallback<method> {
    // NOLINTNEXTLINE(bugprone-exception-escape): `work` runs only inside `guarded`
    static Result call(void* context, Args... args) noexcept {
        const auto work = [&] { return (static_cast<host::Profiler*>(context)->*method)(args...); };
        if constexpr (std::is_void_v<Result>) {
            host::HostScope::guarded(work);
        } else {
            return host::HostScope::guarded(Result(), work);
        }
    }
};

hosts::Observer observer_of(host::Profiler& profiler) {
    using host::Profiler;
    return {.context = &profiler,
            .begin = HostCallback<&Profiler::begin>::call,
            .stage = HostCallback<&Profiler::stage>::call,
            .push = HostCallback<&Profiler::push>::call,
            .pop = HostCallback<&Profiler::pop>::call,
            .enter = HostCallback<&Profiler::enter>::call,
            .leave = HostCallback<&Profiler::leave>::call,
            .result = HostCallback<&Profiler::result>::call,
            .storage = HostCallback<&Profiler::storage>::call,
            .caught = HostCallback<&Profiler::caught>::call,
            .finishing = HostCallback<&Profiler::finishing>::call,
            .end = HostCallback<&Profiler::end>::call};
}

std::string call_title(const Transaction& transaction, const record::Record& record,
                       const Names& names) {
    if (transaction.operation != OperationKind::call) {
        return transaction.operation == OperationKind::upload ? "upload" : "create contract";
    }
    std::string name = show_address(transaction.contract, names);
    for (const record::Contract& contract : record.contracts) {
        if (contract.address == transaction.contract) name = contract.name;
    }
    return name + "." + transaction.function;
}

std::pair<host::Invoked, host::FeePayers> invoke_counted(const host::ParsedCase& parsed,
                                                         const Names& names,
                                                         const ProfileOptions& options,
                                                         const chain::Session& session,
                                                         record::Record& record) {
    if (!parsed.state.archived.empty()) {
        record.failure = host::archived_failure(parsed.state.archived);
        host::Invoked invoked = host::invoke(parsed, session.stop);
        host::describe_entries(parsed, invoked.outcome, {parsed.run.ledger, names, record}, record);
        return {std::move(invoked), host::FeePayers()};
    }
    if (options.alignment != nullptr) record = options.alignment->twins;
    host::Profiler profiler(parsed, names, options, session, record);
    const hosts::Observer observer = observer_of(profiler);
    host::Invoked invoked = host::invoke(parsed, session.stop, &observer, {&profiler});
    host::FeePayers payers = profiler.finish(invoked);
    return {std::move(invoked), std::move(payers)};
}

}  // namespace

void require_linked(uint32_t protocol) {
    if (hosts::costprof_hosts_links(protocol)) return;
    if (protocol < oldest_protocol || protocol > newest_protocol) {
        throw InputError("cannot run the case on protocol {}: its host is not linked", protocol);
    }
    throw InputError(
        "this run needs protocol {}, and `make demo` links only protocol {}; run `make` to link "
        "protocols {} to {}",
        protocol, default_protocol, oldest_protocol, newest_protocol);
}

Outcome run_case(const Case& run, const StopToken& stop) {
    require_linked(run.ledger.info.protocol);
    return host::invoke(host::ParsedCase(run), stop).outcome;
}

Tried try_case(const Case& run, host::Trial& trial, const StopToken& stop) {
    require_linked(run.ledger.info.protocol);
    const host::ParsedCase parsed(run);
    host::Invoked invoked = host::invoke(parsed, stop, nullptr, {.trial = &trial});
    record::Facts facts;
    host::assess_resources(parsed, invoked, false, facts);
    return {std::move(invoked.outcome), std::move(facts.fee)};
}

Outcome profile_case(const Case& run, const Names& names, const ProfileOptions& options,
                     const chain::Session& session, record::Record& record) {
    require_linked(run.ledger.info.protocol);
    const host::ParsedCase parsed(run);
    auto [invoked, payers] = invoke_counted(parsed, names, options, session, record);
    record.against_limits = record.totals;
    record::Facts& facts = record.facts;
    facts.platform = record::Platform::soroban;
    facts.call = call_title(parsed.transaction, record, names);
    facts.limits = parsed.limits();
    facts.schedule = fmt::format("protocol {}", run.ledger.info.protocol);
    facts.cost_settings = cost_settings_digest(run.config);
    const host::FeeParts fee =
        host::assess_resources(parsed, invoked, options.pays_as_declared, facts);
    host::place_fee(parsed, invoked, fee, payers, record);
    host::add_refusals(parsed, invoked.outcome, payers, record);
    return std::move(invoked.outcome);
}

}  // namespace costprof::soroban

#include "soroban/run.hpp"

#include <fmt/core.h>

#include "soroban/host/profiler.hpp"
#include "soroban/host/resources.hpp"
#include "soroban/world/show.hpp"

namespace costprof::soroban {
namespace {

/// A method of the profiler as a C callback. After an exception the rest of the run is ignored.
template <auto method>
struct HostCallback;

template <typename Result, typename... Args, Result (host::Profiler::*method)(Args...)>
struct HostCallback<method> {
    static Result call(void* self, Args... args) noexcept {
        try {
            if (!host::engine_error_deferred()) {
                return (static_cast<host::Profiler*>(self)->*method)(args...);
            }
        } catch (...) {
            host::defer_engine_error();
        }
        return Result();
    }
};

hosts::Observer observer_of(host::Profiler& profiler) {
    using host::Profiler;
    return {.self = &profiler,
            .begin = HostCallback<&Profiler::begin>::call,
            .push = HostCallback<&Profiler::push>::call,
            .pop = HostCallback<&Profiler::pop>::call,
            .enter = HostCallback<&Profiler::enter>::call,
            .leave = HostCallback<&Profiler::leave>::call,
            .storage = HostCallback<&Profiler::storage>::call,
            .caught = HostCallback<&Profiler::caught>::call,
            .end = HostCallback<&Profiler::end>::call};
}

std::string call_title(const Transaction& transaction, const record::Record& record,
                       const Names& names) {
    if (transaction.contract.empty()) {
        constexpr uint8_t upload_tag = 2;
        return transaction.host_function.at(3) == upload_tag ? "upload" : "create contract";
    }
    std::string name = show_address(transaction.contract, names);
    for (const record::Contract& contract : record.contracts) {
        if (contract.address == transaction.contract) name = contract.name;
    }
    return name + "." + transaction.function;
}

host::Invoked invoke_counted(const host::Prepared& prepared, const Names& names, bool trace,
                             const record::Sink& sink, record::Record& record) {
    if (!prepared.state.archived.empty()) {
        record.failure = host::archived_failure(prepared.state.archived);
        return host::invoke(prepared, nullptr);
    }
    host::Profiler profiler(prepared, names, trace, sink, record);
    const host::Watching watching(&profiler);
    const hosts::Observer observer = observer_of(profiler);
    host::Invoked invoked = host::invoke(prepared, &observer);
    profiler.finish(invoked);
    return invoked;
}

}  // namespace

Outcome run_case(const Case& run) {
    const host::Watching nobody(nullptr);
    return host::invoke(host::Prepared(run), nullptr).outcome;
}

Outcome profile_case(const Case& run, const Names& names, bool trace, const record::Sink& sink,
                     record::Record& record) {
    const host::Prepared prepared(run);
    host::Invoked invoked = invoke_counted(prepared, names, trace, sink, record);
    record::Facts& facts = record.facts;
    facts.platform = record::Platform::soroban;
    facts.call = call_title(prepared.transaction, record, names);
    facts.limits = prepared.limits();
    facts.schedule = fmt::format("protocol {}", run.ledger.info.protocol);
    facts.cost_settings = cost_settings_digest(run.config);
    host::assess_resources(prepared, invoked, facts);
    return std::move(invoked.outcome);
}

}  // namespace costprof::soroban

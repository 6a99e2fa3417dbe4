#pragma once

// A call that can be run under a tracer any number of times, always the same way.

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "debug/tracer.hpp"

namespace costprof::debug {

class Target {
public:
    virtual ~Target() = default;

    virtual void run(Tracer& tracer) = 0;
    /// While a run is paused: the chain's state as that contract sees it, a scope each.
    virtual std::vector<chain::ShownValue> scopes(const Invocation& invocation) = 0;
    /// The call as a profiler runs it.
    virtual const chain::ProfiledCall& profiled() = 0;

    /// What the user should know before stepping, such as why there are no variables.
    std::vector<std::string> notes;
    /// For each tracer.
    std::set<uint32_t> missed_cuts;

protected:
    /// Runs it with no stop, so that `missed_cuts` is whole and later runs are all the same.
    void rehearse(const StopToken& stop);
};

/// Thrown once the session's token has stopped, since a run that it cut short is of no use.
struct Abandoned {};

/// The call must have its record.
std::unique_ptr<Target> contract_target(chain::ProfiledCall call, Modules& modules,
                                        const StopToken& stop);
/// The call need not have run, and so may be one that does not end.
std::unique_ptr<Target> canister_target(chain::ProfiledCall call, Modules& modules,
                                        const StopToken& stop);

/// A scope, or a value, made of these.
chain::ShownValue group_of(std::string name, std::vector<chain::ShownValue> parts,
                           std::string text = "");

}  // namespace costprof::debug

#pragma once

// What the profiler needs of a blockchain, and the one loop that takes a plan's steps on it.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain/prepared_call.hpp"
#include "scenario/plan.hpp"

namespace costprof::chain {

/// The state of one chain as a plan's steps change it. It belongs to one thread, and works under
/// the session that it was opened with. Opening it runs no contract.
class Chain {
public:
    virtual ~Chain() = default;

    /// The target's functions with their signatures, or one function's. Needs no deployment.
    virtual std::string describe(const std::string& function) = 0;

    /// The plan's steps, with any that its options imply.
    [[nodiscard]] virtual const std::vector<scenario::Step>& steps() const = 0;

    /// Deploys the plan's modules. Call it once, before the first step.
    virtual void deploy_modules() = 0;

    // The next two take each of `steps()` once, in order.

    /// Takes a step that is not profiled. A call that fails is an `InputError`.
    virtual void apply(const scenario::Step& step) = 0;
    /// Makes a profiled step ready to run.
    virtual std::shared_ptr<const PreparedCall> prepare(const scenario::Step& step) = 0;

    /// Runs the call that was prepared last, and keeps its changes and its result. The record
    /// equals that of the call's own `run` with no options.
    virtual record::Record commit() = 0;

    /// The state as it now is, as the file that the `snapshot` option reads.
    [[nodiscard]] virtual std::string snapshot() const;
};

struct ProfiledCall {
    /// The scenario's name for it, else the function's. Empty for a set-up call that has an
    /// expectation, and is not to be reported.
    std::string name;
    record::Record record;
    /// Null only for a canister's set-up call, which cannot be run again.
    std::shared_ptr<const PreparedCall> call;
    /// The result or the label that the scenario expects, if any, and the step that says so.
    std::optional<std::string> expected;
    std::string origin;
};

using CallHandler = std::function<void(ProfiledCall)>;

/// Deploys the modules and takes every step. Each profiled call is handed over as soon as it ends.
/// Once one has been, a stop request ends the loop. Before that, a step that it cuts short is an
/// `InputError`.
/// Unless `runs_last`, a profiled last step is only prepared, and has an empty record.
void run_steps(Chain& chain, const Session& session, const CallHandler& handle,
               bool runs_last = true);

}  // namespace costprof::chain

#pragma once

// All that the steps of a plan share: the chain, the names, and the modules given.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "record/sink.hpp"
#include "scenario/plan.hpp"
#include "soroban/snapshot.hpp"
#include "soroban/world/chain.hpp"
#include "soroban/world/invocation.hpp"
#include "soroban/world/local_module.hpp"
#include "soroban/world/name_table.hpp"

namespace costprof::soroban {

/// Does a step's work, and starts any error with where the step was written.
template <typename Work>
void at_origin(const std::string& origin, const Work& work) {
    try {
        work();
    } catch (const InputError& error) {
        throw InputError("{}{}{}", origin, origin.empty() ? "" : ": ", error.what());
    }
}

class World {
public:
    /// Reads every module and the saved state, and runs nothing.
    World(const scenario::Plan& plan, const record::Sink& sink);
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    [[nodiscard]] const LocalModule& module(const scenario::ModuleFile& file) const;
    /// What the contract at that address can be called with. Throws if there is none, or no code.
    const Spec& spec_at(const std::string& address);

    /// For a decoded `HostFunction`, under the limits of a profiled call. An empty `sender` is the
    /// plan's source.
    Invocation invocation(const Json& host_function, const std::string& sender = "");
    /// Runs it uncounted, under at least the network's limits, and keeps its changes. Returns its
    /// result; if it fails, the error starts with `what`.
    Bytes set_up(Invocation invocation, const std::string& what);

    void warn(const std::string& message) const;

    const scenario::Plan& plan;
    const record::Sink& sink;
    Chain chain;
    NameTable names;
    /// The plan's modules, without those that are no contracts.
    std::vector<scenario::ModuleFile> modules;
    /// What the test that left the snapshot called.
    std::vector<RecordedCall> recorded_calls;
    /// For the summary of every profiled call.
    std::vector<std::string> notes;

private:
    void load_modules();
    void open_state();

    std::map<std::filesystem::path, std::shared_ptr<const LocalModule>> m_loaded;
    std::map<Hash, Spec> m_specs;
};

/// The module that a step uploads or deploys, if it does.
const scenario::ModuleFile* module_of(const scenario::Step& step);

/// A decoded `HostFunction`.
Json contract_call(const std::string& contract, const std::string& function, const Json& arguments);

}  // namespace costprof::soroban

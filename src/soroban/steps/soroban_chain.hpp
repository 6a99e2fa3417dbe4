#pragma once

// What the steps of a plan share: the ledger's state, the names, and the modules given.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/simulate/prepared_case.hpp"
#include "soroban/spec/local_module.hpp"
#include "soroban/steps/missing_entries.hpp"

namespace costprof::soroban {

class SorobanChain final : public chain::Chain {
public:
    SorobanChain(scenario::Plan given_plan, chain::Session session);
    SorobanChain(const SorobanChain&) = delete;
    SorobanChain& operator=(const SorobanChain&) = delete;

    std::string describe(const std::string& function) override;
    [[nodiscard]] const std::vector<scenario::Step>& steps() const override { return plan.steps; }
    void deploy_modules() override;
    void apply(const scenario::Step& step) override;
    std::shared_ptr<const chain::PreparedCall> prepare(const scenario::Step& step) override;
    record::Record commit() override;
    [[nodiscard]] std::string snapshot() const override;

    // The rest is for this folder's steps.

    [[nodiscard]] const LocalModule& module(const scenario::ModuleFile& file) const;
    /// What the contract at that address can be called with. Throws if there is none, or no code.
    const Spec& spec_at(const std::string& address);

    /// Under the limits of a profiled call. An empty `sender` is the plan's source.
    Invocation invocation(Bytes host_function, const std::string& sender = "");
    /// Runs it uncounted, under at least the network's limits, and keeps its changes. Returns its
    /// result; if it fails, the error starts with `what`.
    Bytes set_up(Invocation invocation, const std::string& what);
    /// A copy of the state as it now is, which does not refer to this chain.
    [[nodiscard]] PreparedCase::Origin origin_of(Invocation invocation) const;

    const scenario::Plan plan;
    const bool profiles_several;
    LedgerState state = fresh_state();
    NameTable names;
    /// The plan's modules, without those that are not contracts.
    std::vector<scenario::ModuleFile> modules;
    /// The calls of the test that left the snapshot.
    std::vector<RecordedCall> recorded_calls;
    /// For the summary of every profiled call.
    std::vector<std::string> notes;
    /// The keys of the accounts and trustlines that were made up.
    std::set<Bytes> made_up;

private:
    void load_modules();
    void open_state();

    std::map<std::filesystem::path, std::shared_ptr<const LocalModule>> m_loaded;
    std::map<Hash, Spec> m_specs;
    MissingEntries m_missing;
    Signing m_signing;
    /// The call that was prepared last, and the name for its result.
    std::shared_ptr<const PreparedCase> m_prepared;
    std::string m_result_name;
};

/// A call that only sets up state may use at least what mainnet allows.
void raise_to_set_up_limits(record::Cost& limits);

}  // namespace costprof::soroban

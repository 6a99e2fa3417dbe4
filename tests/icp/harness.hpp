#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "chain/chain.hpp"
#include "record/record.hpp"
#include "scenario/plan.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

/// `build/examples/canisters/NAME.wasm`.
std::filesystem::path example_canister(std::string_view name);

/// A WAT module with `fields` and one page of memory. Each import is a system call such as "time:I"
/// or "msg_reject aa:" (see `SystemCall::signature`), and is available as `$NAME`.
std::string canister_text(const std::vector<std::string>& imports, std::string_view fields,
                          bool is_wasm64 = false);

/// 0 if the fee has no such part.
uint64_t fee_for(const record::Record& record, std::string_view title);

/// Builds a plan as the command would, and runs it.
class PlanFixture {
public:
    /// The first canister added is the target.
    PlanFixture& example(const std::string& name, const std::string& init = "");
    PlanFixture& canister(const std::string& name, const std::vector<std::string>& imports,
                          std::string_view fields);
    /// "[CANISTER.]METHOD", profiled or not.
    PlanFixture& profile(const std::string& method, const std::string& arguments = "");
    PlanFixture& before(const std::string& method, const std::string& arguments = "");
    PlanFixture& step(decltype(scenario::Step::action) action);

    /// Runs the plan on a new chain. Checks that each record sums to its totals.
    std::vector<chain::ProfiledCall> calls();
    std::vector<record::Record> run();
    record::Record run_one();
    /// What each profiled step returned, or else its error.
    std::vector<std::string> outcomes();
    /// The run's `InputError` as the command prints it; empty if there is none.
    std::string input_error();

    scenario::Plan plan;
    std::vector<std::string> warnings;
    bool finds_cost = false;
    /// Its warnings go to `warnings`.
    chain::Session session;
    TempDir folder;

private:
    PlanFixture& add(scenario::ModuleFile module);
};

}  // namespace costprof::testing

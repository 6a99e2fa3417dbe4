#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "record/record.hpp"
#include "scenario/plan.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {

/// `build/examples/canisters/NAME.wasm`.
std::filesystem::path example_canister(std::string_view name);

/// A module's text around `fields`, with one page of memory and these system calls, each as
/// `$NAME`: "time:I" or "msg_reject aa:", in the notation of `SystemCall::signature`.
std::string canister_text(const std::vector<std::string>& imports, std::string_view fields,
                          bool is_wasm64 = false);

/// Builds a plan as the command would, and runs it.
class Scene {
public:
    /// The first canister added is the target.
    Scene& example(const std::string& name, const std::string& init = "");
    Scene& canister(const std::string& name, const std::vector<std::string>& imports,
                    std::string_view fields);
    /// "[CANISTER.]METHOD", profiled or not.
    Scene& profile(const std::string& method, const std::string& arguments = "");
    Scene& before(const std::string& method, const std::string& arguments = "");
    Scene& step(decltype(scenario::Step::action) action);

    /// One record for each profiled step. Each is checked to sum to its totals.
    std::vector<record::Record> run();
    record::Record run_one();
    /// What each profiled step returned, or else its error.
    std::vector<std::string> outcomes();
    /// The message of the `InputError` that the run throws; empty if it throws none.
    std::string refusal();

    scenario::Plan plan;
    std::vector<std::string> warnings;
    bool finds_cost = false;
    std::function<void(uint64_t)> progress;
    TempDir folder;

private:
    Scene& add(scenario::ModuleFile module);
};

}  // namespace costprof::testing

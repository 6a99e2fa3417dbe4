#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "chain/prepared_call.hpp"
#include "icp/management/install.hpp"
#include "icp/steps/code_loader.hpp"
#include "icp/system/meter.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// Takes a plan's steps on a subnet of its own. It must stay on one thread, because the engine
/// tracks page accesses per thread and translates functions lazily.
class StepRunner {
public:
    /// `plan` comes from `expand_plan`. It and `files` must outlive the runner.
    StepRunner(const scenario::Plan& plan, InputFiles& files, chain::Session session,
               const chain::RunOptions& options = {});
    StepRunner(const StepRunner&) = delete;
    StepRunner& operator=(const StepRunner&) = delete;

    void deploy_modules();

    /// Reads the files that a profiled step needs. Any error is left for `take` to report.
    void preload(size_t step);

    /// Fires the timers that are due, then takes the step. Returns its record if it is profiled.
    /// `limits` and `observer` apply to that record's call only.
    std::optional<record::Record> take(size_t step,
                                       std::optional<record::Cost> limits = std::nullopt,
                                       chain::Observer* observer = nullptr);

private:
    using Work = std::function<Response(Meter&)>;

    void perform(const scenario::Deploy& deploy);
    void perform(const scenario::Upgrade& upgrade);
    void perform(const scenario::Call& call);
    void perform(const scenario::Advance& advance);
    void perform(const scenario::Answer& answer);
    [[noreturn]] static void perform(const scenario::Asset& asset);
    [[noreturn]] static void perform(const scenario::Upload& upload);

    void add_module(const scenario::ModuleFile& module);
    Canister& create(const scenario::ModuleFile& module);
    void install(Canister& canister, const scenario::ModuleFile& module, InstallRequest request,
                 bool is_profiled, const std::filesystem::path& arguments);
    void install_by_call(Canister& canister, const scenario::Call& call);
    void call_method(const Principal& callee, const Interface& interface, const Principal& caller,
                     const scenario::Call& call);
    Response measure(const std::string& canister, const std::string& function, bool is_profiled,
                     const Work& work);

    /// `canister` is null for the management canister.
    [[nodiscard]] Principal caller_of(const scenario::Call& call, const Canister* canister) const;
    Canister& canister_named(const std::string& name);
    Canister& callee_of(const scenario::Call& call);
    [[nodiscard]] bool is_installed_by_call(const std::string& name) const;
    [[nodiscard]] std::filesystem::path argument_file(size_t step) const;
    void warn_once(const std::string& warning);

    const scenario::Plan& m_plan;
    InputFiles& m_files;
    chain::Session m_session;
    /// For timers and heartbeats: it gives each warning once, and reports no progress.
    chain::Session m_background;
    CodeLoader m_loader;
    Subnet m_subnet;
    std::shared_ptr<const Variables::Table> m_canister_ids;
    /// The module that each canister was created with, by the canister's name.
    std::map<std::string, scenario::ModuleFile> m_modules;
    std::set<std::string> m_warned;

    // These three belong to the current step.
    MeterOptions m_options;
    std::filesystem::path m_argument_file;
    std::optional<record::Record> m_record;
};

}  // namespace costprof::icp

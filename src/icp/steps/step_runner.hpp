#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "icp/subnet/clock.hpp"
#include "record/sink.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// A subnet on which a plan's steps are taken, one at a time.
class Session {
public:
    /// A profiled step's record, and the figures that its limits applied to.
    struct Profiled {
        record::ProfiledCall call;
        record::Cost needed;
    };

    /// Installs the modules of a plan that is `spelt_out`. Both arguments outlive the session.
    Session(const scenario::Plan& plan, const record::Sink& sink);

    /// Fires the timers that are due, then takes the step. `limits` replace the plan's.
    std::optional<Profiled> take(const scenario::Step& step,
                                 std::optional<record::Cost> limits = std::nullopt);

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
    void install(Canister& canister, const scenario::ModuleFile& module, std::string_view hook,
                 const std::optional<std::string>& profile, const std::filesystem::path& arguments);
    void install_by_call(Canister& canister, const scenario::Call& call);
    void call_method(Canister& canister, const scenario::Call& call);
    Response measure(Canister& canister, const std::string& function,
                     const std::optional<std::string>& profile, const Work& work);

    std::shared_ptr<const Code> code_of(const scenario::ModuleFile& module);
    Canister& canister_named(const std::string& name);
    Canister& callee_of(const scenario::Call& call);
    [[nodiscard]] bool is_installed_by_call(const std::string& name) const;
    void warn_once(const std::string& warning);

    const scenario::Plan& m_plan;
    const record::Sink& m_sink;
    Subnet m_subnet;
    /// By module file and interface file.
    std::map<std::pair<std::filesystem::path, std::filesystem::path>, std::shared_ptr<const Code>>
        m_codes;
    /// What each canister was created for, by name.
    std::map<std::string, scenario::ModuleFile> m_modules;
    std::set<std::string> m_warned;
    Warn m_warn = [this](const std::string& warning) { warn_once(warning); };

    /// These belong to the step being taken.
    MeterOptions m_options;
    std::filesystem::path m_argument_file;
    std::optional<Profiled> m_profiled;
};

}  // namespace costprof::icp

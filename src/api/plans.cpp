#include "api/plans.hpp"

#include <algorithm>

#include "api/platform.hpp"
#include "icp/steps/icp_chain.hpp"
#include "scenario/plan_files.hpp"
#include "soroban/steps/open_chain.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::api {
namespace {
using record::Platform;

Platform platform_of_step(const scenario::Step& step, const scenario::ModuleFile& module) {
    return with_context(step.origin, [&] { return platform_of_file(module.file); });
}

/// The target's, else that of the first module that has one: a folder may hold other Wasm too.
Platform platform_of_modules(const std::vector<scenario::ModuleFile>& modules,
                             bool first_is_target) {
    for (size_t index = 0; !first_is_target && index + 1 < modules.size(); ++index) {
        try {
            return platform_of_file(modules[index].file);
        } catch (const InputError&) {
            continue;
        }
    }
    return platform_of_file((first_is_target ? modules.front() : modules.back()).file);
}

}  // namespace

Platform platform_of_plan(const scenario::Plan& plan, const scenario::Flags& flags) {
    if (!plan.modules.empty())
        return platform_of_modules(plan.modules, !flags.modules.wasm.empty());
    for (const scenario::Step& step : plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
            return platform_of_step(step, deploy->module);
        }
    }
    if (flags.scenario.empty() && flags.id.empty() && flags.options.snapshot.empty()) {
        throw InputError(
            "there is no contract to call; add {} FILE, {} DIR, {} FILE, {} DIR, or {} ID with {} "
            "FILE or "
            "{} NAME",
            Setting::wasm, Setting::wasm_dir, Setting::scenario, Setting::project, Setting::id,
            Setting::snapshot, Setting::network);
    }
    std::error_code ignored;
    return is_directory(flags.options.snapshot, ignored) ? Platform::icp : Platform::soroban;
}

std::vector<std::string> call_names(const scenario::Plan& plan, const scenario::Flags& flags) {
    std::vector<std::string> names = scenario::profile_names(plan);
    if (!plan.options.icp.upgrade_from.empty() && names.empty()) names.emplace_back("upgrade");
    if (names.empty() && !flags.scenario.empty()) {
        throw InputError("{} profiles no call; add profile = \"NAME\" to a step, or give {}",
                         printable(flags.scenario.string()), Setting::fn);
    }
    if (names.empty()) {
        throw InputError("no function is named; add {} NAME, or end with -- --help to list them",
                         Setting::fn);
    }
    if (std::ranges::count(names, names.back()) > 1) {
        throw InputError("the scenario and {} both profile a call as '{}'; rename the step's",
                         Setting::fn, printable(names.back()));
    }
    return names;
}

void check_inputs(const scenario::Plan& plan, symbols::SymbolStore& store) {
    for (const scenario::InputFile& file : scenario::needed_files(plan))
        with_context(file.origin, [&] { check_readable(file.path, file.what); });
    store.check_paths();
}

std::unique_ptr<chain::Chain> open_chain(Platform platform, scenario::Plan plan,
                                         chain::Session session) {
    for (const std::string& warning : plan.warnings) session.warn(warning);
    const auto open = platform == Platform::icp ? icp::open_chain : soroban::open_chain;
    return open(std::move(plan), std::move(session));
}

}  // namespace costprof::api

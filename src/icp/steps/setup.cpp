#include "icp/steps/setup.hpp"

#include <algorithm>

#include "icp/steps/snapshot.hpp"
#include "icp/subnet/clock.hpp"
#include "scenario/file.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

/// 2026-01-01, in seconds.
constexpr uint64_t default_time = 1'767'225'600;

bool is_named_by(const scenario::ModuleFile& module, const std::string& target) {
    return module.name == target || (!module.id.empty() && module.id == target);
}

/// Moves the target module to the front, and sets `plan.target` to its name.
void resolve_target(scenario::Plan& plan) {
    if (plan.modules.empty() && !plan.options.snapshot.empty()) {
        InputFiles files;
        plan.modules.push_back(
            {.name = "snapshot", .file = snapshot_module(plan.options.snapshot, files)});
    }
    if (plan.modules.empty() || (plan.target.empty() && plan.modules.size() > 1)) return;
    const auto named = std::ranges::find_if(
        plan.modules, [&](const auto& module) { return is_named_by(module, plan.target); });
    if (named != plan.modules.end()) {
        std::rotate(plan.modules.begin(), named, named + 1);
    } else if (!plan.target.empty()) {
        plan.modules.front().id = plan.target;
    }
    plan.target = plan.modules.front().name;
}

void check_state_options(const scenario::Plan& plan) {
    const scenario::Options& options = plan.options;
    if (!options.snapshot.empty() && !options.icp.stable_memory.empty()) {
        throw InputError("a snapshot has its own stable memory; give {} or {}", Setting::snapshot,
                         Setting::stable_memory);
    }
    const bool is_about_target = !options.snapshot.empty() || !options.icp.stable_memory.empty() ||
                                 !options.icp.upgrade_from.empty();
    if (is_about_target && (plan.target.empty() || plan.modules.empty())) {
        throw InputError("{}, {} and {} are for one canister; name it with {} FILE",
                         Setting::snapshot, Setting::stable_memory, Setting::upgrade_from,
                         Setting::wasm);
    }
}

void name_canisters(const scenario::Plan& plan, Names& names) {
    for (const auto& module : plan.modules) names.add_canister(module.name, module.id);
    for (const scenario::Step& step : plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
            names.add_canister(deploy->module.name, deploy->module.id);
        } else if (const auto* answer = std::get_if<scenario::Answer>(&step.action)) {
            names.add_canister(answer->canister);
        }
    }
}

std::string candid_text(const scenario::Arguments& arguments) {
    if (arguments.form == scenario::Arguments::Form::text) {
        if (!trim(arguments.text).starts_with('{')) return arguments.text;
    } else if (arguments.words.size() <= 1) {
        return arguments.words.empty() ? "" : arguments.words.front();
    }
    throw InputError(
        "a canister's arguments are one piece of Candid text, in quotes: '(42, \"text\")'");
}

}  // namespace

scenario::Plan expand_plan(scenario::Plan plan) {
    resolve_target(plan);
    check_state_options(plan);
    if (plan.options.icp.upgrade_from.empty()) return plan;
    scenario::ModuleFile& target = plan.modules.front();
    const auto first_profiled = std::ranges::find_if(plan.steps, [](const scenario::Step& step) {
        return !profile_name(step).value_or("").empty();
    });
    plan.steps.insert(first_profiled, {scenario::Upgrade{target, "upgrade"}});
    target.file = plan.options.icp.upgrade_from;
    return plan;
}

Subnet empty_subnet(const scenario::Plan& plan) {
    Subnet subnet{.time = time_after(0, plan.options.ledger_time.value_or(default_time))};
    name_canisters(plan, subnet.names);
    return subnet;
}

CanisterSettings canister_settings(const scenario::IcpOptions& options, const Names& names) {
    const auto resolve_all = [&](const std::vector<std::string>& texts) {
        std::vector<Principal> principals;
        principals.reserve(texts.size());
        for (const std::string& text : texts) principals.push_back(names.resolve(text));
        return principals;
    };
    const std::vector<std::string> visibilities{"controllers", "public", "allowed_viewers"};
    if (std::ranges::count(visibilities, options.log_visibility) == 0) {
        throw InputError("{} is '{}'; it takes one of: {}", Setting::log_visibility,
                         printable(options.log_visibility), join(visibilities));
    }
    if (!options.log_viewers.empty() && options.log_visibility == "controllers") {
        throw InputError("log viewers count only with {} allowed_viewers; add that",
                         Setting::log_visibility);
    }
    CanisterSettings settings;
    settings.has_public_logs = options.log_visibility == "public";
    settings.log_viewers = resolve_all(options.log_viewers);
    settings.controllers = resolve_all(options.controllers);
    if (settings.controllers.empty()) settings.controllers = resolve_all({"deployer"});
    return settings;
}

ByteView read_argument_file(const std::filesystem::path& file, InputFiles& files) {
    return files.bytes(file, "argument file");
}

Bytes encode_arguments(const Interface& interface, Slot slot, const std::string& method,
                       const std::optional<scenario::Arguments>& arguments,
                       const std::filesystem::path& file, InputFiles& files, const Names& names) {
    const std::string text = arguments ? candid_text(*arguments) : "";
    if (file.empty()) return interface.encode(slot, method, text, names);
    if (!text.empty() && slot == Slot::arguments) {
        throw InputError("the arguments are given twice; leave out {} or the others",
                         Setting::argument_file);
    }
    const ByteView content = read_argument_file(file, files);
    if (as_text(content).starts_with("DIDL")) return to_bytes(content);
    return interface.encode(slot, method, decode_text(content), names);
}

Response scripted_response(const scenario::Answer& answer, const Names& names) {
    if (answer.rejects) {
        return Response::rejection(RejectCode::canister_reject, "Canister Reject", answer.text);
    }
    return {.data = Interface().encode(Slot::reply, answer.method, answer.text, names)};
}

}  // namespace costprof::icp

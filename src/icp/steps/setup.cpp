#include "icp/steps/setup.hpp"

#include <algorithm>

#include "icp/management/install.hpp"
#include "icp/management/management.hpp"
#include "icp/steps/snapshot.hpp"
#include "icp/subnet/clock.hpp"
#include "scenario/file.hpp"
#include "scenario/flags.hpp"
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

/// The id of each canister that is deployed or belongs to the project, by name. An empty one is
/// derived.
std::vector<std::pair<std::string, std::string>> planned_canisters(const scenario::Plan& plan) {
    const auto& others = plan.options.icp.other_canisters;
    std::vector<std::pair<std::string, std::string>> canisters(others.begin(), others.end());
    for (const auto& module : plan.modules) canisters.emplace_back(module.name, module.id);
    for (const scenario::Step& step : plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action))
            canisters.emplace_back(deploy->module.name, deploy->module.id);
    }
    return canisters;
}

std::vector<Principal> resolve_all(const std::vector<std::string>& texts, const Names& names) {
    std::vector<Principal> principals;
    principals.reserve(texts.size());
    for (const std::string& text : texts) principals.push_back(names.resolve(text));
    return principals;
}

void check_log_options(const scenario::IcpOptions& options) {
    const std::vector<std::string> visibilities{"controllers", "public", "allowed_viewers"};
    if (std::ranges::count(visibilities, options.log_visibility) == 0) {
        throw InputError("{} is '{}'; it takes one of: {}", Setting::log_visibility,
                         printable(options.log_visibility), join(visibilities));
    }
    if (!options.log_viewers.empty() && options.log_visibility == "controllers") {
        throw InputError("log viewers count only with {} allowed_viewers; add that",
                         Setting::log_visibility);
    }
}

struct GivenVariable {
    /// Empty for every canister.
    std::string canister;
    std::string name;
    std::string value;
};

/// What stands before a dot is part of the variable's name, unless it is a canister's.
GivenVariable read_variable(const std::string& text, const scenario::Plan& plan) {
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos || !is_utf8(text))
        throw InputError("{} '{}': write it as [NAME.]KEY=VALUE", Setting::env, printable(text));
    GivenVariable given{"", text.substr(0, equals), text.substr(equals + 1)};
    for (const auto& [canister, id] : planned_canisters(plan)) {
        if (given.name.starts_with(canister + "."))
            return {canister, given.name.substr(canister.size() + 1), given.value};
    }
    return given;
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
    const scenario::IcpOptions& options = plan.options.icp;
    if (options.upgrade_from.empty()) {
        if (!options.upgrade_arguments) return plan;
        throw InputError("{} is for the upgrade of {}; add that", Setting::upgrade_args,
                         Setting::upgrade_from);
    }
    scenario::ModuleFile& target = plan.modules.front();
    const auto first_profiled = std::ranges::find_if(plan.steps, [](const scenario::Step& step) {
        return !profile_name(step).value_or("").empty();
    });
    const bool is_taken = std::ranges::count(scenario::profile_names(plan), "upgrade") != 0;
    scenario::Upgrade upgrade{target, is_taken ? "upgrade-from" : "upgrade"};
    if (options.upgrade_arguments) {
        upgrade.module.init = {.form = scenario::Arguments::Form::text,
                               .text = *options.upgrade_arguments};
    }
    plan.steps.insert(first_profiled, {std::move(upgrade)});
    target.file = options.upgrade_from;
    return plan;
}

Subnet empty_subnet(const scenario::Plan& plan) {
    check_log_options(plan.options.icp);
    Subnet subnet{.time = time_after(0, plan.options.ledger_time.value_or(default_time)),
                  .prices = prices_on(plan.options.icp.prices)};
    for (const auto& [name, id] : planned_canisters(plan)) subnet.names.add_canister(name, id);
    for (const scenario::Step& step : plan.steps) {
        if (const auto* answer = std::get_if<scenario::Answer>(&step.action))
            subnet.names.add_canister(answer->canister);
    }
    return subnet;
}

std::vector<std::string> controller_names(const scenario::IcpOptions& options,
                                          const scenario::CanisterOptions& own) {
    if (!own.controllers.empty()) return own.controllers;
    if (!options.controllers.empty()) return options.controllers;
    return {"deployer"};
}

CanisterSettings canister_settings(const scenario::Plan& plan, const scenario::ModuleFile& module,
                                   const Names& names) {
    const scenario::IcpOptions& options = plan.options.icp;
    const scenario::CanisterOptions& own = module.canister;
    CanisterSettings settings{
        .controllers = resolve_all(controller_names(options, own), names),
        .log_viewers =
            resolve_all(options.log_viewers.empty() ? own.log_viewers : options.log_viewers, names),
        .has_public_logs = options.log_visibility == "public" || own.has_public_logs,
        .wasm_memory_limit = own.wasm_memory_limit.value_or(limits::default_wasm_memory_limit),
        .variables = {own.variables}};
    for (const std::string& text : options.variables) {
        const auto [canister, name, value] = read_variable(text, plan);
        if (canister.empty() || canister == module.name) settings.variables.own[name] = value;
    }
    if (const std::string problem = settings_problem(settings); !problem.empty())
        throw InputError("the network would refuse the settings of {}: {}", printable(module.name),
                         problem);
    return settings;
}

Variables::Table canister_id_variables(const scenario::Plan& plan, const Names& names) {
    Variables::Table variables;
    for (const auto& [name, id] : planned_canisters(plan))
        variables.try_emplace("PUBLIC_CANISTER_ID:" + name, to_text(names.resolve(name)));
    return variables;
}

std::optional<Interface> given_interface(const scenario::ModuleFile& module, InputFiles& files) {
    if (!module.did.empty()) return files.interface(module.did);
    std::filesystem::path beside = module.file;
    if (beside.extension() == ".gz") beside.replace_extension();
    beside.replace_extension("did");
    if (!files.exists(beside) ||
        metadata(wasm::read_sections(*files.module(module.file).bytes), "candid:service")) {
        return std::nullopt;
    }
    return files.interface(beside);
}

ByteView read_argument_file(const std::filesystem::path& file, InputFiles& files) {
    return files.bytes(file, "argument file");
}

Bytes encode_arguments(const Interface& interface, Slot slot, const std::string& method,
                       const std::optional<scenario::Arguments>& arguments,
                       const std::filesystem::path& file, InputFiles& files, const Names& names) {
    if (arguments && arguments->form == scenario::Arguments::Form::bytes && file.empty())
        return to_bytes(as_bytes(arguments->text));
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
    // The transform gets the server's response in the management canister's own types.
    const bool is_outcall =
        answer.method == "http_request" && names.resolve(answer.canister).empty();
    const Interface interface = is_outcall ? management_interface() : Interface();
    return {.data = interface.encode(Slot::reply, answer.method, answer.text, names)};
}

}  // namespace costprof::icp

#include "scenario/flags.hpp"

#include "scenario/file.hpp"
#include "scenario/words.hpp"
#include "support/error.hpp"
#include "support/secrets.hpp"
#include "support/text.hpp"

namespace costprof::scenario {
namespace {

Call call_from_line(std::string_view line) {
    const size_t name_end = std::min(line.find_first_of(" \t\r\n("), line.size());
    Call call = call_named(line.substr(0, name_end));
    const std::string_view rest = trim(line.substr(name_end));
    const bool is_candid = rest.starts_with('(');
    call.arguments.words = is_candid ? std::vector{std::string(rest)} : split_words(rest);
    return call;
}

Step before_step(const std::string& flag) {
    std::string origin = without_secrets(fmt::format("--before '{}'", printable(flag)));
    Call call;
    try {
        call = call_from_line(trim(flag));
    } catch (const InputError& error) {
        throw InputError("{}: {}", origin, error.what());
    }
    refuse_unquoted_phrase(call.arguments.words);
    return {std::move(call), origin};
}

std::optional<Call> profiled_call(const Flags& flags) {
    std::vector<std::string> words = flags.arguments;
    std::string name = flags.function;
    if (name.empty()) {
        if (words.empty()) return std::nullopt;
        name = words.front();
        if (name.starts_with('-') || name.starts_with('(')) {
            throw InputError(
                "there are arguments but no function; add {} NAME, or put the "
                "function's name first after --",
                Setting::fn);
        }
        words.erase(words.begin());
    }
    Call call = call_named(name);
    call.arguments.words = std::move(words);
    call.profile = call.function;
    call.cycles = flags.cycles;
    return call;
}

}  // namespace

Plan plan_from(const Flags& flags) {
    Plan plan{.target = flags.id, .options = flags.options};
    plan.modules = modules_from(flags.modules, &plan.warnings);
    if (plan.target.empty() && !flags.modules.wasm.empty()) plan.target = plan.modules.front().name;
    if (!flags.scenario.empty()) {
        Scenario read = read_scenario(flags.scenario);
        plan.steps = std::move(read.steps);
        plan.scenario_files = std::move(read.files);
    }
    for (const std::string& flag : flags.before) plan.steps.push_back(before_step(flag));
    if (auto call = profiled_call(flags)) {
        plan.steps.push_back({std::move(*call), ""});
    } else if (flags.cycles != 0) {
        throw InputError("{} is for the call of {}; in a scenario, give the step cycles = N",
                         Setting::cycles, Setting::fn);
    }
    return plan;
}

std::vector<std::string> profile_names(const Plan& plan) {
    std::vector<std::string> names;
    for (const Step& step : plan.steps) {
        if (const auto name = profile_name(step); name && !name->empty()) names.push_back(*name);
    }
    return names;
}

}  // namespace costprof::scenario

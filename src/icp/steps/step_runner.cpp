#include "icp/steps/step_runner.hpp"

#include <utility>

#include "icp/subnet/exchange.hpp"
#include "icp/subnet/install.hpp"
#include "icp/steps/setup.hpp"
#include "icp/steps/snapshot.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

bool is_install_hook(std::string_view function) {
    return function == init_hook || function == post_upgrade_hook;
}

bool calls_task(const scenario::Step& step) {
    const auto* call = std::get_if<scenario::Call>(&step.action);
    return call != nullptr && task_context(call->function).has_value();
}

}  // namespace

Session::Session(const scenario::Plan& plan, const record::Sink& sink)
    : m_plan(plan), m_sink(sink), m_subnet(empty_subnet(plan)) {
    m_options = {.profiles = true,
                 .traces = plan.options.trace,
                 .max_instructions = plan.options.max_instructions,
                 .max_heap = plan.options.max_memory,
                 .progress = sink.progress};
    for (const scenario::ModuleFile& module : plan.modules) {
        try {
            add_module(module);
        } catch (const InputError& error) {
            // A folder of modules may hold some that this run has no use for.
            const bool is_wanted = module.name == plan.target || module.init || !module.id.empty();
            if (is_wanted || interrupt_requested) throw;
            warn_once(fmt::format("{} is not installed: {}", printable(module.name), error.what()));
        }
    }
}

std::optional<Session::Profiled> Session::take(const scenario::Step& step,
                                               std::optional<record::Cost> limits) {
    if (limits) {
        m_options.max_instructions = limits->cpu;
        m_options.max_heap = limits->memory;
    }
    // The file belongs to the command line's own call, which comes last.
    const bool takes_file = &step == &m_plan.steps.back() && step.origin.empty();
    m_argument_file = takes_file ? m_plan.options.icp.argument_file : "";
    try {
        // Answers that come first in a scenario are there for the timers too.
        if (!calls_task(step) && !std::holds_alternative<scenario::Answer>(step.action)) {
            fire_due_timers(m_subnet, m_warn);
        }
        std::visit([this](const auto& action) { this->perform(action); }, step.action);
    } catch (const InputError& error) {
        if (step.origin.empty()) throw;
        throw InputError("{}: {}", step.origin, error.what());
    }
    return std::exchange(m_profiled, std::nullopt);
}

void Session::add_module(const scenario::ModuleFile& module) {
    const scenario::Options& options = m_plan.options;
    Canister& canister = create(module);
    if (module.name == m_plan.target && !options.snapshot.empty()) {
        const uint64_t taken_at = restore_snapshot(options.snapshot, canister, code_of(module));
        if (!options.ledger_time) m_subnet.time = taken_at;
        return;
    }
    if (module.name == m_plan.target && !options.icp.stable_memory.empty()) {
        canister.stable = StableMemory(options.icp.stable_memory);
    }
    if (!is_installed_by_call(module.name)) install(canister, module, init_hook, std::nullopt, {});
}

Canister& Session::create(const scenario::ModuleFile& module) {
    const Principal id = m_subnet.names.resolve(module.name);
    code_of(module);
    const auto [place, is_new] = m_subnet.canisters.try_emplace(id, module.name, id);
    if (!is_new) {
        throw InputError(
            "the canister '{}' ({}) exists already; use another name or id, or upgrade it",
            printable(place->second.name), to_text(id));
    }
    m_modules[module.name] = module;
    return place->second;
}

void Session::install(Canister& canister, const scenario::ModuleFile& module, std::string_view hook,
                      const std::optional<std::string>& profile,
                      const std::filesystem::path& arguments) {
    const std::shared_ptr<const Code> code = code_of(module);
    const std::string function(canister.code ? "upgrade" : hook);
    const Bytes argument =
        encode_arguments(code->interface, Slot::init, fmt::format("{}.{}", canister.name, hook),
                         module.init, arguments, m_subnet.names);
    measure(canister, function, profile, [&](Meter& meter) {
        return install_code(m_subnet, meter, canister, code, hook, argument);
    });
}

void Session::perform(const scenario::Deploy& deploy) {
    add_module(deploy.module);
}

void Session::perform(const scenario::Upgrade& upgrade) {
    install(canister_named(upgrade.module.name), upgrade.module, post_upgrade_hook, upgrade.profile,
            m_argument_file);
}

void Session::perform(const scenario::Call& call) {
    Canister& canister = callee_of(call);
    if (is_install_hook(call.function)) {
        install_by_call(canister, call);
    } else if (task_context(call.function) && canister.entry_point(call.function)) {
        measure(canister, call.function, call.profile,
                [&](Meter& meter) { return run_task(m_subnet, meter, canister, call.function); });
    } else {
        call_method(canister, call);
    }
}

void Session::install_by_call(Canister& canister, const scenario::Call& call) {
    if (canister.code) {
        throw InputError(
            "{} has its code already, so {} cannot run; upgrade it with --upgrade-from",
            printable(canister.name), call.function);
    }
    scenario::ModuleFile module = m_modules.at(canister.name);
    if (!call.arguments.words.empty() || !call.arguments.text.empty()) module.init = call.arguments;
    install(canister, module, call.function, call.profile, m_argument_file);
}

void Session::call_method(Canister& canister, const scenario::Call& call) {
    if (!canister.code) throw InputError("{} is not installed", printable(canister.name));
    const Interface& interface = canister.code->interface;
    require_method(*canister.code, canister.name, call.function);
    const std::string& sender = call.source.empty() ? m_plan.options.icp.caller : call.source;
    const Principal caller =
        sender.empty() ? m_subnet.controllers.front() : m_subnet.names.resolve(sender);
    const Bytes argument = encode_arguments(interface, Slot::arguments, call.function,
                                            call.arguments, m_argument_file, m_subnet.names);
    const Response response = measure(canister, call.function, call.profile, [&](Meter& meter) {
        return Exchange(m_subnet, meter).call(canister, caller, call.function, argument);
    });
    if (response.failure) return;
    if (m_profiled) {
        m_profiled->call.record.facts.result =
            interface.show(Slot::reply, call.function, response.data);
    }
    if (call.result.empty()) return;
    const auto values = interface.decode(Slot::reply, call.function, response.data);
    if (!values || values->empty()) {
        throw InputError("the reply has no value to name '{}'", printable(call.result));
    }
    m_subnet.names.add_result(call.result, values->front());
}

void Session::perform(const scenario::Advance& advance) {
    if (advance.ledgers != 0) warn_once("a canister sees no ledgers; only the seconds advance");
    advance_time(m_subnet, advance.seconds, m_warn);
}

void Session::perform(const scenario::Answer& answer) {
    m_subnet.answers[{m_subnet.names.resolve(answer.canister), answer.method}] =
        scripted_response(answer, m_subnet.names);
}

void Session::perform(const scenario::Asset& /*asset*/) {
    throw InputError("built-in assets are Stellar's; deploy a ledger canister, or answer for one");
}

void Session::perform(const scenario::Upload& /*upload*/) {
    throw InputError("a canister's code is not uploaded apart; use 'deploy'");
}

Response Session::measure(Canister& canister, const std::string& function,
                          const std::optional<std::string>& profile, const Work& work) {
    const std::string call = fmt::format("{}.{}", canister.name, function);
    Meter meter(profile ? m_options
                        : MeterOptions{.max_instructions = m_plan.options.max_instructions,
                                       .progress = m_sink.progress});
    Response response = work(meter);
    if (profile) {
        const record::Cost needed{meter.dearest_message(), meter.largest_heap()};
        m_profiled = {{*profile, meter.finish(canister, call, response)}, needed};
        return response;
    }
    for (const std::string& warning : meter.warnings()) warn_once(warning);
    if (!response.failure) return response;
    if (interrupt_requested)
        throw InputError("interrupted in {}, before any profile", printable(call));
    throw InputError("{} failed while setting the scene; profile it to see where.\n{}",
                     printable(call), printable_lines(as_text(response.data)));
}

std::shared_ptr<const Code> Session::code_of(const scenario::ModuleFile& module) {
    std::shared_ptr<const Code>& code = m_codes[{module.file, module.did}];
    if (!code) code = load_code(module.file, module.did);
    return code;
}

Canister& Session::canister_named(const std::string& name) {
    const auto found = m_subnet.canisters.find(m_subnet.names.resolve(name));
    if (found != m_subnet.canisters.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(m_modules.size());
    for (const auto& [loaded, module] : m_modules) known.push_back(loaded);
    throw InputError("there is no canister '{}'; the loaded ones are: {}{}", printable(name),
                     printable(join(known)), suggestion(name, known));
}

Canister& Session::callee_of(const scenario::Call& call) {
    if (!call.contract.empty()) return canister_named(call.contract);
    if (!m_plan.target.empty()) return canister_named(m_plan.target);
    std::vector<std::string> having;
    for (const auto& [name, module] : m_modules) {
        const Canister& canister = canister_named(name);
        const Code& code = canister.code ? *canister.code : *code_of(module);
        if (m_modules.size() == 1 || code.find_method(call.function) != nullptr)
            having.push_back(name);
    }
    if (having.size() == 1) return canister_named(having.front());
    const std::string function = printable(call.function);
    if (having.empty()) throw InputError("no loaded canister has a method '{}'", function);
    throw InputError("several canisters have '{0}': {1}; write NAME.{0}", function,
                     printable(join(having)));
}

bool Session::is_installed_by_call(const std::string& name) const {
    return std::ranges::any_of(m_plan.steps, [&](const scenario::Step& step) {
        const auto* call = std::get_if<scenario::Call>(&step.action);
        if (call == nullptr || !is_install_hook(call->function)) return false;
        return name == (call->contract.empty() ? m_plan.target : call->contract);
    });
}

void Session::warn_once(const std::string& warning) {
    if (m_warned.insert(warning).second && m_sink.warn) m_sink.warn(warning);
}

}  // namespace costprof::icp

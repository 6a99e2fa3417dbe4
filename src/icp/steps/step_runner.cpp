#include "icp/steps/step_runner.hpp"

#include <algorithm>
#include <utility>

#include "chain/chain.hpp"
#include "icp/management/management.hpp"
#include "icp/steps/setup.hpp"
#include "icp/steps/snapshot.hpp"
#include "icp/subnet/clock.hpp"
#include "icp/subnet/router.hpp"
#include "support/error.hpp"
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

StepRunner::StepRunner(const scenario::Plan& plan, InputFiles& files, chain::Session session,
                       const chain::RunOptions& options)
    : m_plan(plan),
      m_files(files),
      m_session(std::move(session)),
      m_background{.stop = m_session.stop,
                   .on_warning = [this](const std::string& warning) { warn_once(warning); }},
      m_loader(files, options),
      m_subnet(empty_subnet(plan)),
      m_canister_ids(
          std::make_shared<const Variables::Table>(canister_id_variables(plan, m_subnet.names))) {
    m_subnet.load = [this](std::shared_ptr<const Bytes> module, const Canister* sender) {
        return m_loader.of_bytes(std::move(module), sender);
    };
}

void StepRunner::deploy_modules() {
    for (const scenario::ModuleFile& module : m_plan.modules) {
        try {
            add_module(module);
        } catch (const InputError& error) {
            // A folder of modules may hold some that this run does not need.
            const bool is_needed = module.name == m_plan.target || module.init ||
                                   !module.id.empty() || m_loader.is_replaced(module.file);
            if (is_needed || m_session.stopped()) throw;
            warn_once(fmt::format("{} is not installed: {}", printable(module.name), error.what()));
        }
    }
}

void StepRunner::preload(size_t step) {
    try {
        if (const auto* upgrade = std::get_if<scenario::Upgrade>(&m_plan.steps[step].action)) {
            m_loader.of_module(upgrade->module);
        }
        if (const auto file = argument_file(step); !file.empty()) read_argument_file(file, m_files);
    } catch (const InputError&) {
        // `take` meets the same error, after any that should be reported first.
        return;
    }
}

std::optional<record::Record> StepRunner::take(size_t step, std::optional<record::Cost> limits,
                                               chain::Observer* observer) {
    m_options = {.profiles = true,
                 .traces = m_plan.options.trace,
                 .max_instructions = m_plan.options.max_instructions,
                 .max_heap = m_plan.options.max_memory,
                 .stop = m_session.stop,
                 .progress = m_session.on_progress,
                 .observer = observer};
    if (limits) {
        m_options.max_instructions = limits->cpu;
        // As in a record's limits, 0 means that the heap has only the network's.
        m_options.max_heap = limits->memory == 0 ? std::nullopt : std::optional(limits->memory);
    }
    m_argument_file = argument_file(step);
    const scenario::Step& current = m_plan.steps[step];
    // Timers wait until the answers are in place, since they may need them.
    if (!calls_task(current) && !std::holds_alternative<scenario::Answer>(current.action)) {
        fire_due_timers(m_subnet, m_background);
    }
    std::visit([this](const auto& action) { this->perform(action); }, current.action);
    return std::exchange(m_record, std::nullopt);
}

std::filesystem::path StepRunner::argument_file(size_t step) const {
    // The file is for the call given outside the scenario, which is last and has no origin.
    const bool takes_file = step + 1 == m_plan.steps.size() && m_plan.steps[step].origin.empty();
    return takes_file ? m_plan.options.icp.argument_file : "";
}

void StepRunner::add_module(const scenario::ModuleFile& module) {
    const scenario::Options& options = m_plan.options;
    Canister& canister = create(module);
    if (module.name == m_plan.target && !options.snapshot.empty()) {
        const uint64_t taken_at =
            restore_snapshot(options.snapshot, canister, m_loader.of_module(module), m_files);
        if (!options.ledger_time) m_subnet.time = taken_at;
        return;
    }
    if (module.name == m_plan.target && !options.icp.stable_memory.empty()) {
        canister.stable = StableMemory(m_files.image(options.icp.stable_memory, "stable memory"));
    }
    if (!is_installed_by_call(module.name)) install(canister, module, {}, false, {});
}

Canister& StepRunner::create(const scenario::ModuleFile& module) {
    const Principal id = m_subnet.names.resolve(module.name);
    m_loader.of_module(module);
    Canister& canister = create_canister(m_subnet, module.name, id,
                                         canister_settings(m_plan, module, m_subnet.names));
    canister.settings.variables.shared = m_canister_ids;
    if (module.canister.balance) canister.state.balance = *module.canister.balance;
    m_modules[module.name] = module;
    return canister;
}

void StepRunner::install(Canister& canister, const scenario::ModuleFile& module,
                         InstallRequest request, bool is_profiled,
                         const std::filesystem::path& arguments) {
    const std::string function(canister.code ? "upgrade" : request.hook);
    request.code = m_loader.of_module(module);
    const std::vector<Principal>& controllers = canister.settings.controllers;
    if (controllers.empty())
        throw InputError("{} has no controller that could change its code",
                         printable(canister.name));
    request.sender = controllers.front();
    // As dfx and icp-cli do, unasked.
    if (request.heap == HeapPersistence::unspecified && canister.code && request.code->keeps_heap())
        request.heap = HeapPersistence::keep;
    const Bytes argument = encode_arguments(request.code->interface, Slot::init,
                                            fmt::format("{}.{}", canister.name, request.hook),
                                            module.init, arguments, m_files, m_subnet.names);
    request.argument = argument;
    measure(canister.name, function, is_profiled,
            [&](Meter& meter) { return install_code(m_subnet, meter, canister, request); });
}

void StepRunner::perform(const scenario::Deploy& deploy) {
    add_module(deploy.module);
}

void StepRunner::perform(const scenario::Upgrade& upgrade) {
    install(canister_named(upgrade.module.name), upgrade.module,
            {.hook = post_upgrade_hook,
             .heap = upgrade.drops_heap ? HeapPersistence::replace : HeapPersistence::unspecified},
            upgrade.profile.has_value(), m_argument_file);
}

void StepRunner::perform(const scenario::Call& call) {
    if (!call.contract.empty() && m_subnet.names.resolve(call.contract).empty())
        return call_method({}, management_interface(), caller_of(call, nullptr), call);
    Canister& canister = callee_of(call);
    if (is_install_hook(call.function)) {
        install_by_call(canister, call);
    } else if (task_context(call.function) && canister.entry_point(call.function)) {
        measure(canister.name, call.function, call.profile.has_value(),
                [&](Meter& meter) { return run_task(m_subnet, meter, canister, call.function); });
    } else {
        if (!canister.code) throw InputError("{} is not installed", printable(canister.name));
        require_method(*canister.code, canister.name, call.function);
        // A copy, since the call may replace the code.
        call_method(canister.id, Interface(canister.code->interface), caller_of(call, &canister),
                    call);
    }
}

void StepRunner::install_by_call(Canister& canister, const scenario::Call& call) {
    if (canister.code) {
        throw InputError("{} has its code already, so {} cannot run; upgrade it with {}",
                         printable(canister.name), call.function, Setting::upgrade_from);
    }
    if (!m_modules.contains(canister.name))
        throw InputError("{} has no module to install", printable(canister.name));
    scenario::ModuleFile module = m_modules.at(canister.name);
    if (!call.arguments.words.empty() || !call.arguments.text.empty()) module.init = call.arguments;
    install(canister, module, {.hook = call.function}, call.profile.has_value(), m_argument_file);
}

void StepRunner::call_method(const Principal& callee, const Interface& interface,
                             const Principal& caller, const scenario::Call& call) {
    if (!call.no_auth.empty())
        throw InputError("no_auth is for Soroban contracts; give another source instead");
    Request request{
        .callee = callee,
        .method = call.function,
        .argument = encode_arguments(interface, Slot::arguments, call.function, call.arguments,
                                     m_argument_file, m_files, m_subnet.names),
        .cycles = call.cycles};
    const Response response = measure(
        m_subnet.names.name_of(callee), call.function, call.profile.has_value(),
        [&](Meter& meter) { return Router(m_subnet, meter).call(std::move(request), caller); });
    if (response.failure) return;
    if (m_record)
        m_record->facts.result = interface.show(Slot::reply, call.function, response.data);
    if (call.result.empty()) return;
    const auto values = interface.decode(Slot::reply, call.function, response.data);
    if (!values || values->empty()) {
        throw InputError("the reply has no value to name '{}'", printable(call.result));
    }
    m_subnet.names.add_result(call.result, values->front());
}

void StepRunner::perform(const scenario::Advance& advance) {
    if (advance.ledgers != 0) warn_once("a canister sees no ledgers; only the seconds advance");
    advance_time(m_subnet, advance.seconds, m_background);
}

void StepRunner::perform(const scenario::Answer& answer) {
    m_subnet.answers[{m_subnet.names.resolve(answer.canister), answer.method}].push_back(
        {answer.url, scripted_response(answer, m_subnet.names)});
}

void StepRunner::perform(const scenario::Asset& /*asset*/) {
    throw InputError("built-in assets are Stellar's; deploy a ledger canister, or answer for one");
}

void StepRunner::perform(const scenario::Upload& /*upload*/) {
    throw InputError("a canister's code is not uploaded apart; use 'deploy'");
}

Response StepRunner::measure(const std::string& canister, const std::string& function,
                             bool is_profiled, const Work& work) {
    const std::string call = fmt::format("{}.{}", canister, function);
    Meter meter(is_profiled ? m_options
                            : MeterOptions{.profiles = static_cast<bool>(m_session.explain_failure),
                                           .is_set_up = true,
                                           .max_instructions = m_plan.options.max_instructions,
                                           .max_heap = m_plan.options.max_memory,
                                           .stop = m_session.stop,
                                           .progress = m_session.on_progress});
    Response response = work(meter);
    if (is_profiled) {
        m_record = meter.finish(canister, call, response, m_subnet.prices);
        return response;
    }
    for (const std::string& warning : meter.warnings()) warn_once(warning);
    if (!response.failure) return response;
    if (m_session.stopped())
        throw InputError("interrupted in {}, before any profile", printable(call));
    std::string text = printable_lines(as_text(response.data));
    if (m_session.explain_failure) {
        text += "\n\n" + m_session.explain_failure(
                             {call, meter.finish(canister, call, response, m_subnet.prices)});
    }
    throw InputError("{} failed during set-up.\n{}", printable(call), text);
}

Principal StepRunner::caller_of(const scenario::Call& call, const Canister* canister) const {
    const scenario::IcpOptions& options = m_plan.options.icp;
    const std::string& sender = call.source.empty() ? options.caller : call.source;
    if (!sender.empty()) return m_subnet.names.resolve(sender);
    // A created canister's controller is a canister, which sends no ingress.
    const auto module = canister != nullptr ? m_modules.find(canister->name) : m_modules.end();
    const scenario::CanisterOptions own =
        module != m_modules.end() ? module->second.canister : scenario::CanisterOptions{};
    return m_subnet.names.resolve(controller_names(options, own).front());
}

Canister& StepRunner::canister_named(const std::string& name) {
    if (Canister* canister = m_subnet.find(m_subnet.names.resolve(name))) return *canister;
    std::vector<std::string> known;
    for (const auto& [id, canister] : m_subnet.canisters) {
        if (canister.status != Status::deleted) known.push_back(canister.name);
    }
    std::ranges::sort(known);
    throw InputError("there is no canister '{}'; the loaded ones are: {}{}", printable(name),
                     printable(first_few(known)), suggestion(name, known));
}

Canister& StepRunner::callee_of(const scenario::Call& call) {
    if (!call.contract.empty()) return canister_named(call.contract);
    if (!m_plan.target.empty()) return canister_named(m_plan.target);
    std::vector<std::string> candidates;
    for (const auto& [name, module] : m_modules) {
        const Canister& canister = m_subnet.canisters.at(m_subnet.names.resolve(name));
        const Code& code = canister.code ? *canister.code : *m_loader.of_module(module);
        if (m_modules.size() == 1 || code.find_method(call.function) != nullptr)
            candidates.push_back(name);
    }
    if (candidates.size() == 1) return canister_named(candidates.front());
    const std::string function = printable(call.function);
    if (candidates.empty()) throw InputError("no loaded canister has a method '{}'", function);
    throw InputError("several canisters have '{0}': {1}; write NAME.{0}", function,
                     printable(first_few(candidates)));
}

bool StepRunner::is_installed_by_call(const std::string& name) const {
    return std::ranges::any_of(m_plan.steps, [&](const scenario::Step& step) {
        const auto* call = std::get_if<scenario::Call>(&step.action);
        if (call == nullptr || !is_install_hook(call->function)) return false;
        return name == (call->contract.empty() ? m_plan.target : call->contract);
    });
}

void StepRunner::warn_once(const std::string& warning) {
    if (m_warned.insert(warning).second) m_session.warn(warning);
}

}  // namespace costprof::icp

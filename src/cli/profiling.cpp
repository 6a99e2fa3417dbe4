#include "cli/profiling.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "cli/chain.hpp"
#include "cli/outputs.hpp"
#include "cli/stellar_variables.hpp"
#include "cli/terminal.hpp"
#include "icp/icp.hpp"
#include "profile/build.hpp"
#include "profile/saved.hpp"
#include "soroban/soroban.hpp"
#include "support/error.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {
using record::Platform;

/// Takes each profiled call from a chain, writes its files and prints its summary.
class Presenter {
public:
    Presenter(const Request& request, const std::vector<std::string>& call_names)
        : m_request(request), m_outputs(request.output, call_names) {
        m_style.colour = shows_colour(m_outputs.text_stream());
    }

    record::Sink sink() {
        return {.profiled = [this](record::ProfiledCall& call) { take(call); },
                .warn = [this](const std::string& message) { warn_once(message); },
                .progress = [this](uint64_t spent) { m_progress.show(spent); }};
    }

    /// `find_cost` may be empty. The files are written before it runs, since it may take long.
    void present(profile::Profile& profile, const std::function<record::FoundCost()>& find_cost) {
        for (const std::string& warning : profile.facts.warnings) warn_once(warning);
        const std::vector<std::string> files = m_outputs.write(profile);
        m_style.suggest_find_cost = !m_request.find_cost;
        if (std::exchange(m_has_printed, true)) print("\n");
        if (m_request.flags.options.trace) print(report::trace_text(profile, m_style) + "\n");
        print(report::summary(profile, m_request.output.metric, m_style));
        if (!files.empty()) print(fmt::format("\nWrote {}\n", printable(join(files))));
        if (m_request.find_cost && find_cost && !interrupt_requested) {
            profile.facts.found_cost = find_cost();
            print("\n" + report::found_cost_text(profile, m_style));
            m_outputs.write(profile);
        }
    }

    ExitStatus finish() {
        m_outputs.finish();
        return m_status;
    }

private:
    void take(record::ProfiledCall& call) {
        profile::Profile profile = profile::build(call.record, call.name, m_store,
                                                  {m_request.symbols.all_frames, Spelling::flag});
        if (profile.failure) m_status = ExitStatus::call_or_gate_failed;
        present(profile, call.find_cost);
    }

    void print(std::string_view text) {
        m_progress.clear();
        say(m_outputs.text_stream(), text);
    }

    void warn_once(const std::string& message) {
        m_progress.clear();
        if (m_warned.insert(message).second) warn(message);
    }

    const Request& m_request;
    Outputs m_outputs;
    symbols::SymbolStore m_store{m_request.symbols.symbols, m_request.symbols.source_roots};
    report::TextStyle m_style;
    Progress m_progress;
    std::set<std::string> m_warned;
    bool m_has_printed = false;
    ExitStatus m_status = ExitStatus::done;
};

Platform chain_of_step(const scenario::Step& step, const scenario::ModuleFile& module) {
    try {
        return chain_of_file(module.file);
    } catch (const InputError& error) {
        throw InputError("{}: {}", step.origin, error.what());
    }
}

/// That of the first module which has one: a real folder may hold others.
Platform chain_of_modules(const std::vector<scenario::ModuleFile>& modules, bool first_is_target) {
    for (size_t index = 0; !first_is_target && index + 1 < modules.size(); ++index) {
        try {
            return chain_of_file(modules[index].file);
        } catch (const InputError&) {
            continue;
        }
    }
    return chain_of_file((first_is_target ? modules.front() : modules.back()).file);
}

Platform chain_of_plan(const scenario::Plan& plan, const scenario::Flags& flags) {
    if (!plan.modules.empty()) return chain_of_modules(plan.modules, !flags.modules.wasm.empty());
    for (const scenario::Step& step : plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
            return chain_of_step(step, deploy->module);
        }
    }
    if (flags.scenario.empty() && flags.id.empty() && flags.options.snapshot.empty()) {
        throw InputError(
            "there is no contract to call; add --wasm FILE, --wasm-dir DIR, "
            "--scenario FILE, or --id ID with --snapshot FILE or --network NAME");
    }
    std::error_code ignored;
    return is_directory(flags.options.snapshot, ignored) ? Platform::icp : Platform::soroban;
}

void refuse_other_chains_flags(const Request& request, Platform chain) {
    if (chain == Platform::soroban && !request.icp_flags.empty()) {
        throw InputError("{} is for canisters, and this is a Soroban contract; leave it out",
                         request.icp_flags.front());
    }
    if (chain == Platform::icp && !request.soroban_flags.empty()) {
        const std::string& flag = request.soroban_flags.front();
        throw InputError("{} is for Soroban contracts, and this is a canister; {}", flag,
                         flag == "--source" ? "use --caller" : "leave it out");
    }
}

/// Removes `--help` from the function's arguments, and says whether it was there.
bool take_help_word(std::vector<std::string>& arguments) {
    return std::erase(arguments, "--help") + std::erase(arguments, "-h") != 0;
}

std::string describe(scenario::Plan plan, Platform chain, const scenario::Flags& flags) {
    scenario::Call call;
    if (!flags.function.empty() || !flags.arguments.empty()) {
        call = std::get<scenario::Call>(plan.steps.back().action);
    }
    if (!call.contract.empty()) plan.target = call.contract;
    return (chain == Platform::icp ? icp::describe_target : soroban::describe_target)(
        plan, call.function);
}

std::vector<std::string> call_names(const scenario::Plan& plan, const scenario::Flags& flags) {
    std::vector<std::string> names = scenario::profile_names(plan);
    if (!plan.options.icp.upgrade_from.empty() && names.empty()) names.emplace_back("upgrade");
    if (names.empty() && !flags.scenario.empty()) {
        throw InputError("{} profiles no call; add profile = \"NAME\" to a step, or give --fn",
                         printable(flags.scenario.string()));
    }
    if (names.empty()) {
        throw InputError("no function is named; add --fn NAME, or end with -- --help to list them");
    }
    if (std::ranges::count(names, names.back()) > 1) {
        throw InputError("the scenario and --fn both profile a call as '{}'; rename the step's",
                         printable(names.back()));
    }
    return names;
}

}  // namespace

ExitStatus profile_call(const Request& request) {
    scenario::Flags flags = request.flags;
    apply_call_variables(flags);
    const bool wants_help = take_help_word(flags.arguments);
    const scenario::Plan plan = scenario::plan_from(flags);
    const Platform chain = chain_of_plan(plan, flags);
    refuse_other_chains_flags(request, chain);
    if (wants_help) {
        say(stdout, printable_lines(describe(plan, chain, flags)));
        return ExitStatus::done;
    }
    Presenter presenter(request, call_names(plan, flags));
    catch_interrupt();
    (chain == Platform::icp ? icp::run_plan : soroban::run_plan)(plan, presenter.sink());
    return presenter.finish();
}

ExitStatus replay_transaction(const Request& request) {
    if (request.input.empty() == request.transaction.empty()) {
        throw InputError("replay takes either a saved case's folder or --tx FILE|HASH; give one");
    }
    soroban::Replay replay{.case_folder = request.input,
                           .transaction = request.transaction,
                           .modules = scenario::modules_from(request.flags.modules),
                           .resimulate = request.resimulate,
                           .options = request.flags.options};
    if (request.input.empty()) apply_network_variables(replay.options.soroban);
    Presenter presenter(request, {"replay"});
    catch_interrupt();
    soroban::replay(replay, presenter.sink());
    return presenter.finish();
}

ExitStatus report_saved(const Request& request) {
    profile::Profile saved = profile::load(request.input);
    Presenter presenter(request, {saved.name});
    presenter.present(saved, {});
    return presenter.finish();
}

}  // namespace costprof::cli

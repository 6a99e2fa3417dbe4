#include "cli/profiling.hpp"

#include <utility>

#include "api/plans.hpp"
#include "cli/presenter.hpp"
#include "cli/signals.hpp"
#include "cli/stellar_variables.hpp"
#include "cli/testing.hpp"
#include "profile/saved.hpp"
#include "project/project.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {
using record::Platform;

void refuse_other_chains_flags(const Request& request, Platform platform) {
    if (platform == Platform::soroban && !request.icp_flags.empty()) {
        throw InputError("{} is for canisters, and this is a Soroban contract; leave it out",
                         request.icp_flags.front());
    }
    if (platform == Platform::icp && !request.soroban_flags.empty()) {
        const std::string& flag = request.soroban_flags.front();
        throw InputError("{} is for Soroban contracts, and this is a canister; {}", flag,
                         flag == "--source" ? "use --caller" : "leave it out");
    }
}

/// Removes `--help` from the function's arguments, and says whether it was there.
bool take_help_word(std::vector<std::string>& arguments) {
    return std::erase(arguments, "--help") + std::erase(arguments, "-h") != 0;
}

std::string describe(scenario::Plan plan, Platform platform, const scenario::Flags& flags) {
    scenario::Call call;
    if (!flags.function.empty() || !flags.arguments.empty()) {
        call = std::get<scenario::Call>(plan.steps.back().action);
    }
    if (!call.contract.empty()) plan.target = call.contract;
    const auto opened = api::open_chain(platform, std::move(plan), {});
    return spell_settings(opened->describe(call.function), Spelling::flag);
}

}  // namespace

PlannedRun plan_run(const Request& request) {
    PlannedRun run{request.flags};
    apply_call_variables(run.flags);
    if (!request.project.empty()) {
        const auto announce = [](const build::Built& built) { announce_built(built, stderr); };
        for (const std::string& warning :
             project::add_project(request.project, run.flags, announce))
            warn(warning);
    }
    run.wants_help = take_help_word(run.flags.arguments);
    run.plan = scenario::plan_from(run.flags);
    run.platform = api::platform_of_plan(run.plan, run.flags);
    refuse_other_chains_flags(request, run.platform);
    return run;
}

ExitStatus profile_call(const Request& request) {
    const auto [flags, plan, platform, wants_help] = plan_run(request);
    if (wants_help) {
        say(stdout, printable_lines(describe(plan, platform, flags)));
        return ExitStatus::done;
    }
    const bool saves_state = !request.save_snapshot.empty();
    // A run that only saves its state need not profile a call.
    const bool has_call = !scenario::profile_names(plan).empty();
    Presenter presenter(
        request, plan,
        has_call || !saves_state ? api::call_names(plan, flags) : std::vector<std::string>());
    const chain::Session session = presenter.open_session(catch_interrupt());
    const auto opened = api::open_chain(platform, plan, session);
    chain::run_steps(*opened, session,
                     [&](const chain::ProfiledCall& call) { presenter.take(call, session); });
    const bool is_whole = !session.stopped();
    if (!is_whole) presenter.warn_of_missed_calls();
    presenter.use_baselines(is_whole);
    if (saves_state && is_whole) write_file(request.save_snapshot, opened->snapshot());
    return presenter.finish();
}

soroban::Replay plan_replay(const Request& request) {
    if (request.input.empty() == request.transaction.empty()) {
        throw InputError("replay takes either a saved case's folder or --tx FILE|HASH; give one");
    }
    soroban::Replay replay{.case_folder = request.input,
                           .transaction = request.transaction,
                           .modules = scenario::modules_from(request.flags.modules),
                           .resimulate = request.resimulate,
                           .options = request.flags.options};
    // With a snapshot, only a hash needs the network.
    std::error_code ignored;
    const bool is_local =
        !replay.options.snapshot.empty() &&
        (replay.transaction == "-" || std::filesystem::exists(replay.transaction, ignored));
    if (request.input.empty() && !is_local) apply_network_variables(replay.options.soroban);
    return replay;
}

ExitStatus replay_transaction(const Request& request) {
    const soroban::Replay replay = plan_replay(request);
    Presenter presenter(request, {.modules = replay.modules, .options = replay.options},
                        {"replay"});
    const chain::Session session = presenter.open_session(catch_interrupt());
    presenter.take(soroban::replay(replay, session), session);
    return presenter.finish();
}

ExitStatus report_saved(const Request& request) {
    const profile::Profile saved = profile::load(request.input);
    Presenter presenter(request, {}, {saved.name});
    presenter.present(saved);
    return presenter.finish();
}

}  // namespace costprof::cli

#include "cli/profiling.hpp"

#include <set>
#include <utility>

#include "api/plans.hpp"
#include "api/profiles.hpp"
#include "cli/baselines.hpp"
#include "cli/outputs.hpp"
#include "cli/stellar_variables.hpp"
#include "cli/terminal.hpp"
#include "cli/testing.hpp"
#include "profile/saved.hpp"
#include "project/project.hpp"
#include "soroban/replay/replay.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {
using record::Platform;

/// With `--baseline`, an output that ends in ".md" is for the changes.
bool is_for_changes(const Request& request, const std::string& path) {
    return !request.baseline.empty() && path.ends_with(".md");
}

OutputFlags outputs_for_profiles(const Request& request) {
    OutputFlags flags = request.output;
    for (std::string& path : flags.paths) {
        if (!is_for_changes(request, path)) continue;
        check_writable(path);
        path = "/dev/null";
    }
    return flags;
}

/// Takes each profiled call from a chain, writes its files and prints its summary.
class Presenter {
public:
    Presenter(const Request& request, const std::vector<std::string>& call_names,
              bool follow_upgrade = false)
        : m_request(request),
          m_outputs(outputs_for_profiles(request), call_names, follow_upgrade),
          m_baselines(request) {
        m_style.colour = shows_colour(m_outputs.text_stream());
        m_style.detail = detail_of(request.output);
    }

    /// Ctrl-C stops it.
    chain::Session open_session() {
        const StopToken stop = catch_interrupt();
        return {.stop = stop,
                .on_warning = [this](const std::string& message) { warn_once(message); },
                .on_progress = [this](uint64_t spent) { m_progress.show(spent); },
                .explain_failure =
                    [this, stop](const chain::ProfiledCall& call) {
                        return api::explain_failure(call, m_store, stop, build_options());
                    }};
    }

    void take(const chain::ProfiledCall& call, const chain::Session& session) {
        profile::Profile profile = api::advised_profile_of(call, m_store, session, build_options());
        if (!api::meets_expectation(call, profile)) m_status = ExitStatus::call_or_gate_failed;
        if (call.name.empty()) return;
        if (m_request.flags.options.strict && !profile.refusals.empty())
            m_status = ExitStatus::call_or_gate_failed;
        m_calls.push_back(profile::suite_call(profile, call.name));
        // The files are written first, since finding the cost may take long.
        present(profile);
        if (m_request.find_cost && chain::ran_out(call.record) && !session.stopped()) {
            profile.facts.found_cost =
                chain::find_cost(*call.call, call.record.facts.limits, session);
            print("\n" + report::found_cost_text(profile, m_style));
            m_outputs.write(profile);
        }
    }

    void present(const profile::Profile& profile) {
        for (const std::string& warning : profile.facts.warnings) warn_once(warning);
        std::vector<std::string> files = m_outputs.write(profile);
        std::erase(files, "/dev/null");
        m_style.suggest_find_cost = !m_request.find_cost;
        if (std::exchange(m_has_printed, true) && !m_request.output.quiet) print("\n");
        if (m_request.flags.options.trace) print(report::trace_text(profile, m_style) + "\n");
        print(report::summary(api::with_local_paths(profile), m_request.output.metric, m_style));
        const bool has_more = m_style.detail == report::Detail::brief && !profile.failure;
        print_written(files, has_more ? "--verbose prints the rest\n" : "");
    }

    void use_baselines(bool is_whole) {
        std::vector<std::string> files;
        if (const auto changes = m_baselines.compare(m_calls, !is_whole)) {
            const auto render = [&](report::ComparisonFormat format) {
                return report::render_comparison(*changes, format, m_request.output.metric,
                                                 m_style);
            };
            print("\n" + render(report::ComparisonFormat::text));
            for (const std::string& path : m_request.output.paths) {
                if (is_for_changes(m_request, path))
                    write_file(files.emplace_back(path),
                               render(report::ComparisonFormat::markdown));
            }
            if (!changes->passed()) m_status = ExitStatus::call_or_gate_failed;
        }
        m_baselines.save(m_calls, is_whole, files);
        print_written(files, "");
    }

    ExitStatus finish() {
        m_outputs.finish();
        return m_status;
    }

private:
    [[nodiscard]] profile::BuildOptions build_options() const {
        return {m_request.symbols.all_frames, Spelling::flag};
    }

    void print(std::string_view text) {
        m_progress.clear();
        say(m_outputs.text_stream(), text);
    }

    void print_written(const std::vector<std::string>& files, std::string text) {
        if (!files.empty()) text += fmt::format("Wrote {}\n", printable(join(files)));
        if (!text.empty() && !m_request.output.quiet) print("\n" + text);
    }

    void warn_once(const std::string& message) {
        m_progress.clear();
        if (m_warned.insert(message).second) warn(message);
    }

    const Request& m_request;
    Outputs m_outputs;
    Baselines m_baselines;
    std::vector<profile::SuiteCall> m_calls;
    symbols::SymbolStore m_store{m_request.symbols.debug_builds, m_request.symbols.source_roots};
    report::TextStyle m_style;
    Progress m_progress;
    std::set<std::string> m_warned;
    bool m_has_printed = false;
    ExitStatus m_status = ExitStatus::done;
};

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

ExitStatus profile_call(const Request& request) {
    scenario::Flags flags = request.flags;
    apply_call_variables(flags);
    if (!request.project.empty()) {
        const auto announce = [](const build::Built& built) { announce_built(built, stderr); };
        for (const std::string& warning : project::add_project(request.project, flags, announce))
            warn(warning);
    }
    const bool wants_help = take_help_word(flags.arguments);
    const scenario::Plan plan = scenario::plan_from(flags);
    const Platform platform = api::platform_of_plan(plan, flags);
    refuse_other_chains_flags(request, platform);
    if (wants_help) {
        say(stdout, printable_lines(describe(plan, platform, flags)));
        return ExitStatus::done;
    }
    const bool saves_state = !request.save_snapshot.empty();
    if (saves_state) check_writable(request.save_snapshot);
    // A run that only saves its state need not profile a call.
    const bool has_call = !scenario::profile_names(plan).empty();
    Presenter presenter(
        request,
        has_call || !saves_state ? api::call_names(plan, flags) : std::vector<std::string>(),
        has_call && !plan.options.icp.upgrade_from.empty());
    const chain::Session session = presenter.open_session();
    const auto opened = api::open_chain(platform, plan, session);
    chain::run_steps(*opened, session,
                     [&](const chain::ProfiledCall& call) { presenter.take(call, session); });
    presenter.use_baselines(!session.stopped());
    if (saves_state && !session.stopped()) write_file(request.save_snapshot, opened->snapshot());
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
    // With a snapshot, only a hash needs the network.
    std::error_code ignored;
    const bool is_local =
        !replay.options.snapshot.empty() &&
        (replay.transaction == "-" || std::filesystem::exists(replay.transaction, ignored));
    if (request.input.empty() && !is_local) apply_network_variables(replay.options.soroban);
    Presenter presenter(request, {"replay"});
    const chain::Session session = presenter.open_session();
    presenter.take(soroban::replay(replay, session), session);
    return presenter.finish();
}

ExitStatus report_saved(const Request& request) {
    const profile::Profile saved = profile::load(request.input);
    Presenter presenter(request, {saved.name});
    presenter.present(saved);
    return presenter.finish();
}

}  // namespace costprof::cli

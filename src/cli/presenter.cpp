#include "cli/presenter.hpp"

#include <algorithm>
#include <utility>

#include "api/plans.hpp"
#include "api/profiles.hpp"
#include "cli/file_checks.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::cli {
namespace {

/// With `--baseline`, an output that ends in ".md" is for the changes.
bool is_for_changes(const Request& request, const std::string& path) {
    return !request.baseline.empty() && path.ends_with(".md");
}

OutputFlags outputs_for_profiles(const Request& request) {
    OutputFlags flags = request.output;
    for (std::string& path : flags.paths) {
        if (is_for_changes(request, path)) path = "/dev/null";
    }
    return flags;
}

}  // namespace

Presenter::Presenter(const Request& request, const scenario::Plan& plan,
                     std::vector<std::string> call_names)
    : m_request(request),
      m_call_names(std::move(call_names)),
      m_outputs(outputs_for_profiles(request), m_call_names,
                !plan.options.icp.upgrade_from.empty() && !scenario::profile_names(plan).empty()),
      m_baselines(request) {
    std::vector<std::string> paths = m_outputs.paths();
    std::ranges::copy_if(request.output.paths, std::back_inserter(paths),
                         [&](const std::string& path) { return is_for_changes(request, path); });
    check_outputs(request, plan, paths);
    api::check_inputs(plan, m_store);
    m_style.colour = shows_colour(m_outputs.text_stream());
    m_style.detail = detail_of(request.output);
}

chain::Session Presenter::open_session(const StopToken& stop) {
    return {.stop = stop,
            .on_warning = [this](const std::string& message) { warn_once(message); },
            .on_progress = [this](uint64_t spent) { m_progress.show(spent); },
            .explain_failure =
                [this, stop](const chain::ProfiledCall& call) {
                    return api::explain_failure(call, m_store, stop, build_options());
                }};
}

void Presenter::take(const chain::ProfiledCall& call, const chain::Session& session) {
    profile::Profile profile = api::advised_profile_of(call, m_store, session, build_options());
    if (!api::meets_expectation(call, profile)) m_status = ExitStatus::call_or_gate_failed;
    if (call.name.empty()) return;
    if (m_request.flags.options.strict && !profile.refusals.empty())
        m_status = ExitStatus::call_or_gate_failed;
    m_calls.push_back(profile::suite_call(profile, call.name));
    // The files are written first, since finding the cost may take long.
    present(profile);
    if (m_request.find_cost && chain::ran_out(call.record) && !session.stopped()) {
        profile.facts.found_cost = chain::find_cost(*call.call, call.record.facts.limits, session);
        if (session.stopped()) return;
        print("\n" + report::found_cost_text(profile, m_style));
        m_outputs.write(profile);
    }
}

void Presenter::present(const profile::Profile& profile) {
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

void Presenter::warn_of_missed_calls() {
    std::set<std::string_view> taken;
    for (const profile::SuiteCall& call : m_calls) taken.insert(call.call);
    std::vector<std::string> missed = m_call_names;
    std::erase_if(missed, [&](const std::string& name) { return taken.contains(name); });
    if (missed.empty()) return;
    warn_once(fmt::format("{} of {} calls were not profiled: {}", with_commas(missed.size()),
                          with_commas(m_call_names.size()), printable(first_few(missed, 3))));
}

void Presenter::use_baselines(bool is_whole) {
    std::vector<std::string> files;
    if (const auto changes = m_baselines.compare(m_calls, !is_whole)) {
        const auto render = [&](report::ComparisonFormat format) {
            return report::render_comparison(*changes, format, m_request.output.metric, m_style);
        };
        print("\n" + render(report::ComparisonFormat::text));
        for (const std::string& path : m_request.output.paths) {
            if (is_for_changes(m_request, path))
                write_file(files.emplace_back(path), render(report::ComparisonFormat::markdown));
        }
        if (!changes->passed()) m_status = ExitStatus::call_or_gate_failed;
    }
    m_baselines.save(m_calls, is_whole, files);
    print_written(files, "");
}

ExitStatus Presenter::finish() {
    m_outputs.finish();
    return m_status;
}

profile::BuildOptions Presenter::build_options() const {
    return {m_request.symbols.all_frames, Spelling::flag};
}

void Presenter::print(std::string_view text) {
    m_progress.clear();
    say(m_outputs.text_stream(), text);
}

void Presenter::print_written(const std::vector<std::string>& files, std::string text) {
    if (!files.empty()) text += fmt::format("Wrote {}\n", printable(join(files)));
    if (!text.empty() && !m_request.output.quiet) print("\n" + text);
}

void Presenter::warn_once(const std::string& message) {
    m_progress.clear();
    if (m_warned.insert(message).second) warn(message);
}

}  // namespace costprof::cli

// What the command prints in the terminal.

#include "report/report.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"

namespace costprof::report {
namespace {

/// Repeats the failure at the end, because the summary's first line may have scrolled away.
Section failure_recap(const profile::Profile& profile) {
    if (!profile.failure) return {};
    return {"",
            {Paragraph{{{profile.failure->label, Tone::bad},
                        {" " + blamed_place(profile, *profile.failure)},
                        {profile.failure->doubt.empty() ? "" : " (inferred)", Tone::dim}}}}};
}

}  // namespace

std::string summary(const profile::Profile& profile, Metric metric, const TextStyle& style) {
    constexpr size_t listed = 12;
    constexpr size_t unexecuted_rows = 3;
    constexpr double notable_waste = 0.01;
    // After a failure, costs matter little unless a budget ran out, so show fewer rows.
    const size_t ranked = profile.failure && profile.failure->limit.empty() ? 3 : 8;
    if (profile.failure && profile.failure->limit == "memory" && metric == Metric::cpu) {
        metric = Metric::memory;
    }
    Document document = verdict_sections(profile, style);
    document.insert(document.end(), {
                                        caught_section(profile, listed),
                                        emitted_section(profile, listed),
                                        limits_section(profile),
                                        fee_section(profile),
                                        contracts_section(profile, metric, listed),
                                        functions_section(profile, metric, ranked),
                                        lines_section(profile, metric, ranked),
                                        unexecuted_section(profile, unexecuted_rows, notable_waste),
                                        notes_section(profile),
                                        failure_recap(profile),
                                    });
    return to_terminal(document, style.colour);
}

std::string failure_text(const profile::Profile& profile) {
    return to_terminal(verdict_sections(profile, {.suggest_find_cost = false}), false);
}

std::string trace_text(const profile::Profile& profile, const TextStyle& style) {
    Section section = trace_section(profile);
    if (section.blocks.empty()) section.say("The trace is empty: no contract was called.");
    return to_terminal({section}, style.colour);
}

std::string found_cost_text(const profile::Profile& profile, const TextStyle& style) {
    return to_terminal({found_cost_section(profile)}, style.colour);
}

}  // namespace costprof::report

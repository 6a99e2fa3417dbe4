#include "report/report.hpp"

#include "profile/older_fee.hpp"
#include "profile/saved.hpp"
#include "report/formats.hpp"

namespace costprof::report {

Metric default_metric(const profile::Profile& profile) {
    const bool is_memory =
        profile.failure ? profile.failure->limit == "memory"
                        : !profile.refusals.empty() && profile.refusals.front().kind == "memory";
    return is_memory ? Metric::memory : Metric::cpu;
}

// NOLINTNEXTLINE(misc-no-recursion): once
std::string render(const profile::Profile& profile, Format format, std::optional<Metric> chosen) {
    if (format != Format::json && profile::lacks_fee_frames(profile))
        return render(profile::with_fee_frames(profile), format, chosen);
    const bool is_viewer = format == Format::svg || format == Format::html;
    const Metric metric = chosen.value_or(is_viewer ? default_metric(profile) : Metric::cpu);
    switch (format) {
        case Format::svg:
            return render_svg(profile, metric);
        case Format::html:
            return render_html(profile, metric);
        case Format::folded:
            return render_folded(profile, metric);
        case Format::pprof:
            return render_pprof(profile, metric);
        case Format::speedscope:
            return render_speedscope(profile, metric);
        case Format::json:
            break;
    }
    return profile::to_json(profile);
}

}  // namespace costprof::report

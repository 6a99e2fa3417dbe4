#include "report/report.hpp"

#include "profile/older_fee.hpp"
#include "profile/saved.hpp"
#include "report/formats.hpp"

namespace costprof::report {

// NOLINTNEXTLINE(misc-no-recursion): once
std::string render(const profile::Profile& profile, Format format, Metric metric) {
    if (format != Format::json && profile::lacks_fee_frames(profile))
        return render(profile::with_fee_frames(profile), format, metric);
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

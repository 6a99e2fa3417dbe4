// Checks that any text is rejected as a saved profile, or can be rendered and compared.

#include <cstdlib>

#include "profile/saved.hpp"
#include "report/report.hpp"
#include "support/bytes.hpp"
#include "support/error.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    using enum report::Format;
    profile::Profile read;
    try {
        read = profile::from_json(as_text({data, size}), "fuzz.json");
    } catch (const InputError&) {
        return 0;
    }
    const std::string saved = profile::to_json(read);
    if (profile::to_json(profile::from_json(saved, "saved.json")) != saved) std::abort();

    const auto metric = static_cast<profile::Metric>(size % 3);
    for (const report::Format format : {svg, html, folded, pprof, speedscope}) {
        report::render(read, format, metric);
    }
    report::summary(read, metric, {});
    report::trace_text(read, {});
    report::found_cost_text(read, {});

    const profile::Comparison comparison{.calls = {profile::compare_call("fuzz", read, read, {})}};
    for (const auto format : {report::ComparisonFormat::markdown, report::ComparisonFormat::svg}) {
        report::render_comparison(comparison, format, metric, {});
    }
    return 0;
}

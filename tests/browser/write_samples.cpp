// `write_samples DIR` writes the reports that the browser tests open.

#include "profile/merge.hpp"
#include "report/report.hpp"
#include "samples/samples.hpp"
#include "support/files.hpp"

namespace {

using namespace costprof;

/// 5,000 calls, of which the last two differ from the rest.
profile::Suite sample_suite() {
    profile::Suite suite;
    profile::ProfileMerger merged;
    for (const profile::Profile& one :
         {samples::swap(), samples::panicked(), samples::everything(samples::hostile)}) {
        profile::SuiteCall call{.test = one.failure ? one.failure->label : "swaps",
                                .call = one.facts.call,
                                .page = suite.pages.size()};
        suite.pages.push_back(report::packed_page(one, call, profile::Metric::cpu));
        suite.calls.resize(suite.calls.empty() ? 4998 : suite.calls.size() + 1, call);
        merged.add(one, {});
    }
    suite.limits = {{"cpu", "instructions", 0, 100}};
    for (profile::SuiteCall& call : suite.calls) call.used = {1};
    suite.merged = std::move(merged.sum);
    return suite;
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2) return 2;
    const std::filesystem::path folder = words[1];
    const auto write = [&](const std::string& name, const profile::Profile& profile) {
        const auto cpu = profile::Metric::cpu;
        write_file(folder / (name + ".html"), report::render(profile, report::Format::html, cpu));
        write_file(folder / (name + ".svg"), report::render(profile, report::Format::svg, cpu));
    };
    write("swap", samples::swap());
    write("panicked", samples::panicked());
    write("runaway", samples::runaway());
    write("hostile", samples::everything(samples::hostile));
    write("large", samples::large(100'000, 8));
    write("deep", samples::large(80, 1));
    const profile::Comparison comparison{
        {}, {profile::compare_call("swap", samples::swap(), samples::runaway(), {})}};
    for (const auto& [name, format] : {std::pair("compared.html", report::ComparisonFormat::html),
                                       {"compared.svg", report::ComparisonFormat::svg}}) {
        write_file(folder / name, report::render_comparison(comparison, format, {}, {}));
    }
    write_file(folder / "suite.html",
               report::render_suite(sample_suite(), nullptr, report::SuiteFormat::html,
                                    profile::Metric::cpu, {}));
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

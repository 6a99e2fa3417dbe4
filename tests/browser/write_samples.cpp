// `write_samples DIR` writes the reports that the browser tests open.

#include "report/report.hpp"
#include "samples/samples.hpp"
#include "support/files.hpp"

int main(int count, char** words) try {
    using namespace costprof;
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
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

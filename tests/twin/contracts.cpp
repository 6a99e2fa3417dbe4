#include "twin/contracts.hpp"

#include <sstream>

#include "support/text.hpp"

namespace costprof::testing {

namespace fs = std::filesystem;

fs::path built(std::string_view file) {
    return fs::path(COSTPROF_TWIN_CONTRACTS) / file;
}

Words words(std::string_view text) {
    std::istringstream stream{std::string(text)};
    return {std::istream_iterator<std::string>(stream), {}};
}

std::string TwinTest::add(const std::string& contract, bool with_twin, const std::string& name) {
    const std::string stem = name.empty() ? contract : name;
    fs::copy(built(contract + ".wasm"), folder / (stem + ".wasm"),
             fs::copy_options::overwrite_existing);
    fs::remove(folder / (stem + ".twin"));
    if (with_twin) fs::create_symlink(built(contract + ".twin"), folder / (stem + ".twin"));
    return stem + ".wasm";
}

Profiled TwinTest::profile(Words arguments) {
    arguments.insert(arguments.begin() + (arguments[0] == "replay" ? 1 : 0),
                     {"--output", "profile.json"});
    Finished finished = run_profiler(std::move(arguments), folder.path());
    if (finished.status > 1) throw std::runtime_error(finished.err);
    return {std::move(finished), profile::load(folder / "profile.json")};
}

Profiled TwinTest::call_added(std::string_view contracts, std::string_view call, Words flags,
                              bool with_twins) {
    const char* flag = "--wasm";
    for (const std::string& contract : words(contracts)) {
        flags.insert(flags.end(), {std::exchange(flag, "--extra-wasm"), add(contract, with_twins)});
    }
    flags.emplace_back("--");
    std::ranges::copy(words(call), std::back_inserter(flags));
    return profile(std::move(flags));
}

Profiled TwinTest::call(std::string_view contracts, std::string_view call, Words flags) {
    Profiled run = call_added(contracts, call, std::move(flags), true);
    EXPECT_EQ(run.finished.err, "");
    return run;
}

Profiled TwinTest::call_without_twins(std::string_view contracts, std::string_view call,
                                      Words flags) {
    return call_added(contracts, call, std::move(flags), false);
}

std::string source_at(const Profiled& run, profile::Location at) {
    return std::string(trim(profile::SourceLines(run.profile).at(at)));
}

Words backtrace_of(const Profiled& run) {
    Words frames;
    for (const profile::BacktraceFrame& frame : run.profile.failure.value().backtrace) {
        if (frame.at.line != 0) frames.push_back(frame.function + ": " + source_at(run, frame.at));
    }
    return frames;
}

std::string cause_of(const Profiled& run) {
    const profile::Failure& failure = run.profile.failure.value();
    return failure.message + "\n" + join(failure.details, "\n");
}

std::map<std::string, std::string> values_of(const profile::BacktraceFrame& frame) {
    std::map<std::string, std::string> values;
    for (const record::Variable& variable : frame.variables) values[variable.name] = variable.value;
    return values;
}

}  // namespace costprof::testing

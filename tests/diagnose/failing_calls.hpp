#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "testing/marked_sites.hpp"
#include "testing/profiled.hpp"

namespace costprof::testing {

inline void PrintTo(const MarkedSite& site, std::ostream* out) {
    *out << fmt::format("{}", fmt::join(site.words, " "));
}

inline std::string site_name(const ::testing::TestParamInfo<MarkedSite>& site) {
    return fmt::format("{}_{}", site.param.words.front(), site.index);
}

inline std::string place_of(const MarkedSite& site) {
    return fmt::format("{}:{}", site.file, site.line);
}

/// `words` are the function and its arguments.
inline Profiled call_failures(const std::vector<std::string>& words,
                              std::vector<std::string> flags = {},
                              const std::filesystem::path& module = example("failures")) {
    flags.insert(flags.end(), {"--wasm", module, "--"});
    flags.insert(flags.end(), words.begin(), words.end());
    return profile_call(std::move(flags));
}

/// The place that the summary quotes; empty if there is none.
inline std::string culprit_of(const Profiled& run) {
    const profile::Failure& failure = run.profile.failure.value();
    return failure.culprit ? run.text(failure.backtrace[*failure.culprit].at) : "";
}

}  // namespace costprof::testing

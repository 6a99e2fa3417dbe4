// Comparisons in which the two sides end differently.

#include <gmock/gmock.h>

#include <utility>

#include "report/report.hpp"
#include "samples/samples.hpp"

namespace costprof::report {
namespace {

using profile::FrameKind;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* green = "\x1b[1;32m";

std::string ungated(const profile::Profile& base, const profile::Profile& next,
                    ComparisonFormat format) {
    return render_comparison({{}, {profile::compare_call("swap", base, next, {})}}, format, {},
                             {.colour = true});
}

/// It panics before it writes the reserves, and so costs less.
profile::Profile failed_early() {
    profile::Profile profile = samples::panicked();
    profile.totals.cpu -= std::exchange(profile.stacks[11].self.cpu, 0);
    return profile;
}

/// A function that hashes, with `marker` between the two if it is not empty.
profile::Profile hashing(const std::string& marker, uint64_t cost) {
    profile::Profile profile = samples::empty();
    auto parent = samples::add(profile, 0, {FrameKind::function, "pool", "mine"}, {.self = {10}});
    if (!marker.empty())
        parent = samples::add(profile, parent, {FrameKind::loop, "pool", marker}, {.self = {5}});
    samples::add(profile, parent, {FrameKind::host, "", "sha256"}, {.self = {cost}});
    return profile;
}

TEST(Runaway, OnOneSideSplitsNothingUnderIt) {
    for (const char* marker : {"LOOP", "RECURSION"}) {
        const auto is_paired = AllOf(Not(HasSubstr("(gone)")), Not(HasSubstr("(new)")));
        EXPECT_THAT(ungated(hashing("", 100), hashing(marker, 900), ComparisonFormat::svg),
                    AllOf(is_paired, HasSubstr("sha256: 100 → 900"),
                          HasSubstr("mine: 110 → 915 instructions · the new side runs away here")));
        EXPECT_THAT(ungated(hashing(marker, 900), hashing("", 100), ComparisonFormat::svg),
                    AllOf(is_paired, HasSubstr("sha256: 900 → 100")));
    }
}

TEST(NewFailure, LeadsEveryFormatAndIsNoSaving) {
    const auto as = [](ComparisonFormat format) {
        return ungated(samples::swap(), failed_early(), format);
    };
    EXPECT_THAT(
        as(ComparisonFormat::text),
        AllOf(ContainsRegex("^[^\n]*now fails: [^\n]*PANIC: Overflow[^\n]*pool.rs:7:19\nattempt"),
              HasSubstr("-240,000"), Not(HasSubstr(green))));
    EXPECT_THAT(as(ComparisonFormat::markdown),
                StartsWith("**swap** now fails: **[PANIC: Overflow]** in"));
    EXPECT_THAT(as(ComparisonFormat::html),
                AllOf(ContainsRegex("<main>\n<div[^\n]*\n<section>\n<p>[^\n]*now fails"),
                      Not(HasSubstr(R"(<span class="good">)"))));
    EXPECT_THAT(as(ComparisonFormat::svg),
                AllOf(ContainsRegex(R"(<tspan class="bad"[^>]*>now fails: .PANIC: Overflow)"),
                      HasSubstr(R"(<g class="pill">)")));
    EXPECT_THAT(
        as(ComparisonFormat::json),
        ContainsRegex(R"("new_failures": [^}]*"swap","label":".PANIC: Overflow."[^:]*"passed")"));
}

TEST(NewFailure, IsNotAFallInCostOrAFailureThatWasMended) {
    EXPECT_THAT(ungated(samples::panicked(), failed_early(), ComparisonFormat::text),
                AllOf(Not(HasSubstr("now fails")), HasSubstr(green)));
    EXPECT_THAT(ungated(samples::runaway(), samples::swap(), ComparisonFormat::svg),
                AllOf(Not(HasSubstr("now fails")), HasSubstr(R"(<tspan class="good")")));
}

TEST(NewFailure, OrAMissingCallHeadsTheFlamegraphOfAFolder) {
    profile::Comparison folder{{},
                               {profile::compare_call("a", samples::swap(), samples::swap(), {}),
                                profile::compare_call("b", samples::swap(), std::nullopt, {})}};
    const auto picture = [&] { return render_comparison(folder, ComparisonFormat::svg, {}, {}); };
    EXPECT_THAT(picture(), ContainsRegex(R"(class="bad"[^>]*>b is missing<)"));
    for (const char* name : {"c", "d"})
        folder.calls.push_back(profile::compare_call(name, samples::swap(), failed_early(), {}));
    EXPECT_THAT(picture(), ContainsRegex(R"(class="bad"[^>]*>c now fails[^<]*and 1 more)"));
}

TEST(NewFailure, LeadsTheChangesFromABaseline) {
    const auto changes = [](const std::string& outcome, ComparisonFormat format) {
        const auto comparison = profile::compare_baselines({{"pool.swap", {{900}, "997"}}},
                                                           {{"pool.swap", {{100}, outcome}}}, {});
        return render_comparison(comparison, format, {}, {.colour = true});
    };
    EXPECT_THAT(changes("[ERROR: Contract #3]", ComparisonFormat::markdown),
                StartsWith("**pool.swap** now fails: **[ERROR"));
    EXPECT_THAT(changes("[PANIC: Assert]", ComparisonFormat::text), Not(HasSubstr(green)));
    EXPECT_THAT(changes("[PANIC: Assert]", ComparisonFormat::json),
                HasSubstr(R"("label":"[PANIC: Assert]")"));
    EXPECT_THAT(changes("[PANIC, 2]", ComparisonFormat::text),
                AllOf(Not(HasSubstr("now fails")), HasSubstr(green)));
}

TEST(NewFailure, OfMemoryIsComparedByMemory) {
    profile::Profile next = samples::runaway();
    next.failure.value().limit = "memory";
    EXPECT_THAT(ungated(samples::swap(), next, ComparisonFormat::svg), HasSubstr(">width: bytes<"));
}

}  // namespace
}  // namespace costprof::report

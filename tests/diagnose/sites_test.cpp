// Runs the command on each failure that the example marks.

#include "diagnose/failing_calls.hpp"
#include "support/files.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using ::testing::AnyOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A modified copy of the example, in a folder with no source above it.
Profiled call_copy(const MarkedSite& site, const std::function<bool(std::string_view)>& drops) {
    TempDir folder;
    const Bytes module =
        wasm::without_custom_sections(read_file(example("failures"), "example"), drops);
    return call_failures(site.words, {}, folder.write("failures.wasm", as_text(module)));
}

class Site : public ::testing::TestWithParam<MarkedSite> {};

TEST_P(Site, GetsItsLabelAndLine) {
    const Profiled run = call_failures(GetParam().words);
    EXPECT_EQ(run.finished.status, 1);
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_EQ(failure.label, GetParam().label);
    EXPECT_EQ(culprit_of(run), place_of(GetParam()));
    EXPECT_EQ(failure.backtrace.back().function, GetParam().words.front());
    EXPECT_EQ(run.path_to(failure.stack).back(), GetParam().label);
    EXPECT_THAT(run.finished.out, HasSubstr(place_of(GetParam())));
}

TEST_P(Site, WithoutSourceNothingFalseIsSaid) {
    const Profiled run = call_copy(GetParam(), [](std::string_view) { return false; });
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_THAT(failure.label, AnyOf(GetParam().label, "[TRAP: Unreachable]"));
    if (failure.doubt.empty()) EXPECT_EQ(culprit_of(run), place_of(GetParam()));
    EXPECT_EQ(failure.backtrace.back().function, GetParam().words.front());
    for (const profile::SourceFile& file : run.profile.files) EXPECT_FALSE(file.text) << file.path;
}

TEST_P(Site, WithoutDwarfNothingFalseIsSaid) {
    for (const auto drops : {wasm::is_debug_section, wasm::is_symbol_section}) {
        const Profiled run = call_copy(GetParam(), drops);
        const profile::Failure& failure = run.profile.failure.value();
        EXPECT_THAT(failure.label, AnyOf(GetParam().label, "[TRAP: Unreachable]"));
        EXPECT_THAT(run.profile.files, IsEmpty());
        EXPECT_EQ(failure.backtrace.back().function, GetParam().words.front());
        for (const profile::BacktraceFrame& frame : failure.backtrace) {
            EXPECT_THAT(frame.function, ::testing::Not(HasSubstr("_failed")));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Failures, Site, ::testing::ValuesIn(marked_sites("fails")), site_name);

TEST(Sites, TheExampleMarksEnough) {
    EXPECT_GE(marked_sites("fails").size(), 25);
}

TEST(Sites, ASharedPanicIsSaidToBeInferred) {
    const auto failure = [](const std::vector<std::string>& words) {
        return call_failures(words).profile.failure.value();
    };
    EXPECT_THAT(failure({"divide", "--a", "1", "--b", "0", "--c", "1"}).doubt,
                HasSubstr("last branch"));
    EXPECT_EQ(failure({"index", "--tier", "4", "--rank", "0"}).doubt, "");
}

TEST(Sites, TheSummaryQuotesTheLineAndTheMessage) {
    const Profiled run = call_failures({"explicit", "--code", "1"});
    EXPECT_EQ(run.profile.failure.value().message, "code 1 is reserved");
    EXPECT_THAT(run.finished.out, HasSubstr("panic!(\"code 1 is reserved\");"));
    EXPECT_THAT(run.finished.out, HasSubstr("^"));
}

TEST(Sites, InlinedHelpersAreInTheBacktrace) {
    const Profiled run = call_failures({"in_helpers", "--which", "0", "--value", "9"});
    const auto& backtrace = run.profile.failure.value().backtrace;
    ASSERT_EQ(backtrace.size(), 2);
    EXPECT_EQ(std::tie(backtrace[0].function, backtrace[0].kind, backtrace[0].column),
              std::make_tuple("at", profile::FrameKind::inlined, 5U));
}

TEST(Sites, AnArgumentOfTheWrongTypeIsTheCalleesPanic) {
    TempDir folder;
    const auto other =
        folder.write("other.wasm", as_text(read_file(example("failures"), "example")));
    const Profiled run =
        call_failures({"wrong_argument", "--other", "other"}, {"--extra-wasm", other});
    const profile::Failure& failure = run.profile.failure.value();
    EXPECT_EQ(failure.label, "[PANIC: BadArgument]");
    ASSERT_EQ(failure.backtrace.size(), 2);
    EXPECT_EQ(failure.backtrace[0].contract + "." + failure.backtrace[0].function, "other.shift");
    EXPECT_EQ(failure.backtrace[1].contract + "." + failure.backtrace[1].function,
              "failures.wrong_argument");
}

}  // namespace
}  // namespace costprof::testing

// Properties that every output format must have, for any profile.

#include <gmock/gmock.h>

#include "profile/saved.hpp"
#include "report/report.hpp"
#include "samples/samples.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

/// Every text output, by format name. pprof is binary and has its own test.
std::map<std::string, std::string> every_text_output(const profile::Profile& profile) {
    const std::vector gates{profile::parse_gate("2%")};
    const profile::Comparison comparison{
        gates,
        {profile::compare_call(profile.name, samples::runaway(), profile, gates),
         profile::compare_call(profile.name, profile, std::nullopt, gates)}};
    const auto compared = [&](ComparisonFormat format) {
        return render_comparison(comparison, format, Metric::cpu, {});
    };
    return {{"svg", render(profile, Format::svg, Metric::cpu)},
            {"html", render(profile, Format::html, Metric::cpu)},
            {"json", render(profile, Format::json, Metric::cpu)},
            {"folded", render(profile, Format::folded, Metric::cpu)},
            {"speedscope", render(profile, Format::speedscope, Metric::cpu)},
            {"summary", summary(profile, Metric::cpu, {})},
            {"trace", trace_text(profile, {})},
            {"compared text", compared(ComparisonFormat::text)},
            {"compared markdown", compared(ComparisonFormat::markdown)},
            {"compared svg", compared(ComparisonFormat::svg)}};
}

size_t occurrences(std::string_view text, std::string_view part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1))
        ++count;
    return count;
}

TEST(EveryFormat, IsValidUtf8WithoutControlCharacters) {
    for (const auto& [name, text] : every_text_output(samples::everything(samples::hostile))) {
        EXPECT_THAT(text, HasSubstr("onerror")) << name;
        EXPECT_TRUE(printable_lines(text) == text) << name;
    }
}

TEST(EveryFormat, GetsNoMarkupFromAProfile) {
    const auto hostile = every_text_output(samples::everything(samples::hostile));
    const auto harmless = every_text_output(samples::everything());
    for (const char* name : {"svg", "html", "compared svg", "compared markdown"}) {
        for (const char* markup : {"</script", "<img", "]]>", "<!--"}) {
            EXPECT_EQ(occurrences(hostile.at(name), markup), occurrences(harmless.at(name), markup))
                << markup << " in " << name;
        }
    }
    for (const char* separator : {";", "\n"}) {
        EXPECT_EQ(occurrences(hostile.at("folded"), separator),
                  occurrences(harmless.at("folded"), separator));
    }
}

TEST(EveryFormat, ShowsTheFailuresLabel) {
    for (const auto& [name, text] : every_text_output(samples::panicked())) {
        if (name != "trace") EXPECT_THAT(text, HasSubstr("[PANIC: Overflow]")) << name;
    }
}

TEST(EveryFormat, ThatPeopleReadOpensOnTheMemoryThatRanOut) {
    profile::Profile profile = samples::runaway();
    profile.failure.value().limit = "memory";
    for (const Format format : {Format::svg, Format::html, Format::folded, Format::pprof}) {
        const bool is_viewer = format == Format::svg || format == Format::html;
        const std::string by_default = render(profile, format, {});
        EXPECT_EQ(by_default == render(profile, format, Metric::memory), is_viewer);
        EXPECT_EQ(by_default == render(profile, format, Metric::cpu), !is_viewer);
    }
    EXPECT_THAT(summary(profile, {}, {}), HasSubstr("functions by bytes"));
    EXPECT_THAT(summary(profile, Metric::cpu, {}), HasSubstr("functions by CPU"));
    EXPECT_EQ(packed_page(profile, {}, Metric::cpu), packed_page(profile, {}, Metric::memory));
}

TEST(EveryFormat, TellsFilesOfOnePathApart) {
    profile::Profile profile = samples::swap();
    profile.files[0].path = profile.files[1].path = "src/lib.rs";
    EXPECT_THAT(render(profile, Format::html, {}), HasSubstr(R"("path":"[router] src/lib.rs")"));
    profile.files[0].contract = "pool";
    EXPECT_THAT(render(profile, Format::html, {}), HasSubstr(R"("path":"[pool #2] src/lib.rs")"));
    EXPECT_THAT(summary(profile, {}, {}), HasSubstr("[pool #2] src/lib.rs:9"));
}

TEST(EveryFormat, IsTheSameFromTheSavedProfile) {
    const profile::Profile original = samples::everything();
    const profile::Profile saved = profile::from_json(profile::to_json(original), "saved");
    EXPECT_TRUE(every_text_output(saved) == every_text_output(original));
    EXPECT_EQ(render(saved, Format::pprof, Metric::cpu),
              render(original, Format::pprof, Metric::cpu));
}

TEST(EveryFormat, CopesWithAProfileThatCostNothing) {
    for (const auto& [name, text] : every_text_output(samples::empty())) {
        EXPECT_THAT(text, Not(::testing::ContainsRegex("[\"> -](nan|inf)[\"<%]"))) << name;
    }
}

TEST(EveryFormat, CopesWithAStackThatWouldOverflowOurs) {
    const profile::Profile chain = samples::large(100'000, 1);
    EXPECT_EQ(occurrences(render(chain, Format::svg, Metric::cpu), "<g class=\"box "), 256);
    EXPECT_THAT(summary(chain, Metric::cpu, {.detail = Detail::verbose}),
                HasSubstr("300,000  100.0%  300,000  large"));
}

TEST(EveryFormat, KeepsEachOfManyStacks) {
    const std::string folded = render(samples::large(100'000, 10), Format::folded, Metric::cpu);
    EXPECT_EQ(occurrences(folded, " 3\n"), 100'000);
}

}  // namespace
}  // namespace costprof::report

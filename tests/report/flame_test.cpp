#include <gmock/gmock.h>

#include <algorithm>

#include "report/flame/layout.hpp"
#include "samples/samples.hpp"

namespace costprof::report {
namespace {

using profile::FrameKind;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::DoubleNear;
using ::testing::HasSubstr;
using ::testing::Not;

Layout layout_of(const profile::Profile& profile, Metric metric = Metric::cpu) {
    return lay_out(profile_flame(profile, profile::call_tree(profile), metric), 1000);
}

Box box_named(const Layout& layout, std::string_view name) {
    const auto box = std::ranges::find_if(layout.boxes, [&](const Box& each) {
        return each.caption.find(name) != std::string::npos;
    });
    if (box == layout.boxes.end()) throw std::runtime_error("no box shows " + std::string(name));
    return *box;
}

std::string compared(const profile::Profile& base, const profile::Profile& next,
                     ComparisonFormat format) {
    const std::vector gates{profile::parse_gate("2%")};
    return render_comparison({gates, {profile::compare_call("swap", base, next, gates)}}, format,
                             Metric::cpu, {});
}

/// Line 7 of the pool costs more, and the router reads nothing but hashes something.
profile::Profile reworked_swap() {
    profile::Profile profile = samples::swap();
    profile.stacks[9].self.cpu += 100'000;
    profile.totals.cpu += 100'000;
    profile.frames[profile.stacks[3].frame].function = "a|b";
    return profile;
}

TEST(Flame, WidthsFollowTheMetricWithTheHeaviestOnTheLeft) {
    const Layout cpu = layout_of(samples::swap());
    EXPECT_THAT(box_named(cpu, "[pool] swap").width, DoubleNear(530, 1e-6));
    EXPECT_THAT(box_named(cpu, "instantiate pool").x, DoubleNear(530, 1e-6));
    const Layout memory = layout_of(samples::swap(), Metric::memory);
    EXPECT_THAT(box_named(memory, "instantiate pool").width, DoubleNear(600, 1e-6));
    EXPECT_EQ(box_named(memory, "instantiate pool").x, 0);
}

TEST(Flame, AFailureThatCostNothingCanStillBeRead) {
    profile::Profile profile = samples::swap();
    const auto cheap = samples::add(profile, 0, {FrameKind::function, "pool", "check"}, {});
    const auto label = samples::add(profile, cheap, {FrameKind::label, "", "[PANIC: Assert]"}, {});
    profile.failure = {.label = "[PANIC: Assert]", .stack = label};
    const Layout layout = layout_of(profile);
    const auto box = std::ranges::find(
        layout.boxes, true, [](const Box& each) { return each.is_failing && each.row == 1; });
    ASSERT_NE(box, layout.boxes.end());
    EXPECT_THAT(box->width, DoubleNear(4, 1e-6));
    EXPECT_LE(box->x + box->width, 1000);
    const Pill& pill = layout.pills.at(0);
    EXPECT_EQ(pill.callout.text, "[PANIC: Assert]");
    EXPECT_THAT(pill.anchor_x, DoubleNear(998, 1e-6));
    EXPECT_LE(pill.x + pill.width, 1000);
}

TEST(Flame, ANarrowFailingFrameIsNamedBesideItself) {
    profile::Profile profile = samples::panicked();
    const auto cheap = samples::add(profile, 11, {FrameKind::function, "pool", "check"}, {});
    profile.failure->stack =
        samples::add(profile, cheap, {FrameKind::label, "", "[PANIC: Assert]"}, {});
    const Box box = box_named(layout_of(profile), "[pool] check");
    EXPECT_TRUE(box.is_caption_outside);
    EXPECT_GT(box.caption_x, box.x + box.width);
}

TEST(Flame, LabelsCoverNeitherFramesNorEachOther) {
    const Layout layout = layout_of(samples::everything());
    ASSERT_EQ(layout.pills.size(), 2);
    const auto covers = [](const Pill& pill, const auto& other) {
        return other.row >= pill.row && other.x < pill.x + pill.width &&
               pill.x < other.x + other.width;
    };
    EXPECT_FALSE(covers(layout.pills[1], layout.pills[0]));
    for (const Box& box : layout.boxes) {
        EXPECT_FALSE(covers(layout.pills[0], box) || covers(layout.pills[1], box)) << box.caption;
    }
}

TEST(Flame, FramesTooNarrowToDrawKeepTheirWidthTogether) {
    const Layout layout = layout_of(samples::large(900, 900));
    ASSERT_EQ(layout.boxes.size(), 2);
    EXPECT_TRUE(layout.boxes[1].is_rest);
    EXPECT_EQ(layout.boxes[1].width, 1000);
}

TEST(Flame, TheRunawayLoopShowsItsLineIterationsAndShare) {
    const Box loop = box_named(layout_of(samples::runaway()), "[LOOP] (src/pool.rs:8)");
    EXPECT_EQ(loop.figure, "1,234,567 iterations · 99.0%");
    EXPECT_THAT(render(samples::runaway(), Format::svg, Metric::cpu),
                HasSubstr("class=\"box loop failing\""));
}

TEST(Flame, AHeadingWrapsAtSpacesAndWithinLongWords) {
    using ::testing::ElementsAre;
    EXPECT_THAT(wrapped("one two three", 7, 3), ElementsAre("one two", "three"));
    EXPECT_THAT(wrapped("ééééé x", 3, 3), ElementsAre("ééé", "éé", "x"));
    EXPECT_THAT(wrapped("one two three four", 7, 2), ElementsAre("one two", "three …"));
}

TEST(Flame, ACallThatTheNetworkWouldRefuseHasNoGreenHeading) {
    profile::Profile profile = samples::swap();
    profile.refusals.push_back({{.kind = "memory", .message = "too much memory"}});
    EXPECT_THAT(render(profile, Format::svg, {}),
                AllOf(ContainsRegex("class=\"bad\"[^>]*>would be refused by the network: too much"),
                      HasSubstr(">width: bytes<")));
}

TEST(Compared, AsAFlamegraphIsRedForMoreCostAndBlueForLess) {
    EXPECT_THAT(compared(samples::swap(), reworked_swap(), ComparisonFormat::svg),
                AllOf(HasSubstr(R"(up2"><title>[pool] update_reserves: 300,000 → 400,000)"),
                      HasSubstr(R"(down3"><title>[host] get_contract_data: 40,000 → 0)"),
                      HasSubstr(R"(same"><title>[USDC] transfer)"), HasSubstr("+40,000 (new)"),
                      HasSubstr("-40,000 (gone)")));
}

TEST(Compared, AsTextGivesTheVerdictThenTotalsFunctionsAndLines) {
    EXPECT_THAT(
        compared(samples::swap(), reworked_swap(), ComparisonFormat::text),
        AllOf(::testing::StartsWith("Gate failed: cpu may rise by 2%.\n- swap: cpu rose by"),
              ContainsRegex("1,000,000 +1,100,000 +.100,000 +.10.0%  cpu"),
              ContainsRegex("60,000 +160,000 +.100,000 +.166.7%  .pool. update_reserves"),
              ContainsRegex(".200.0%  src/pool.rs:7  let reserve ="), Not(HasSubstr("USDC"))));
    EXPECT_EQ(compared(samples::swap(), samples::swap(), ComparisonFormat::text),
              "Gate passed: cpu may rise by 2%.\n\nswap\n  No change in the totals.\n");
}

TEST(Compared, AsMarkdownKeepsEachNameInItsCell) {
    EXPECT_THAT(
        compared(samples::swap(), reworked_swap(), ComparisonFormat::markdown),
        AllOf(HasSubstr(
                  "| Base | New | Change | % | Function |\n| ---: | ---: | ---: | ---: | --- |\n"),
              HasSubstr("| 40,000 |  | -40,000 | gone | `[host] get_contract_data` |\n"),
              HasSubstr("| **new** | <code>[host] a&#124;b</code> |\n")));
}

}  // namespace
}  // namespace costprof::report

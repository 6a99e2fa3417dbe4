#include "profile/comparison.hpp"

#include <gmock/gmock.h>

#include "profile/difference.hpp"
#include "profile/saved.hpp"
#include "samples/samples.hpp"
#include "support/error.hpp"
#include "testing/paths.hpp"

namespace costprof::profile {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::ThrowsMessage;

/// The swap with more spent on line 7 of the pool.
Profile more_expensive_by(uint64_t instructions) {
    Profile profile = samples::swap();
    profile.stacks[9].self.cpu += instructions;
    profile.totals.cpu += instructions;
    return profile;
}

/// As if comments had been added to the pool above the given line.
void insert_comments(Profile& profile, uint32_t line, std::string_view before_text) {
    if (auto& text = profile.files[1].text) text->insert(text->find(before_text), "// a\n// b\n");
    const auto move = [&](Location& at) { at.line += at.file == 1 && at.line >= line ? 2 : 0; };
    for (Frame& frame : profile.frames) move(frame.declared);
    for (Stack& stack : profile.stacks) move(stack.at);
}

std::vector<std::string> violations(const Profile& next, std::string_view gate) {
    return compare_call("swap", samples::swap(), next, std::vector{parse_gate(gate)}).violations;
}

TEST(Gate, ReadsPercentagesAmountsAndMetrics) {
    EXPECT_THAT(parse_gate("2%"), FieldsAre(Figure::cpu, 20'000, true, "2%"));
    EXPECT_THAT(parse_gate("memory = .25%"), FieldsAre(Figure::memory, 2500, true, ".25%"));
    EXPECT_THAT(parse_gate("fee=1_000"), FieldsAre(Figure::fee, 1000, false, "1_000"));
    EXPECT_THAT(parse_gate("code_size=12,000"),
                FieldsAre(Figure::code_size, 12'000, false, "12,000"));
    EXPECT_THAT(parse_gate("writes=0"), FieldsAre(Figure::writes, 0, false, "0"));
}

TEST(Gate, RefusesWhatItMightMisread) {
    for (const char* text : {"", "%", ".%", "-2%", "1.5", "1,5", "1,5%", "2%%", "nan%", "1e3",
                             "cpu=", "0.00001%", "99999999999999999999"}) {
        EXPECT_THAT([&] { parse_gate(text); }, ThrowsMessage<InputError>(HasSubstr("as in '2%'")))
            << text;
    }
    EXPECT_THAT([] { parse_gate("memroy=2%"); },
                ThrowsMessage<InputError>(HasSubstr("did you mean 'memory'")));
}

TEST(Gate, AllowsExactlyItsAllowance) {
    EXPECT_THAT(violations(more_expensive_by(20'000), "2%"), IsEmpty());
    EXPECT_THAT(
        violations(more_expensive_by(20'001), "2%"),
        ElementsAre("cpu rose by 20,001, from 1,000,000 to 1,020,001; the gate allows 2%."));
    EXPECT_THAT(violations(more_expensive_by(500), "500"), IsEmpty());
    EXPECT_THAT(violations(more_expensive_by(501), "500"), ElementsAre(HasSubstr("rose by 501")));
    EXPECT_TRUE(parse_gate("50%").is_exceeded(0, 1));
    EXPECT_FALSE(parse_gate("0").is_exceeded(2, 1));
}

TEST(Gate, WatchesOnlyItsOwnFigure) {
    Profile next = samples::swap();
    next.facts.fee[1].amount += 2500;
    next.facts.resources[2].used += 1;
    next.facts.resources[3].used += 91;
    EXPECT_THAT(violations(next, "0"), IsEmpty());
    EXPECT_THAT(violations(next, "memory=0"), IsEmpty());
    EXPECT_THAT(violations(next, "fee=2499"), ElementsAre(HasSubstr("from 8,200 to 10,700")));
    EXPECT_THAT(violations(next, "writes=0"), ElementsAre(HasSubstr("from 3 to 4")));
    EXPECT_THAT(violations(next, "code-size=1%"), ElementsAre(HasSubstr("rose by 91")));
}

TEST(Comparison, AChangedOutcomeFailsTheGateWhateverItCost) {
    EXPECT_THAT(violations(samples::panicked(), "50%"),
                ElementsAre(HasSubstr("outcome changed from ok to [PANIC: Overflow]")));
    const ComparedCall ungated = compare_call("swap", samples::swap(), samples::panicked(), {});
    EXPECT_THAT(ungated.violations, IsEmpty());
    EXPECT_THAT(ungated.caveats, ElementsAre(HasSubstr("outcome changed")));
}

TEST(Comparison, AFailureIsNewUnlessTheBaseHadItInTheSameFunction) {
    const auto is_new = [](std::optional<Profile> base, std::optional<Profile> next) {
        return compare_call("swap", std::move(base), std::move(next), {}).new_failure() != nullptr;
    };
    Profile moved = samples::panicked();
    moved.failure.value().backtrace[0].at.line += 2;
    Profile earlier = samples::panicked();
    earlier.failure.value().culprit = 2;
    EXPECT_TRUE(is_new(samples::swap(), samples::panicked()));
    EXPECT_TRUE(is_new(samples::runaway(), samples::panicked()));
    EXPECT_TRUE(is_new(samples::panicked(), earlier));
    EXPECT_FALSE(is_new(samples::panicked(), moved));
    EXPECT_FALSE(is_new(samples::panicked(), samples::swap()));
    EXPECT_FALSE(is_new(std::nullopt, samples::panicked()));
}

TEST(Comparison, FlagsWhatMakesFiguresIncomparable) {
    const auto caveats = [](auto change) {
        Profile next = samples::swap();
        change(next.facts);
        return compare_call("swap", samples::swap(), next, std::vector{parse_gate("fee=1%")})
            .caveats;
    };
    EXPECT_THAT(caveats([](Facts&) {}), IsEmpty());
    EXPECT_THAT(caveats([](Facts& facts) { facts.platform = Platform::icp; }),
                ElementsAre(HasSubstr("different chains")));
    EXPECT_THAT(caveats([](Facts& facts) { facts.cost_settings = "other"; }),
                ElementsAre(HasSubstr("cost settings differ")));
    EXPECT_THAT(caveats([](Facts& facts) { facts.schedule = "protocol 30"; }),
                ElementsAre(HasSubstr("protocol 29, then protocol 30")));
    EXPECT_THAT(caveats([](Facts& facts) { facts.result = "0"; }),
                ElementsAre(HasSubstr("result changed from 997 to 0")));
    EXPECT_THAT(caveats([](Facts& facts) { facts.fee.clear(); }),
                ElementsAre(HasSubstr("gate on fee was not applied")));
}

TEST(Comparison, PairsFoldersByNameAndFailsOnAMissingCall) {
    testing::TempDir folder;
    const std::string saved = to_json(samples::swap());
    for (const char* file :
         {"base/kept.json", "base/lost.json", "new/kept.json", "new/added.json"}) {
        folder.write(file, saved);
    }
    folder.write("new/kept.speedscope.json", "{}");
    folder.write("new/kept.svg", "<svg/>");
    const Comparison comparison =
        compare(folder / "base", folder / "new", std::vector{parse_gate("2%")});
    ASSERT_EQ(comparison.calls.size(), 3);
    EXPECT_EQ(comparison.calls[0].name, "added");
    EXPECT_THAT(comparison.calls[0].violations, IsEmpty());
    EXPECT_THAT(comparison.calls[1].violations, IsEmpty());
    EXPECT_THAT(comparison.calls[2].violations, ElementsAre(HasSubstr("missing")));
    EXPECT_FALSE(comparison.passed());
}

TEST(Comparison, RefusesAnEmptyBaselineAndAFolderAgainstAFile) {
    testing::TempDir folder;
    const auto file = folder.write("new/a.json", to_json(samples::swap()));
    folder.write("base/notes.txt", "");
    EXPECT_THAT([&] { compare(folder / "base", folder / "new", {}); },
                ThrowsMessage<InputError>(HasSubstr("holds no saved profile")));
    EXPECT_THAT([&] { compare(folder / "new", file, {}); },
                ThrowsMessage<InputError>(HasSubstr("two profiles or two folders")));
    EXPECT_THAT([&] { compare(folder / "absent", folder / "new", {}); },
                ThrowsMessage<InputError>(HasSubstr("absent' does not exist")));
}

TEST(Difference, MovedLinesAreNoChangeWithOrWithoutSource) {
    for (const bool has_source : {true, false}) {
        Profile base = samples::swap();
        if (!has_source) base.files[1].text.reset();
        Profile next = base;
        insert_comments(next, 8, "    while");
        insert_comments(next, 1, "pub fn");
        EXPECT_THAT(function_changes(base, next, Metric::cpu), IsEmpty());
        EXPECT_THAT(line_changes(base, next, Metric::cpu), IsEmpty());
    }
}

TEST(Difference, ALineThatMovedAndGotMoreExpensiveIsOneChange) {
    Profile next = more_expensive_by(7);
    insert_comments(next, 7, "    let reserve");
    EXPECT_THAT(line_changes(samples::swap(), next, Metric::cpu),
                ElementsAre(FieldsAre("src/pool.rs:9", "let reserve = load(env) + amount;", 50'000,
                                      50'007)));
    EXPECT_THAT(function_changes(samples::swap(), next, Metric::cpu),
                ElementsAre(FieldsAre("[pool] update_reserves", "", 60'000, 60'007)));
    EXPECT_THAT(function_changes(samples::swap(), next, Metric::memory), IsEmpty());
}

TEST(Difference, AnEditedLineIsPairedButAnotherInItsPlaceIsNot) {
    const auto changes_with = [](std::string_view line) {
        constexpr std::string_view old = "let reserve = load(env) + amount;";
        Profile next = more_expensive_by(7);
        std::string& text = next.files[1].text.value();
        text.replace(text.find(old), old.size(), line);
        return line_changes(samples::swap(), next, Metric::cpu).size();
    };
    EXPECT_EQ(changes_with("let reserve = load(env) - amount * 2;"), 1);
    EXPECT_EQ(changes_with("publish_event(env);"), 2);
}

TEST(Difference, TellsNewCodeFromCodeThatWentAway) {
    Profile larger = samples::swap();
    samples::add(larger, root_stack, {FrameKind::function, "pool", "audit"},
                 {.at = {1, 11}, .self = {5}});
    EXPECT_THAT(function_changes(samples::swap(), larger, Metric::cpu),
                ElementsAre(FieldsAre("[pool] audit", "", std::nullopt, 5)));
    EXPECT_THAT(line_changes(larger, samples::swap(), Metric::cpu),
                ElementsAre(FieldsAre("src/pool.rs:11", "}", 5, std::nullopt)));
}

TEST(Difference, SymbolHashesAreNoPartOfAName) {
    const auto stable = [](std::string function) {
        return stable_name({FrameKind::function, "c", std::move(function)});
    };
    EXPECT_EQ(stable("pool::swap::h0123456789abcdef"), "[c] pool::swap");
    EXPECT_EQ(stable("_ZN4pool4swap17h0123456789abcdefE.llvm.4711"), "[c] _ZN4pool4swap");
    EXPECT_EQ(stable("pool[3f2a9c1d0b7e6a55]::swap"), "[c] pool::swap");
    EXPECT_EQ(stable("pool::head::<[f32]>::hadd"), "[c] pool::head::<[f32]>::hadd");
}

}  // namespace
}  // namespace costprof::profile

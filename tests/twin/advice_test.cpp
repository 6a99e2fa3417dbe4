// Each kind of advice: its line, what it promises against what the change really saves, and that
// it is not given where it is false.

#include "profile/gate.hpp"
#include "support/files.hpp"
#include "twin/contracts.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

Words kinds_of(const Profiled& run) {
    Words kinds;
    for (const profile::Advice& advice : run.profile.advice) kinds.push_back(advice.kind);
    return kinds;
}

profile::Advice advice_of(const Profiled& run, const std::string& kind) {
    const auto found = std::ranges::find(run.profile.advice, kind, &profile::Advice::kind);
    if (found == run.profile.advice.end())
        throw std::runtime_error("no " + kind + " in\n" + run.finished.out);
    return *found;
}

uint64_t whole_fee(const Profiled& run) {
    return figure_of(run.profile, profile::Figure::fee).value();
}

class Advice : public TwinTest {
protected:
    Profiled lean(std::string_view call_words, const std::string& before = "") {
        return call("lean", call_words, before.empty() ? Words{} : Words{"--before", before});
    }

    /// The change in the source also removes the Wasm around the host calls, so it saves more.
    static void expect_promise_kept(const Profiled& run, const Profiled& mended,
                                    const std::string& kind, std::string_view line) {
        const profile::Advice advice = advice_of(run, kind);
        const uint64_t saved = run.profile.totals.cpu - mended.profile.totals.cpu;
        EXPECT_TRUE(advice.measured);
        EXPECT_EQ(source_at(run, advice.line.at), line);
        EXPECT_LE(advice.saves.cpu, saved);
        EXPECT_GE(advice.saves.cpu, saved / 3);
        EXPECT_THAT(kinds_of(mended), IsEmpty());
    }
};

TEST_F(Advice, ASmallerStackSavesJustWhatLinkingWithItDoes) {
    const Profiled run = call("bills", "fill --count 2");
    const Profiled mended = lean("fill --count 2");
    const profile::Advice advice = advice_of(run, "stack-size");
    EXPECT_THAT(advice.message, AllOf(HasSubstr(".cargo/config.toml"),
                                      HasSubstr("link-arg=-zstack-size=32768"), HasSubstr("risk")));
    EXPECT_TRUE(advice.measured);
    // The data moves too, and the optimiser may then spare an instruction and a few bytes.
    EXPECT_NEAR(static_cast<double>(advice.saves.cpu),
                static_cast<double>(run.profile.totals.cpu - mended.profile.totals.cpu), 8);
    EXPECT_NEAR(static_cast<double>(advice.saves.memory),
                static_cast<double>(run.profile.totals.memory - mended.profile.totals.memory), 64);
    EXPECT_EQ(advice.saves.fee, whole_fee(run) - whole_fee(mended));
}

TEST_F(Advice, TheAdvisedStackHoldsTheDeepestSeenFourTimes) {
    // Each level holds two copies of 1,000 bytes.
    EXPECT_THAT(advice_of(call("bills", "descend --depth 20"), "stack-size").message,
                ::testing::ContainsRegex("used 4.,.... Link with -zstack-size=262144"));
    EXPECT_THAT(kinds_of(call("bills", "descend --depth 300")), IsEmpty());
}

TEST_F(Advice, ATwinKeepsItsLargeStackWhereTheProjectChoseASmallOne) {
    const Profiled run = lean("descend --depth 15");
    EXPECT_FALSE(run.profile.failure);
    EXPECT_THAT(run.profile.facts.notes, IsEmpty());
}

TEST_F(Advice, ALargeInstance) {
    const Profiled run = lean("tiny", "stash --kilobytes 30");
    expect_promise_kept(run, lean("tiny", "stash_well --kilobytes 30"), "large-instance",
                        "env.storage().instance().get(&1u32).unwrap_or(0)");
    EXPECT_THAT(run.profile.advice.at(0).message,
                AllOf(HasSubstr("30,140 bytes"), HasSubstr("the key `0`")));
}

TEST_F(Advice, AWriteInALoop) {
    const Profiled run = lean("award --players 60");
    expect_promise_kept(run, lean("award_well --players 60"), "write-in-loop",
                        "env.storage().persistent().set(&Key::Scores, &all);");
    EXPECT_THAT(kinds_of(run), Not(Contains("repeated-read")));
}

TEST_F(Advice, AnEntryReadAgain) {
    const std::string before = "award_well --players 30";
    expect_promise_kept(lean("total --players 30", before), lean("total_well --players 30", before),
                        "repeated-read",
                        "let stored = env.storage().persistent().get(&Key::Scores);");
}

TEST_F(Advice, AnObjectRebuiltInALoop) {
    expect_promise_kept(
        lean("label --times 100"), lean("label_well --times 100"), "rebuilt-object",
        R"(let length = |_| String::from_str(&env, "a label that never changes").len();)");
}

TEST_F(Advice, AnEntryRewrittenUnchanged) {
    const Profiled run = lean("save --value 0", "fill --count 1");
    const profile::Advice advice = advice_of(run, "unchanged-write");
    EXPECT_EQ(source_at(run, advice.line.at),
              "env.storage().persistent().set(&Key::Slot(0), &value);");
    // The mended function reads the entry, and has a longer name.
    EXPECT_NEAR(static_cast<double>(advice.saves.fee),
                static_cast<double>(whole_fee(run) -
                                    whole_fee(lean("save_well --value 0", "fill --count 1"))),
                50);
}

TEST_F(Advice, ALifetimeFarBeyondNeed) {
    const std::string order = R"(order --order {"colour":1,"last_ledger":0} --days )";
    const Profiled run = lean(order + "150");
    const profile::Advice advice = advice_of(run, "long-lifetime");
    EXPECT_EQ(source_at(run, advice.line.at), "store.extend_ttl(&Key::Order, ttl, ttl);");
    EXPECT_EQ(advice.saves.fee, whole_fee(run) - whole_fee(lean(order + "30")));
}

TEST_F(Advice, AContractInstantiatedManyTimesIsAnEstimate) {
    const Profiled run = call("lean bills", "poll --other bills --times 6");
    const profile::Advice advice = advice_of(run, "repeated-instantiation");
    EXPECT_EQ(source_at(run, advice.line.at), "(0..times).map(|_| other.tiny()).sum()");
    EXPECT_FALSE(advice.measured);
    const uint64_t saved = run.profile.totals.cpu -
                           call("lean bills", "poll --other bills --times 1").profile.totals.cpu;
    EXPECT_THAT(advice.saves.cpu, AllOf(::testing::Le(saved), ::testing::Ge(saved / 2)));
}

TEST_F(Advice, ABuildThatIsNotFitForRelease) {
    EXPECT_THAT(kinds_of(call("hasty", "add --a 1 --b 2")),
                ElementsAre("overflow-checks", "debug-build", "stack-size"));
}

TEST_F(Advice, ReadsVersion1OfABuildsSettings) {
    Bytes module = read_file(example("token"), "module");
    wasm::append_custom_section(
        module, ".debug_costprof_settings",
        as_bytes(R"({"format_version":1,"opt_level":"0","overflow_checks":true})"));
    const Profiled run =
        profile({"--wasm", folder.write("token.wasm", as_text(module)), "--", "total_supply"});
    EXPECT_THAT(kinds_of(run), ElementsAre("debug-build", "stack-size"));
}

TEST_F(Advice, IsNotGivenWhereItWouldBeFalse) {
    const std::vector<std::pair<std::string, std::string>> calls{
        {"fill --count 40", ""},
        {"number --times 100", ""},
        {"save --value 1", "fill --count 1"},
        {"locked", "locked"},
        {"touch --days 124", "fill --count 1"},
        {"stash --kilobytes 20", "stash --kilobytes 30"},
        {"total --players 1", "award_well --players 30"},
        {"announce --fails true", ""}};
    for (const auto& [call_words, before] : calls)
        EXPECT_THAT(kinds_of(lean(call_words, before)), IsEmpty()) << call_words;
    // The value names its own last ledger.
    EXPECT_THAT(
        kinds_of(call("lean", R"(order --order {"colour":1,"last_ledger":2593000} --days 150)",
                      {"--ledger-sequence", "1000"})),
        IsEmpty());
    EXPECT_THAT(kinds_of(profile_call({"--scenario", source_path("examples/swap.toml")})),
                ElementsAre("stack-size", "unoptimised"));
}

}  // namespace
}  // namespace costprof::testing

// The key or the value that a failure came from. None of this needs a twin.

#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

class Causes : public TwinTest, public ::testing::WithParamInterface<bool> {
protected:
    Profiled run(std::string_view contracts, std::string_view text, Words flags = {}) {
        return GetParam() ? call(contracts, text, std::move(flags))
                          : call_without_twins(contracts, text, std::move(flags));
    }
};

TEST_P(Causes, AnAbsentKeyIsNamed) {
    const Profiled failed = run("breaks", "price --asset xlm");
    EXPECT_EQ(failed.profile.failure.value().label, "[PANIC: Unwrap]");
    EXPECT_THAT(cause_of(failed),
                HasSubstr("The key `Price(xlm)` is absent from persistent storage"));
}

TEST_P(Causes, AnExpiredEntryIsNamedWithItsLastLedger) {
    folder.write("expire.toml", R"(
        [[step]]
        call = "breaks.keep_session"
        args = { ledgers = 20000 }
        [[step]]
        advance = { ledgers = 30000 })");
    EXPECT_THAT(
        cause_of(
            run("breaks", "session", {"--scenario", "expire.toml", "--ledger-sequence", "100"})),
        HasSubstr(
            "`Session` had expired: it lived until ledger 20,100, and this is ledger 30,100"));
    EXPECT_THAT(cause_of(run("breaks", "session")),
                HasSubstr("`Session` is absent from temporary storage"));
}

TEST_P(Causes, AnArgumentOfAnotherTypeIsNamed) {
    const Profiled failed = run("front back", "wrong_type --back back");
    EXPECT_EQ(failed.profile.failure.value().label, "[PANIC: BadArgument]");
    EXPECT_EQ(failed.profile.failure->message,
              "`factor` wants a `u32`, and got the symbol `three`");
    EXPECT_THAT(backtrace_of(failed).front(), HasSubstr("pub fn scale("));
}

TEST_P(Causes, AStoredValueOfAnotherTypeIsNamed) {
    EXPECT_THAT(
        cause_of(run("breaks", "limit", {"--before", "set_limit_as_word"})),
        HasSubstr(
            "The persistent key `Limit` holds the symbol `ten`, and the contract wants a `u32`"));
}

TEST_P(Causes, AResultOfAnotherTypeIsNamed) {
    EXPECT_THAT(cause_of(run("front back", "wrong_return --back back")),
                HasSubstr("`back.ping` returned the u32 `1`, and the contract wants an `i128`"));
}

TEST_P(Causes, AFieldThatAnUpgradeAddedIsNamed) {
    const Profiled failed =
        profile({"--wasm", add("member_v1", GetParam()), "--extra-wasm",
                 add("member_v2", GetParam()), "--before", "join --who alice", "--before",
                 "upgrade --code member_v2", "--", "score", "--who", "alice"});
    EXPECT_THAT(
        cause_of(failed),
        HasSubstr(
            "holds the map `{points: 5}`, and the contract wants a `Member`; `tier` is missing"));
}

TEST_P(Causes, ACallThatDoesNotFitNamesItsCallee) {
    EXPECT_EQ(run("front back", "wrong_count --back back").profile.failure.value().message,
              "`back.scale` takes 3 arguments, and got 2");
    EXPECT_EQ(run("front back", "holdings --asset back").profile.failure.value().message,
              "`back` has no function `balance`");
    folder.write("usdc.toml", "[[step]]\nasset = 'USDC'\n");
    EXPECT_THAT(cause_of(run("front", "wrong_return --back USDC", {"--scenario", "usdc.toml"})),
                HasSubstr("`USDC` has no function `ping`"));
}

TEST_P(Causes, AContractThatExistsHasItsAddress) {
    const Profiled made = run("front back", "spawn --code back");
    const Profiled again =
        run("front back", "spawn --code back", {"--before", "spawn --code back"});
    EXPECT_EQ(again.profile.failure.value().message,
              "contract already exists: " + made.profile.contracts.back().address);
}

TEST_P(Causes, TheTraceShowsOneArgumentAsOne) {
    EXPECT_EQ(run("breaks", "sum --values [1,2]", {"--trace"}).profile.trace.at(0).text, "[1, 2]");
    EXPECT_EQ(run("breaks", "chatter", {"--trace"}).profile.trace.at(0).text, "None");
    EXPECT_EQ(run("breaks", "limit", {"--trace"}).profile.trace.at(0).text, "");
    EXPECT_EQ(
        run("stale", "value --feed feed", {"--trace", "--extra-wasm", add("stale", false, "feed")})
            .profile.trace.at(1)
            .text,
        "Token(feed)");
}

TEST_P(Causes, LogsAreShownAsWritten) {
    EXPECT_THAT(run("breaks", "chatter").profile.facts.emitted,
                ElementsAre(Field(&record::Emitted::text, "héllo"),
                            Field(&record::Emitted::text, "escalating the fee")));
}

INSTANTIATE_TEST_SUITE_P(Twin, Causes, ::testing::Bool());

}  // namespace
}  // namespace costprof::testing

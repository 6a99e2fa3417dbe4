// A failure's own message, line and variables.

#include "support/files.hpp"
#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::Pair;
using ::testing::UnorderedElementsAre;

using Failures = TwinTest;

void expect_certain(const Profiled& run, std::string_view label) {
    EXPECT_EQ(run.profile.failure.value().label, label);
    EXPECT_EQ(run.profile.failure->doubt, "");
    EXPECT_THAT(run.profile.failure->candidates, IsEmpty());
}

TEST_F(Failures, APanicInAMergedFunctionHasItsOwnFrames) {
    const Profiled run = call("getters", "get_deadline");
    expect_certain(run, "[PANIC: Unwrap]");
    EXPECT_THAT(backtrace_of(run),
                ElementsAre(HasSubstr("the_deadline"), "get_deadline: deadline(&e)"));
    EXPECT_THAT(cause_of(run),
                HasSubstr("The key `\"the_deadline\"` is absent from instance storage"));
}

TEST_F(Failures, OfSeveralPanicsTheOneThatRanIsNamed) {
    const Profiled run = call("breaks", "book --who alice --seats 9");
    expect_certain(run, "[PANIC: Explicit]");
    EXPECT_EQ(cause_of(run), "too many seats\n");
    EXPECT_THAT(backtrace_of(run), ElementsAre("book: panic!(\"too many seats\");"));
    EXPECT_THAT(run.finished.out, HasSubstr("seats = 9\nwho = alice\n"));
}

TEST_F(Failures, UnwrappingAResultOfNoneIsNoConversion) {
    const Profiled run =
        call("stale", "value --feed feed", {"--extra-wasm", add("stale", false, "feed")});
    expect_certain(run, "[PANIC: Unwrap]");
    EXPECT_THAT(cause_of(run), HasSubstr("`feed.last` returned `None`"));
}

TEST_F(Failures, AReturnedErrorIsWhereItWasMade) {
    const Profiled first = call("breaks", "swap --amount -1 --least 1 --deadline 9999999999");
    expect_certain(first, "[ERROR: Contract #3 Negative]");
    EXPECT_THAT(backtrace_of(first), ElementsAre("nonnegative: return Err(Error::Negative);",
                                                 "swap: nonnegative(amount)?;"));
    const Profiled second = call("breaks", "swap --amount 1 --least -7 --deadline 9999999999");
    EXPECT_EQ(backtrace_of(second).back(), "swap: nonnegative(least)?;");
    EXPECT_THAT(values_of(second.profile.failure->backtrace[0]), ElementsAre(Pair("amount", "-7")));

    const Profiled listed = call("front back", "enter --back back");
    expect_certain(listed, "[ERROR: Contract #1 NotListed]");
    EXPECT_THAT(backtrace_of(listed), ElementsAre("enter: return Err(FrontError::NotListed);"));
}

TEST_F(Failures, OfSeveralLinesThatNameAnErrorTheLastToRunMadeIt) {
    EXPECT_THAT(backtrace_of(call("breaks", "add --a 4294967295 --b 1 --c 0")),
                ElementsAre(HasSubstr("let first")));
    EXPECT_THAT(backtrace_of(call("breaks", "add --a 4294967295 --b 0 --c 1")),
                ElementsAre(HasSubstr("let second")));
    EXPECT_THAT(backtrace_of(call("breaks", "add --a 4294967295 --b 0 --c 0")),
                ElementsAre(HasSubstr("checked_add(1)")));
}

TEST_F(Failures, VariablesReadAsInRust) {
    const Profiled run =
        call("values", R"(fail --order {"amount":"-5","owner":"alice","steps":[1,2]} --index 8)",
             {"-o", "p.html"});
    expect_certain(run, "[PANIC: OutOfBounds]");
    const profile::Failure& failure = *run.profile.failure;
    EXPECT_EQ(failure.message, "index out of bounds: the len is 4 but the index is 9");
    EXPECT_THAT(failure.backtrace.at(0).variables,
                ElementsAre(record::Variable{"table", "&[u8]", "[1, 2, 3, 4]"},
                            record::Variable{"index", "usize", "9"},
                            record::Variable{"name", "&str", "\"fees\""}));
    EXPECT_THAT(values_of(failure.backtrace.at(1)),
                UnorderedElementsAre(
                    Pair("order", "Order { amount: -5, owner: alice, steps: [1, 2] }"),
                    Pair("index", "9"), Pair("sides", "[Side::Buy, Side::Sell]"),
                    Pair("actions", "(Action::Stop, Action::Move { x: -3, y: 4 })"),
                    Pair("limit", "Some(7)"), Pair("nothing", "None"), Pair("outcome", "Err('é')"),
                    Pair("bytes", "0x0102"), Pair("hash", "0x07070707"), Pair("label", "\"<b>\""),
                    Pair("prices", "{xlm: 18446744073709551615}")));
    EXPECT_THAT(failure.backtrace[1].variables,
                Contains(record::Variable{"limit", "Option<u32>", "Some(7)"}));

    const std::string page = read_text_file(folder / "p.html", "report");
    EXPECT_THAT(page, HasSubstr("Action::Move { x: -3, y: 4 }"));
    EXPECT_THAT(page, HasSubstr("&lt;b&gt;"));
    EXPECT_THAT(run.finished.out, Not(HasSubstr("Action::Move")));
}

TEST_F(Failures, EachContractOnTheStackHasItsVariablesIfItHasATwin) {
    for (const auto& [front, back] : {std::pair(true, true), {true, false}, {false, true}}) {
        const Profiled run = profile({"--wasm", add("front", front), "--extra-wasm",
                                      add("back", back), "--", "quote", "--back", "back"});
        const auto& backtrace = run.profile.failure.value().backtrace;
        ASSERT_EQ(backtrace.size(), 2);
        EXPECT_EQ(values_of(backtrace[0]).contains("stored"), back);
        EXPECT_EQ(values_of(backtrace[1]).contains("back"), front);
        EXPECT_EQ(run.finished.out.find("No debug twin for front") == std::string::npos, front);
    }
}

TEST_F(Failures, ACaughtFailureHasItsLineAndValuesToo) {
    const Profiled run = call("front back", "soft_quote --back back");
    ASSERT_EQ(run.profile.caught.size(), 1);
    const profile::Failure& caught = run.profile.caught[0];
    EXPECT_EQ(caught.doubt, "");
    EXPECT_EQ(source_at(run, caught.backtrace.at(0).at), "stored.unwrap()");
    EXPECT_THAT(values_of(caught.backtrace[0]), ElementsAre(Pair("stored", "None")));
}

TEST_F(Failures, TheTraceHasTheLineThatFailed) {
    const Profiled run = call("breaks", "book --who alice --seats 0", {"--trace"});
    EXPECT_EQ(source_at(run, run.profile.trace.back().at), "panic!(\"no seats asked for\");");
}

TEST_F(Failures, ASetUpStepIsExplainedAsAProfiledCallIs) {
    const Finished failed = run_profiler(
        {"--wasm", add("breaks"), "--before", "mul_div --a 1 --b 2 --c 0", "--", "limit"},
        folder.path());
    EXPECT_EQ(failed.status, 2);
    for (const char* part :
         {"[PANIC: DivisionByZero]", "|         product / c\n", "c = 0", "[breaks] mul_div  "}) {
        EXPECT_THAT(failed.err, HasSubstr(part));
    }
}

}  // namespace
}  // namespace costprof::testing

#include <gmock/gmock.h>

#include "report/report.hpp"
#include "samples/samples.hpp"

namespace costprof::report {
namespace {

using profile::Profile;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string plain_summary(const Profile& profile) {
    return summary(profile, Metric::cpu, {.detail = Detail::verbose});
}

TEST(Summary, OfASuccess) {
    EXPECT_EQ(plain_summary(samples::swap()), R"(router.swap_exact succeeded
Result: 997

Logs and events
  event  [USDC]  [transfer, alice, pool] 1000

Totals against limits (Soroban, protocol 29)
  Resource               Used        Limit  Share
  CPU instructions  1,000,000  400,000,000   0.3%
  Memory bytes          5,000   41,943,040  <0.1%
  Entries written           3          200   1.5%
  Code bytes            9,000      131,072   6.9%

Fee: 8,200 stroops
  Part          Amount  Share
  Writes         7,500  91.5%
  Instructions     700   8.5%

Contracts by CPU
     Self  Share    Total  Contract             Symbols
  630,000  63.0%  830,000  pool                 DWARF, from pool.wasm
  200,000  20.0%  200,000  USDC                 built in
  100,000  10.0%  100,000  (outside contracts)
   70,000   7.0%  900,000  router               DWARF, from router.wasm

Most expensive functions by CPU
     Self  Share    Total    Calls  Function
  300,000  30.0%  300,000        1  [host] instantiate pool
  240,000  24.0%  240,000        2  [host] put_contract_data
  200,000  20.0%  200,000        1  [USDC] transfer
  100,000  10.0%  100,000           [host] transaction
   60,000   6.0%  300,000  inlined  [pool] update_reserves (src/pool.rs:6)
   40,000   4.0%   40,000        1  [host] get_contract_data
   30,000   3.0%  900,000        1  [router] swap_exact (src/router.rs:1)
   30,000   3.0%  530,000        1  [pool] swap (src/pool.rs:1)

Most expensive lines by CPU, with their host calls
     Self  Share    Total  Runs  Line             Source
  320,000  32.0%  850,000     1  src/router.rs:3  PoolClient::new(&env, &pool).swap(&amount)
  250,000  25.0%  250,000     2  src/pool.rs:9    env.storage().instance().set(&Key::Reserve, &reserve);
   50,000   5.0%   50,000     1  src/router.rs:2  let pool = env.storage().instance().get(&Key::Pool);
   50,000   5.0%   50,000     1  src/pool.rs:7    let reserve = load(env) + amount;
   30,000   3.0%  230,000     1  src/pool.rs:2    token.transfer(&from, &pool, &amount);

Billed but not executed
  20,000 instructions (2.0% of the CPU) paid for code that was skipped.
  Billed  Function
  20,000  [pool] update_reserves (src/pool.rs:6)
  Billed  Line           Source
  20,000  src/pool.rs:7  let reserve = load(env) + amount;
  A function's or loop's body is billed whole on entry, skipped branches included.
  Move a rare branch into a #[cold] #[inline(never)] function, or out of the loop.
)");
}

TEST(Summary, OfAFailureQuotesTheLineAndEndsWithTheLabel) {
    EXPECT_THAT(
        plain_summary(samples::panicked()),
        AllOf(StartsWith(R"(router.swap_exact failed: [PANIC: Overflow]
attempt to add with overflow
The caller sees Error(WasmVm, InvalidAction)
 --> src/pool.rs:7:19
  |
7 |     let reserve = load(env) + amount;
  |                   ^^^^

Backtrace, innermost first
  0  [pool] update_reserves  src/pool.rs:7:19    inlined
  1  [pool] swap             src/pool.rs:3:5
  2  [router] swap_exact     src/router.rs:3:34
)"),
              EndsWith("\n[PANIC: Overflow] in [pool] update_reserves at src/pool.rs:7:19\n")));
}

TEST(Summary, KeepsTheCaretUnderItsWordPastTabsAndAccents) {
    Profile profile = samples::panicked();
    profile.files[1].text = "\tlet été = boom();\r\n";
    profile.failure->backtrace[0].at.line = 1;
    profile.failure->backtrace[0].column = 12;
    EXPECT_THAT(plain_summary(profile), HasSubstr("1 |     let été = boom();\n"
                                                  "  |               ^^^^\n"));
}

TEST(Summary, QuotesNothingThatItDoesNotHave) {
    Profile profile = samples::panicked();
    profile.files[1].text.reset();
    EXPECT_THAT(plain_summary(profile), HasSubstr(" --> src/pool.rs:7:19\n\nBacktrace"));
    profile.failure->backtrace[0].at = {};
    EXPECT_THAT(plain_summary(profile),
                AllOf(Not(HasSubstr("-->")), ContainsRegex("update_reserves +PC 0x0099")));
}

TEST(Summary, OwnsUpToDoubt) {
    EXPECT_THAT(
        plain_summary(samples::everything()),
        AllOf(HasSubstr("Inferred, not certain: the optimiser fused two checks"),
              HasSubstr("It may also be:\n --> src/pool.rs:3:5"), EndsWith("(inferred)\n")));
}

TEST(Summary, LeavesOutTheMiddleOfAVeryDeepBacktrace) {
    Profile profile = samples::panicked();
    profile.failure->backtrace.resize(1000, profile.failure->backtrace[1]);
    EXPECT_THAT(plain_summary(profile),
                ContainsRegex(" 99  .pool. swap[^\n]*\n +… 880 more frames\n +980  .pool. swap"));
}

TEST(Summary, NamesTheRunawayLoopAndWhatToTry) {
    Profile profile = samples::runaway();
    EXPECT_THAT(
        plain_summary(profile),
        AllOf(HasSubstr("1,234,567 iterations in [pool] update_reserves used 99.0% of the CPU"),
              HasSubstr("8 |     while reserve != 0 {"), HasSubstr("--find-cost"),
              HasSubstr("may still fit: try --max-instructions 400000000")));
    profile.facts.default_ceiling = false;
    EXPECT_THAT(summary(profile, Metric::cpu, {.suggest_find_cost = false}),
                Not(HasSubstr("What to try")));
}

TEST(Summary, SaysWhatHigherLimitsShowed) {
    const auto found = [](const record::FoundCost& cost) {
        Profile profile = samples::runaway();
        profile.facts.found_cost = cost;
        return found_cost_text(profile, {});
    };
    EXPECT_THAT(found({{150'000'000, 9}, {}, true}),
                AllOf(HasSubstr("needs 150,000,000 instructions"),
                      HasSubstr("only the default ceiling stopped it")));
    EXPECT_THAT(found({{400'000'001, 9}, {}, true}),
                HasSubstr("1 instructions over the network's limit"));
    EXPECT_THAT(found({{9, 41'943'050}, {}, true}),
                AllOf(HasSubstr("10 bytes over"), Not(HasSubstr("fits"))));
    EXPECT_THAT(found({{9, 9}, {}, false}), HasSubstr("had not finished"));
    EXPECT_THAT(found({{9, 9}, {}, true, "Error(Contract, #1)"}),
                HasSubstr("then fails with Error(Contract, #1)"));
}

TEST(Summary, WarnsOfALimitThatIsExceededOrThatPaddingWouldExceed) {
    Profile profile = samples::swap();
    profile.facts.resources[0].limit = 1'050'000;
    profile.facts.resources[2].used = 200;
    EXPECT_THAT(plain_summary(profile), Not(HasSubstr("Warning")));
    profile.facts.resources[0].limit -= 1;
    profile.facts.resources[2].used += 1;
    EXPECT_THAT(
        plain_summary(profile),
        AllOf(HasSubstr("CPU instructions: within the limit, but simulation pads it to 1,050,000"),
              HasSubstr("Entries written: 1 over the network's limit")));
}

TEST(Summary, PutsTheNetworksOutcomeFirstAndSaysIfItWasReproduced) {
    Profile profile = samples::everything();
    EXPECT_THAT(plain_summary(profile),
                AllOf(StartsWith("On the network\n  Recorded outcome: InvokeHostFunctionTrapped"),
                      HasSubstr("Reproduced"), ContainsRegex("1,000,004 +1,000,000 +-4")));
    profile.facts.network->reproduced = false;
    EXPECT_THAT(plain_summary(profile),
                HasSubstr("explains the replay, not the network's outcome"));
}

TEST(Summary, PrintsTheReplicasTextUntouchedAndBeforeOurBacktrace) {
    EXPECT_THAT(
        plain_summary(samples::everything()),
        AllOf(HasSubstr("as the caller gets it\nCanister trapped\n"),
              HasSubstr("\n[TRAP]: overflow\nCanister Backtrace:\npool::swap\n\nBacktrace,"),
              HasSubstr("Page charges (an estimate, not in the total): 3,000")));
}

TEST(Summary, ListsCaughtFailuresLogsAndNotes) {
    EXPECT_THAT(plain_summary(samples::everything()),
                AllOf(ContainsRegex("InsufficientBalance. .caught. +2  in .pool. swap"),
                      ContainsRegex("log, rolled back +.pool. +reserves updated"),
                      HasSubstr("5 more were not kept"), HasSubstr("'pool' was filled in")));
}

TEST(Summary, ThatIsBriefFitsHoweverMuchThereIsToSay) {
    Profile profile = samples::swap();
    profile.facts.result = std::string(100, '\n') + "997";
    profile.facts.emitted.assign(50, {record::Emitted::Kind::log, "pool", "a line"});
    profile.advice.assign(9, {"kind", "Change this.\nAnd mind that.", {1, 2, 3}});
    const auto brief = [&] { return summary(profile, Metric::cpu, {}); };
    EXPECT_LE(std::ranges::count(brief(), '\n'), brief_summary_lines);
    EXPECT_THAT(brief(),
                AllOf(HasSubstr("Fee: 8,200"), HasSubstr("Change this."), Not(HasSubstr("mind"))));
    profile.facts.notes.assign(40, "a note");
    EXPECT_EQ(std::ranges::count(brief(), '\n'), brief_summary_lines);
}

TEST(Summary, RanksByTheChosenMetric) {
    EXPECT_THAT(
        summary(samples::swap(), Metric::hostcalls, {.detail = Detail::verbose}),
        ContainsRegex("functions by host calls\n[^\n]*\n +2 +66.7% +2 +2  .host. put_contract"));
}

TEST(Summary, HasColourOnlyWhenAsked) {
    EXPECT_THAT(summary(samples::panicked(), Metric::cpu, {.colour = true}),
                HasSubstr("\x1b[1;31m[PANIC: Overflow]\x1b[0m"));
    EXPECT_THAT(plain_summary(samples::everything()), Not(HasSubstr("\x1b")));
}

TEST(Trace, ShowsSwitchesRestoresAndWhereEachCallWasMade) {
    Profile profile = samples::swap();
    profile.trace[2].kind = "fail";
    profile.trace_dropped = 41;
    EXPECT_EQ(trace_text(profile, {}), R"(Trace, with the cost so far
        CPU  Memory
    100,000   1,000  call [router] swap_exact(1000)
                       switch to [router]
    170,000   1,500    call [pool] swap(1000)   [router] PC 0x0124 -> router.rs:3
                         switch to [pool]
    990,000   5,000    fail [pool] swap: 997   [pool] PC 0x00a0 -> pool.rs:4
                       restore [router]
  1,000,000   5,000  return [router] swap_exact = 997   [router] PC 0x0130
  The trace was cut here: 41 later events not kept.
)");
}

}  // namespace
}  // namespace costprof::report

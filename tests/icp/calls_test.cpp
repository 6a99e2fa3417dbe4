#include <gmock/gmock.h>

#include <set>

#include "icp/harness.hpp"

namespace costprof::testing {
namespace {
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// `$send(one-letter method name, cycles)` calls the canister itself, with callbacks
/// in table slots 0 (reply), 1 (reject) and 2 (cleanup). `$say(byte)` replies with that byte, and
/// the query `q` with the global `$state`.
PlanFixture& self_caller(PlanFixture& fixture, const std::string& fields) {
    return fixture.canister(
        "self",
        {"canister_self_copy aaa:", "call_new aaaaaaaa:", "call_on_cleanup aa:", "call_perform:i",
         "call_cycles_add I:", "msg_reply_data_append aa:", "msg_reply:", "msg_reject_code:i",
         "msg_cycles_accept I:I", "msg_cycles_refunded:I"},
        fields + R"(
        (global $state (mut i32) (i32.const 0))
        (func $send (param $method i32) (param $cycles i64)
          (call $canister_self_copy (i32.const 0) (i32.const 0) (i32.const 10))
          (i32.store8 (i32.const 10) (local.get $method))
          (call $call_new (i32.const 0) (i32.const 10) (i32.const 10) (i32.const 1)
                          (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 0))
          (call $call_on_cleanup (i32.const 2) (i32.const 0))
          (if (i64.ne (local.get $cycles) (i64.const 0))
            (then (call $call_cycles_add (local.get $cycles))))
          (drop (call $call_perform)))
        (func $say (param $byte i32)
          (i32.store8 (i32.const 20) (local.get $byte))
          (call $msg_reply_data_append (i32.const 20) (i32.const 1))
          (call $msg_reply))
        (func (export "canister_query q") (call $say (global.get $state))))");
}

TEST(Calls, ATrapInACallbackUndoesThatMessageAlone) {
    PlanFixture fixture;
    fixture.example("relay").example("counter").before("forward", "(counter, 60)");
    fixture.profile("forward", "(counter, 50)").profile("tally").profile("counter.get");
    const std::vector<record::Record> records = fixture.run();

    EXPECT_THAT(records[0].failure->message, HasSubstr("the count 110 is too high"));
    EXPECT_THAT(records[0].facts.replica->reject, HasSubstr("\nrelay::confirm\n"));
    EXPECT_EQ(records[1].facts.result, "(record { sent = 2 : nat64; confirmed = 1 : nat64 })");
    EXPECT_EQ(records[2].facts.result, "(110 : nat64)");

    std::set<std::string> that_ran;
    for (record::NodeId id = 0; id < records[0].nodes().size(); ++id) {
        if (records[0].instruction_costs(id).empty()) continue;
        that_ran.insert(records[0].contracts[records[0].node(id).contract].name);
    }
    EXPECT_THAT(that_ran, ElementsAre("counter", "relay"));
}

TEST(Calls, ACalleesTrapIsCaughtAndItsBacktraceHidden) {
    PlanFixture fixture;
    fixture.example("relay").example("counter", "(opt 1)");
    const record::Record record =
        fixture.profile("forward", "(counter, 0xffffffffffffffff)").run_one();
    EXPECT_THAT(*record.facts.result, HasSubstr("the count overflows"));
    EXPECT_THAT(*record.facts.result, ::testing::Not(HasSubstr("Backtrace")));
    ASSERT_EQ(record.caught.size(), 1U);
    EXPECT_EQ(record.contracts[record.node(record.caught[0].stack[0].node).contract].name,
              "counter");
    EXPECT_THAT(record.facts.replica->log, Contains(HasSubstr("[counter] [TRAP]: ")));
}

TEST(Calls, AMissingCalleeIsRejectedOrAnsweredByTheScenario) {
    PlanFixture fixture;
    fixture.example("relay").profile("forward", "(principal \"ryjl3-tyaaa-aaaaa-aaaba-cai\", 1)");
    fixture.step(scenario::Answer{"ledger", "add", "(7 : nat64)"})
        .profile("forward", "(ledger, 1)");
    fixture.step(scenario::Answer{"ledger", "add", "closed", true})
        .profile("forward", "(ledger, 1)");
    const std::vector<record::Record> records = fixture.run();
    EXPECT_THAT(*records[0].facts.result,
                HasSubstr("Canister ryjl3-tyaaa-aaaaa-aaaba-cai not found"));
    EXPECT_THAT(records[0].facts.warnings, ElementsAre(HasSubstr("that canister is not loaded")));
    EXPECT_EQ(records[1].facts.result, "(variant { Ok = 7 : nat64 })");
    EXPECT_THAT(*records[2].facts.result, HasSubstr("closed"));
}

TEST(Calls, RandomnessDiffersByDrawButNotByRun) {
    const auto draws = [] {
        return PlanFixture()
            .example("counter")
            .profile("add_random")
            .profile("add_random")
            .outcomes();
    };
    const std::vector<std::string> sums = draws();
    const auto number = [](const std::string& reply) { return std::stoi(reply.substr(1)); };
    EXPECT_NE(number(sums[1]) - number(sums[0]), number(sums[0]));
    EXPECT_EQ(draws(), sums);
}

TEST(Calls, MotokoAwaitsItself) {
    EXPECT_THAT(PlanFixture().example("shelf").profile("lendAll").profile("count").outcomes(),
                ElementsAre("(3 : nat)", "(3 : nat)"));
}

TEST(Calls, ACompositeQueryCallsAQueryForFree) {
    PlanFixture fixture;
    const record::Record record =
        fixture.example("relay").example("counter", "(opt 9)").profile("peek", "counter").run_one();
    EXPECT_EQ(record.facts.result, "(9 : nat64)");
    for (const record::FeePart& part : record.facts.fee) EXPECT_EQ(part.amount, 0U);
}

TEST(Calls, ACompositeQuerysChangesLastUntilItAnswers) {
    PlanFixture fixture;
    self_caller(fixture, R"(
        (table funcref (elem $replied))
        (func $replied (param i32) (call $say (global.get $state)))
        (func (export "canister_composite_query run")
          (global.set $state (i32.const 5))
          (call $send (i32.const 0x71) (i64.const 0))))");
    EXPECT_THAT(fixture.profile("run").profile("q").outcomes(), ElementsAre("0x05", "0x00"));
}

TEST(Calls, CleanupRunsAfterACallbackTrapsAndKeepsItsChanges) {
    for (const bool cleanup_traps : {false, true}) {
        PlanFixture fixture;
        self_caller(fixture, std::string(R"(
            (table funcref (elem $replied $replied $cleanup))
            (func $replied (param i32) (global.set $state (i32.const 0x40)) unreachable)
            (func (export "canister_update run")
              (global.set $state (i32.const 1))
              (call $send (i32.const 0x71) (i64.const 0)))
            (func $cleanup (param i32)
              (global.set $state (i32.add (global.get $state) (i32.const 2))))") +
                                 (cleanup_traps ? "unreachable)" : ")"));
        const std::vector<record::Record> records = fixture.profile("run").profile("q").run();
        EXPECT_EQ(records[1].facts.result, cleanup_traps ? "0x01" : "0x03");
        const std::string& reject = records[0].facts.replica->reject;
        EXPECT_EQ(reject.find("\n\ncall_on_cleanup also failed:\n\n") != std::string::npos,
                  cleanup_traps);
    }
}

TEST(Calls, ATrapDropsTheCallsThatItsMessageMade) {
    PlanFixture fixture;
    self_caller(fixture, R"(
        (func (export "canister_update m") (global.set $state (i32.const 1)) (call $msg_reply))
        (func (export "canister_update run") (call $send (i32.const 0x6d) (i64.const 0)) unreachable))");
    EXPECT_THAT(fixture.profile("run").profile("q").outcomes(),
                ElementsAre("Canister trapped: unreachable", "0x00"));
}

TEST(Calls, UnacceptedCyclesComeBackAndAMissingMethodIsRejected) {
    PlanFixture fixture;
    self_caller(fixture, R"(
        (table funcref (elem $replied $rejected))
        (func $replied (param i32) (call $say (i32.wrap_i64 (call $msg_cycles_refunded))))
        (func $rejected (param i32) (call $say (call $msg_reject_code)))
        (func (export "canister_update m")
          (drop (call $msg_cycles_accept (i64.const 0x10))) (call $msg_reply))
        (func (export "canister_update pay") (call $send (i32.const 0x6d) (i64.const 0x33)))
        (func (export "canister_update miss") (call $send (i32.const 0x78) (i64.const 0))))");
    const std::vector<record::Record> records = fixture.profile("pay").profile("miss").run();
    EXPECT_EQ(records[0].facts.result, "0x23");
    EXPECT_EQ(records[1].facts.result, "0x05");
    EXPECT_EQ(records[1].caught.at(0).error, "Canister has no update method 'x'.");
}

TEST(Calls, CanistersThatNeverStopCallingAreStopped) {
    PlanFixture fixture;
    self_caller(fixture, R"(
        (table funcref (elem $again))
        (func $again (param i32) (call $send (i32.const 0x71) (i64.const 0)))
        (func (export "canister_update run") (call $again (i32.const 0))))");
    const record::Record record = fixture.profile("run").run_one();
    EXPECT_THAT(record.failure->error,
                HasSubstr("still calling each other after 100,000 messages"));
    EXPECT_LT(record.nodes().size(), 30U);
}

TEST(Calls, TheTraceHasEachMessageInOrder) {
    PlanFixture fixture;
    fixture.plan.options.trace = true;
    const record::Record record =
        fixture.example("relay").example("counter").profile("forward", "(counter, 5)").run_one();
    std::vector<std::string> lines;
    lines.reserve(record.call_log.size());
    for (const record::CallEvent& event : record.call_log) {
        lines.push_back(record.contracts[event.contract].name + "." + event.function + " " +
                        event.text);
    }
    EXPECT_THAT(lines,
                ElementsAre(HasSubstr("relay.forward (principal "),
                            "relay.forward awaiting counter.add", "counter.add (5 : nat64)",
                            "counter.add (5 : nat64)", "relay.forward [reply callback] (5 : nat64)",
                            "relay.forward [reply callback] (variant { Ok = 5 : nat64 })"));
    EXPECT_EQ(record.call_log.back().cost_so_far, record.totals);
    EXPECT_THAT(record.caught, IsEmpty());
}

}  // namespace
}  // namespace costprof::testing

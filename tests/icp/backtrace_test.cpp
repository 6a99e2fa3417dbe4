#include <gmock/gmock.h>

#include "icp/harness.hpp"

namespace costprof::testing {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

constexpr std::string_view three_deep = R"(
    (func $third unreachable)
    (func $second (call $third))
    (func $first (export "canister_update run") (call $second)))";

TEST(Backtrace, AStableWriteOutOfBoundsNamesItsCallers) {
    const record::Record record =
        PlanFixture().example("canister").profile("outer", "(42 : nat)").run_one();
    const std::string trace =
        "stable memory out of bounds\nCanister Backtrace:\nic0::sys::stable64_write\n"
        "ic_cdk::stable::stable_write\ncanister::inner_2\ncanister::inner\ncanister::outer\n";
    ASSERT_TRUE(record.failure);
    EXPECT_EQ(record.failure->name, "StableMemoryOutOfBounds");
    EXPECT_EQ(record.node(record.failure->stack.back().node).name, "stable64_write");
    EXPECT_THAT(record.facts.replica->reject, HasSubstr(": Canister trapped: " + trace));
    EXPECT_THAT(record.facts.replica->log, ElementsAre(StartsWith("[TRAP]: " + trace)));
}

TEST(Backtrace, AMotokoTrapNamesItsThreeCalls) {
    const record::Record record = PlanFixture().example("shelf").profile("lend", "(7)").run_one();
    EXPECT_THAT(record.facts.replica->reject,
                HasSubstr("Canister called `ic0.trap` with message: 'Array index out of bounds'"));
    EXPECT_THAT(record.facts.replica->reject, HasSubstr("\ntitle\ndescribe\nreceipt\n"));
}

TEST(Backtrace, TheRejectHasTheReplicasLayout) {
    PlanFixture fixture;
    fixture.canister("deep", {}, three_deep).profile("run");
    fixture.plan.modules[0].id = "rwlgt-iiaaa-aaaaa-aaaaa-cai";
    EXPECT_THAT(fixture.run_one().facts.replica->reject,
                StartsWith("Error from Canister rwlgt-iiaaa-aaaaa-aaaaa-cai: Canister trapped: "
                           "unreachable\nCanister Backtrace:\nthird\nsecond\nfirst\n.\nConsider "));
}

TEST(Backtrace, OnlyThoseWhoMayReadTheLogGetItInTheReject) {
    struct Case {
        std::string visibility;
        std::string caller;
        bool sees;
    };
    for (const Case& each : std::vector<Case>{{"controllers", "owner", true},
                                              {"controllers", "viewer", false},
                                              {"controllers", "anonymous", false},
                                              {"allowed_viewers", "owner", true},
                                              {"allowed_viewers", "viewer", true},
                                              {"allowed_viewers", "stranger", false},
                                              {"public", "owner", true},
                                              {"public", "anonymous", true}}) {
        SCOPED_TRACE(each.visibility + ", " + each.caller);
        PlanFixture fixture;
        fixture.plan.options.icp = {
            .caller = each.caller, .controllers = {"owner"}, .log_visibility = each.visibility};
        if (each.visibility == "allowed_viewers") fixture.plan.options.icp.log_viewers = {"viewer"};
        const auto view =
            *fixture.canister("deep", {}, three_deep).profile("run").run_one().facts.replica;
        EXPECT_THAT(view.reject, HasSubstr("Canister trapped: unreachable"));
        EXPECT_EQ(view.reject.find("Backtrace") != std::string::npos, each.sees);
        EXPECT_THAT(
            view.log,
            ElementsAre("[TRAP]: unreachable\nCanister Backtrace:\nthird\nsecond\nfirst\n"));
    }
}

TEST(Backtrace, TheReplicaKeepsTwentyFramesAndTheRecordAll) {
    PlanFixture fixture;
    fixture.canister("deep", {}, R"(
        (func $down (param i32)
          (if (i32.eqz (local.get 0)) (then unreachable))
          (call $down (i32.sub (local.get 0) (i32.const 1))))
        (func $run (export "canister_update run") (call $down (i32.const 49))))");
    const record::Record record = fixture.profile("run").run_one();
    std::string twenty;
    for (int frame = 0; frame < 20; ++frame) twenty += "down\n";
    EXPECT_THAT(record.facts.replica->log,
                ElementsAre("[TRAP]: unreachable\nCanister Backtrace:\n" + twenty));
    EXPECT_EQ(record.failure->stack.size(), 51U);
}

TEST(Backtrace, UnnamedFramesAreNumberedIfAnyFrameHasAName) {
    const auto log_of = [](std::string_view fields) {
        return PlanFixture()
            .canister("bare", {}, fields)
            .profile("run")
            .run_one()
            .facts.replica->log;
    };
    EXPECT_THAT(log_of(R"((func unreachable) (func $run (export "canister_update run") (call 0)))"),
                ElementsAre(HasSubstr(":\nunknown function at index 0\nrun\n")));
    EXPECT_THAT(log_of(R"((func (export "canister_update run") unreachable))"),
                ElementsAre("[TRAP]: unreachable"));
}

TEST(Backtrace, LimitAndContractErrorsHaveOnlyTheProfilersBacktrace) {
    PlanFixture fixture;
    fixture.canister("bad", {"msg_reply:"}, R"(
        (func $spin (export "canister_update spin") (loop (br 0)))
        (func $twice (export "canister_update twice") (call $msg_reply) (call $msg_reply)))");
    fixture.plan.options.max_instructions = 10'000;
    const std::vector<record::Record> records = fixture.profile("spin").profile("twice").run();
    EXPECT_EQ(records[0].failure->error,
              "Canister exceeded the limit of 10000 instructions for single message execution.");
    EXPECT_EQ(records[1].failure->error,
              "Canister violated contract: ic0.msg_reply: the call is already replied");
    for (const record::Record& record : records) {
        EXPECT_THAT(record.failure->stack, Not(IsEmpty()));
        EXPECT_THAT(record.facts.replica->reject, Not(HasSubstr("Backtrace")));
        EXPECT_THAT(record.facts.replica->log, IsEmpty());
    }
}

TEST(Backtrace, EachTrapHasTheReplicasText) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"(drop (i32.load (i32.const 65533)))", "Canister trapped: heap out of bounds"},
        {"(drop (i32.div_u (i32.const 1) (i32.const 0)))",
         "Canister trapped: integer division by 0"},
        {"(drop (i32.trunc_f32_s (f32.const nan)))", "Canister trapped: unknown"},
        {"(call $run)", "Canister trapped: stack overflow"},
        {"(call_indirect (i32.const 9))", "Canister trapped: table out of bounds"},
        {"(drop (call_indirect (result i32) (i32.const 0)))",
         "Canister violated contract: function invocation does not match its signature"},
        {"(call $trap (i32.const 65535) (i32.const 2))",
         "Canister called `ic0.trap` with message: '(trap message out of memory bounds)'"},
    };
    for (const auto& [body, error] : cases) {
        PlanFixture fixture;
        fixture.canister(
            "bad", {"trap aa:"},
            "(table funcref (elem $run)) (func $run (export \"canister_update run\") " + body +
                ")");
        EXPECT_THAT(fixture.profile("run").outcomes(), ElementsAre(error));
    }
}

}  // namespace
}  // namespace costprof::testing

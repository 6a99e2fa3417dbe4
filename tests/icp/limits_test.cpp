// The System API's rules, the limits, and the reported costs.

#include <gmock/gmock.h>

#include "icp/harness.hpp"

namespace costprof::testing {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::string_view endless_method =
    R"((func (export "canister_update run") (loop (br 0))))";

TEST(SystemApi, CallsAreRefusedOutsideTheirContexts) {
    struct Case {
        std::string entry;
        std::string import;
        std::string body;
        std::string error;
    };
    for (const Case& each : std::vector<Case>{
             {"canister_query run", "call_perform:i", "(drop (call 0))",
              "\"ic0_call_perform\" cannot be executed in non replicated query mode"},
             {"canister_update run", "accept_message:", "(call 0)",
              "\"ic0_accept_message\" cannot be executed in update mode"},
             {"canister_update run", "data_certificate_size:a", "(drop (call 0))",
              "in update mode"},
             {"canister_init", "msg_reply:", "(call 0)", "in init mode"},
             {"canister_heartbeat", "msg_arg_data_size:a", "(drop (call 0))", "in heartbeat mode"},
             {"canister_update run", "call_perform:i", "(drop (call 0))",
              "ic0.call_perform called when no call is under construction"},
             {"canister_update run",
              "msg_caller_copy aaa:", "(call 0 (i32.const 65535) (i32.const 0) (i32.const 2))",
              "ic0.msg_caller_copy heap: src=65535 + length=2 exceeds the slice size=65536"},
         }) {
        PlanFixture fixture;
        fixture.canister("bad", {each.import},
                         "(func (export \"" + each.entry + "\") " + each.body + ")");
        const record::Record record =
            fixture.profile(each.entry.substr(each.entry.find(' ') + 1)).run_one();
        EXPECT_EQ(record.failure->name, "ContractViolation");
        EXPECT_THAT(record.failure->error, HasSubstr(each.error));
    }
}

TEST(SystemApi, AModuleThatAReplicaWouldRefuseIsRefused) {
    const auto error = [](const std::vector<std::string>& imports, std::string_view fields) {
        return PlanFixture().canister("bad", imports, fields).input_error();
    };
    EXPECT_THAT(error({"msg_replay:"}, ""), HasSubstr("did you mean 'msg_reply'"));
    EXPECT_THAT(error({"time:i"}, ""),
                HasSubstr("as () -> (i32), and the System API has () -> (i64)"));
    EXPECT_THAT(error({}, R"((func (export "canister_update f") (param i32)))"),
                HasSubstr("must take and return nothing"));
    EXPECT_THAT(error({}, R"((func (export "canister_update f") (export "canister_query f")))"),
                HasSubstr("twice"));
    EXPECT_THAT(error({}, R"((data (i32.const 65536) "x"))"), HasSubstr("does not fit"));
}

TEST(SystemApi, InspectionIsCountedOnlyWhenItRefuses) {
    PlanFixture fixture;
    fixture.canister("picky", {"msg_method_name_size:a", "accept_message:", "msg_reply:"}, R"(
        (func (export "canister_inspect_message")
          (if (i32.eq (call $msg_method_name_size) (i32.const 3)) (then (call $accept_message))))
        (func (export "canister_update yes") (export "canister_update no") (call $msg_reply)))");
    const std::vector<record::Record> records = fixture.profile("yes").profile("no").run();
    EXPECT_EQ(records[0].totals.cpu, 506U);
    EXPECT_EQ(records[1].failure->error, "Canister rejected the message");
    EXPECT_EQ(records[1].totals.cpu, 510U);
}

TEST(SystemApi, AMethodThatRejectsOrDoesNotReplyFails) {
    PlanFixture fixture;
    fixture.canister("curt", {"msg_reject aa:"}, R"(
        (data (i32.const 0) "no")
        (func (export "canister_update refuse") (call $msg_reject (i32.const 0) (i32.const 2)))
        (func (export "canister_update ignore")))");
    EXPECT_THAT(fixture.profile("refuse").profile("ignore").outcomes(),
                ElementsAre("no", HasSubstr("did not reply to the call")));
}

TEST(SystemApi, ThePerformanceCounterIncludesTheRestOfItsSegment) {
    PlanFixture fixture;
    fixture.canister("timed",
                     {"performance_counter i:I", "msg_reply_data_append aa:", "msg_reply:"},
                     R"(
        (func (export "canister_query run")
          (i64.store (i32.const 0) (call $performance_counter (i32.const 0)))
          (call $msg_reply_data_append (i32.const 0) (i32.const 1))
          (call $msg_reply)))");
    // 1 for the function, 20 for its instructions and 200 for the counter itself.
    EXPECT_THAT(fixture.profile("run").outcomes(), ElementsAre("0xdd"));
}

TEST(Costs, CyclesAndPageChargesAreReportedWithInstructions) {
    PlanFixture fixture;
    fixture.canister("small", {"msg_reply:"}, R"(
        (func (export "canister_update run") (i32.store (i32.const 0) (i32.const 1)) (call $msg_reply)))");
    // In CBOR: a tag and two maps; the content's 6 keys and values; the key and the signature.
    constexpr uint64_t envelope_bytes = 5 + 8 + (18 + 23 + 16 + 11 + 38 + 24) + 60 + 77;
    const record::Record record = fixture.profile("run").run_one();
    EXPECT_EQ(record.totals.cpu, 509U);
    EXPECT_EQ(record.facts.replica->estimated_page_charges, 160'000U);
    EXPECT_EQ(fee_for(record, "Ingress"), 1'200'000U + 2'000U * envelope_bytes);
    EXPECT_EQ(fee_for(record, "Messages"), 5'000'000U);
    EXPECT_EQ(fee_for(record, "Instructions"), 509U);
    EXPECT_THAT(record.facts.warnings, IsEmpty());

    fixture.plan.options.icp.prices = "2025-09-18";
    EXPECT_EQ(fee_for(fixture.run_one(), "Ingress"), 1'200'000U + 2'000U * (3 + 6));
    fixture.plan.options.icp.prices.clear();

    fixture.plan.options.max_instructions = 160'508;
    EXPECT_THAT(fixture.run_one().facts.warnings, ElementsAre(HasSubstr("would pass its limit")));
    fixture.plan.options.max_instructions = 160'509;
    EXPECT_THAT(fixture.run_one().facts.warnings, IsEmpty());
}

TEST(Limits, ALowLimitIsForTheProfiledCallAndFindCostRaisesIt) {
    PlanFixture fixture;
    fixture.example("counter").before("add", "5").profile("add", "1");
    const uint64_t needed = fixture.run_one().totals.cpu;
    fixture.finds_cost = true;
    fixture.plan.options.max_instructions = needed / 2;
    const record::Record record = fixture.run_one();
    EXPECT_EQ(record.failure->kind, record::FailureKind::cpu_limit);
    EXPECT_TRUE(record.facts.found_cost->finished);
    EXPECT_EQ(record.facts.found_cost->used.cpu, needed);
}

TEST(Limits, FindCostGivesUpOnAnEndlessLoop) {
    PlanFixture fixture;
    fixture.finds_cost = true;
    fixture.plan.options.max_instructions = 1'000;
    const auto found =
        fixture.canister("spin", {}, endless_method).profile("run").run_one().facts.found_cost;
    EXPECT_FALSE(found->finished);
    EXPECT_EQ(found->limits.cpu, 100'000U);
}

TEST(Limits, TheHeapStopsAtTheUsersLimitOrTheNetworks) {
    PlanFixture fixture;
    fixture.canister("greedy", {"msg_reply:"}, R"(
        (func (export "canister_update run")
          (loop (br_if 0 (i32.ge_s (memory.grow (i32.const 4096)) (i32.const 0))))
          (call $msg_reply)))");
    fixture.plan.modules.front().canister.wasm_memory_limit = 0;
    EXPECT_EQ(fixture.profile("run").run_one().totals.memory, uint64_t{15} << 28);
    fixture.plan.options.max_memory = 600'000'000;
    const record::Record record = fixture.run_one();
    EXPECT_EQ(record.failure->kind, record::FailureKind::memory_limit);
    EXPECT_EQ(record.totals.memory, uint64_t{2} << 28);
}

TEST(Limits, BranchingRecursionDoesNotGrowTheTree) {
    const auto nodes_at = [](const std::string& depth) {
        return PlanFixture().example("workload").profile("explore", depth).run_one().nodes().size();
    };
    EXPECT_LE(nodes_at("20"), nodes_at("10") + 10);
}

TEST(Limits, ProgressIsReportedAndAnInterruptKeepsTheProfile) {
    PlanFixture fixture;
    fixture.session.on_progress = [&](uint64_t spent) {
        if (spent > 10'000'000) fixture.session.stop.request_stop();
    };
    const record::Record record =
        fixture.canister("spin", {}, endless_method).profile("run").profile("run").run_one();
    EXPECT_EQ(record.failure->kind, record::FailureKind::interrupted);
    EXPECT_GT(record.totals.cpu, 10'000'000U);
    EXPECT_EQ(record.facts.replica->reject, "");
}

}  // namespace
}  // namespace costprof::testing

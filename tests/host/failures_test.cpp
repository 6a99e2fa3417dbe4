#include <fmt/core.h>
#include <gmock/gmock.h>

#include "host/exact.hpp"
#include "host/sandbox.hpp"

namespace costprof::testing {
namespace {

using record::FailureKind;
using ::testing::HasSubstr;

/// A contract `top` whose last function, `f`, has this body.
Sandbox sandbox_running(const std::string& body, const std::string& before = "") {
    Sandbox sandbox;
    sandbox.deploy("top",
                   wat_contract(before + R"((func $f (export "f") (result i64) )" + body + ")"));
    return sandbox;
}

Recorded run_body(const std::string& body, const std::string& before = "") {
    const Sandbox sandbox = sandbox_running(body, before);
    return profile_exactly(sandbox.call("top", "f"), sandbox.names);
}

TEST(Failures, AHostErrorHasItsFunctionAndTheHostsMessage) {
    const Recorded run = run_body("(call $vec_get (call $vec_new) " + u32_value(4) + ")");
    const record::Failure& failure = run.record.failure.value();
    EXPECT_EQ(failure.kind, FailureKind::host_error);
    EXPECT_EQ(failure.name, "Object IndexBounds");
    EXPECT_EQ(failure.message, "object index out of bounds: 4");
    EXPECT_EQ(run.stack_of(failure), "top#2;vec_get");
    EXPECT_EQ(failure.stack[0].offset, run.at("top#2;vec_get").call_site);
    EXPECT_EQ(run.outcome.verdict, soroban::Verdict::trapped);
}

TEST(Failures, AKeyOutsideTheFootprintIsNamed) {
    const Recorded run =
        run_body("(call $has_contract_data " + symbol_value("secret") + " (i64.const 1))");
    EXPECT_EQ(run.record.failure->name, "Storage ExceededLimit");
    EXPECT_THAT(run.record.failure->message, HasSubstr("outside of the footprint: top, secret"));
}

TEST(Failures, AReturnedErrorEndsInTheFunctionThatReturnedIt) {
    const Recorded run = run_body(contract_error_value(3));
    EXPECT_EQ(run.record.failure->kind, FailureKind::contract_error);
    EXPECT_EQ(run.record.failure->name, "Contract #3");
    EXPECT_EQ(run.stack_of(*run.record.failure), "top#0");
}

TEST(Failures, TheThreeLimitsThatShareACodeAreToldApart) {
    const Recorded cpu = run_body("(loop (br 0)) unreachable");
    const Recorded depth = run_body("(call $f)");
    const Recorded memory =
        run_body("(drop (memory.grow (i32.const 1000))) unreachable", "(memory 1)");
    EXPECT_EQ(cpu.outcome.error_text(), depth.outcome.error_text());
    EXPECT_EQ(cpu.outcome.error_text(), memory.outcome.error_text());
    EXPECT_EQ(cpu.record.failure->kind, FailureKind::cpu_limit);
    EXPECT_EQ(depth.record.failure->kind, FailureKind::call_depth);
    EXPECT_EQ(depth.record.failure->stack.size(), 1025U);
    EXPECT_EQ(memory.record.failure->kind, FailureKind::memory_limit);
    EXPECT_EQ(memory.stack_of(*memory.record.failure), "top#0;memory.grow");
}

TEST(Failures, RecursionWithLargeFramesOverflowsWhereTheReferenceDoes) {
    for (const size_t locals : {120, 127, 128, 129, 500, 4000}) {
        std::string body = "(local";
        for (size_t i = 0; i < locals; ++i) body += " i64";
        const Recorded run = run_body(body + ") (i64.add (local.get 0) (call $f))");
        EXPECT_EQ(run.record.failure->kind, FailureKind::call_depth) << locals;
    }
}

TEST(Failures, GrowthPastTheModulesOwnMaximumIsNoExhaustedBudget) {
    const Recorded run = run_body("(drop (memory.grow (i32.const 2))) unreachable", "(memory 1 2)");
    EXPECT_EQ(run.record.failure->kind, FailureKind::trap);
    EXPECT_THAT(run.record.failure->message, HasSubstr("maximum"));
}

TEST(Failures, ContractsNestedTooDeepAreACallDepth) {
    const Bytes relay = wat_contract(fmt::format(R"((func (export "f") (param i64) (result i64)
        (call $call (call $vec_front (local.get 0)) {}
          (call $vec_push_back (call $vec_new) (call $vec_pop_front (local.get 0))))))",
                                                 symbol_value("f")));
    Sandbox sandbox;
    sandbox.deploy("top", relay);
    std::string others = sandbox.deploy("0", relay);
    for (int i = 1; i < 100; ++i) others += "," + sandbox.deploy(std::to_string(i), relay);
    const Recorded run = profile_exactly(sandbox.call("top", "f", R"({"vec": [)" + others + "]}"));
    EXPECT_EQ(run.outcome.error_text(), "Error(Context, ExceededLimit)");
    EXPECT_EQ(run.record.failure->kind, FailureKind::call_depth);
}

TEST(Failures, OddExportsFailAsOnTheReference) {
    Sandbox sandbox;
    sandbox.deploy("top", wat_contract(R"(
        (export "direct" (func $vec_new)) (global (export "global") i32 (i32.const 0))
        (func (export "narrow") (result i32) (drop (call $vec_new)) (i32.const 2))
        (func (export "silent")) (func (export "typed") (param i32) (result i64) (i64.const 2))
        (func (export "garbage") (result i64) (i64.const 255)))"));
    EXPECT_EQ(profile_exactly(sandbox.call("top", "direct")).record.facts.result, "[]");
    for (const char* function : {"absent", "global", "narrow", "silent", "typed", "garbage"}) {
        const std::array cases = {sandbox.call("top", function),
                                  sandbox.call("top", function, R"("void")")};
        for (const Recorded& run : profile_exactly(cases)) {
            EXPECT_EQ(run.record.failure.value().kind, FailureKind::host_error) << function;
        }
    }
}

/// Calls `f` of its argument three times with `try_call`, from one place, and then does `after`.
Recorded after_catching(const std::string& callee, const std::string& after) {
    Sandbox sandbox;
    const std::string other = sandbox.deploy("other", wat_contract(callee));
    sandbox.deploy("top", wat_contract(fmt::format(R"(
        (func (export "f") (param i64) (result i64) (local i32)
          (block (loop
            (br_if 1 (i32.gt_u (local.tee 1 (i32.add (local.get 1) (i32.const 1))) (i32.const 3)))
            (drop (call $try_call (local.get 0) {} (call $vec_new)))
            (br 0)))
          {}))",
                                                   symbol_value("f"), after)));
    return profile_exactly(sandbox.call("top", "f", other), sandbox.names);
}

TEST(CaughtFailures, KeepTheirCostAndAreNotTakenForTheLaterOne) {
    const Recorded run = after_catching(
        R"((func (export "f") (result i64) (i64.div_u (i64.const 1) (i64.const 0))))",
        "unreachable");
    ASSERT_EQ(run.record.caught.size(), 1U);
    EXPECT_EQ(run.record.caught[0].name, "DivisionByZero");
    EXPECT_EQ(run.record.caught[0].times, 3U);
    EXPECT_EQ(run.stack_of(run.record.caught[0]), "top#2;other#0");
    EXPECT_EQ(run.at("top#2;instantiate other").calls, 3U);
    EXPECT_EQ(run.record.failure->kind, FailureKind::unreachable);
    EXPECT_EQ(run.stack_of(*run.record.failure), "top#2");
}

TEST(CaughtFailures, HaveTheTrueErrorThoughTheCallerGetsAnother) {
    const Recorded run = after_catching(R"((func (export "g")))", "(i64.const 2)");
    EXPECT_FALSE(run.record.failure);
    ASSERT_EQ(run.record.caught.size(), 1U);
    EXPECT_EQ(run.record.caught[0].name, "WasmVm MissingValue");
    EXPECT_THAT(run.record.caught[0].message, HasSubstr("`other` has no function `f`"));
}

TEST(CaughtFailures, IncludeACallThatNeverBegan) {
    Sandbox sandbox;
    const std::string top = sandbox.deploy("top", wat_contract(fmt::format(R"(
        (func (export "f") (param i64) (result i64)
          (drop (call $try_call (local.get 0) {} (call $vec_new))) (i64.const 2)))",
                                                                           symbol_value("f"))));
    const Recorded run = profile_exactly(sandbox.call("top", "f", top), sandbox.names);
    ASSERT_EQ(run.record.caught.size(), 1U);
    EXPECT_THAT(run.record.caught[0].message, HasSubstr("re-entry"));
    EXPECT_EQ(run.stack_of(run.record.caught[0]), "top#2;try_call");
}

TEST(Failures, ShowTheLogsAndEventsThatCameBefore) {
    const Recorded run = run_body(
        fmt::format("(drop (call $log_from_linear_memory {0} {1} {0} {0}))"
                    "(drop (call $contract_event (call $vec_push_back (call $vec_new) {2}) {1}))"
                    "(call $fail_with_error {3})",
                    u32_value(0), u32_value(5), symbol_value("paid"), contract_error_value(1)),
        R"((memory (export "memory") 1) (data (i32.const 0) "hello"))");
    const std::vector<record::Emitted>& emitted = run.record.facts.emitted;
    ASSERT_EQ(emitted.size(), 2U);
    EXPECT_EQ(emitted[0].text, "hello");
    EXPECT_EQ(emitted[1].text, "(paid) 5");
    EXPECT_EQ(emitted[1].contract, "top");
    EXPECT_TRUE(emitted[1].rolled_back);
}

TEST(Failures, CtrlCLeavesAWholeProfile) {
    for (const char* body :
         {"(loop (br 0)) unreachable", "(loop (drop (call $vec_new)) (br 0)) unreachable"}) {
        const Sandbox sandbox = sandbox_running(body);
        const soroban::Case run = with_instructions(sandbox.call("top", "f"), 4'000'000'000);
        const chain::Session session;
        session.stop.request_stop();
        const Recorded stopped = profile(run, {}, false, session);
        EXPECT_EQ(stopped.record.failure.value().kind, FailureKind::interrupted);
        EXPECT_LT(stopped.record.totals.cpu, 1'000'000'000U);
    }
}

}  // namespace
}  // namespace costprof::testing

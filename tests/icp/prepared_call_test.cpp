// Running a profiled call again. These tests need neither the examples nor the command.

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <future>
#include <stdexcept>

#include "chain/chain.hpp"
#include "icp/harness.hpp"
#include "icp/steps/icp_chain.hpp"
#include "testing/errors.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::vector<std::string> adder_imports{"stable64_grow I:I",
                                             "msg_reply_data_append aa:", "msg_reply:"};

/// `add` raises the heap's first byte by `amount`, and replies with it. `slow` takes over 20
/// million instructions to do the same.
std::string adder_fields(int amount) {
    return fmt::format(R"(
        (func $add (export "canister_update add")
          (i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const {})))
          (drop (call $stable64_grow (i64.const 2)))
          (call $msg_reply_data_append (i32.const 0) (i32.const 1))
          (call $msg_reply))
        (func (export "canister_update slow") (local $round i32)
          (loop (br_if 0 (i32.ne (local.tee $round (i32.add (local.get $round) (i32.const 1)))
                                 (i32.const 3000000))))
          (call $add))
        (func (export "canister_update grow") (drop (memory.grow (i32.const 3))) (call $add))
        (func (export "canister_update twice") (call $msg_reply) (call $msg_reply)))",
                       amount);
}

PlanFixture& adder(PlanFixture& fixture) {
    fixture.plan.options.trace = true;
    return fixture.canister("adder", adder_imports, adder_fields(1));
}

record::Code replacement(std::string_view text) {
    return {.bytes = std::make_shared<const Bytes>(wat(text)), .file = "other.wasm"};
}

/// A record's contents as text, so that a difference is easy to read.
std::string record_text(const record::Record& record) {
    const record::Facts& facts = record.facts;
    std::string text = fmt::format(
        "{} = {}; totals {} {}; limited {} {} of {} {}; pages {}; reject {}\n", facts.call,
        facts.result.value_or("none"), record.totals.cpu, record.totals.memory,
        record.against_limits.cpu, record.against_limits.memory, facts.limits.cpu,
        facts.limits.memory, facts.replica->estimated_page_charges, facts.replica->reject);
    for (const record::Code& code : record.codes) text += code.hash + "\n";
    for (const record::FeePart& fee : facts.fee) text += fmt::format("fee {}\n", fee.amount);
    for (const record::CallEvent& event : record.call_log) text += event.text + "\n";
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        const record::Node& node = record.node(id);
        text += fmt::format("{} {} in {}: {} calls, {} charged", node.function, node.name,
                            node.parent, node.calls, node.charged.cpu);
        for (const record::InstructionCost& cost : record.instruction_costs(id)) {
            text += fmt::format(" {}:{}:{}", cost.offset, cost.executions, cost.billed);
        }
        text += "\n";
    }
    return text;
}

struct CallLog : chain::Observer {
    void before_host_call(const chain::HostCall& call) override {
        EXPECT_EQ(call.record.node(call.machine.position().node).contract, call.contract);
        lines.push_back(fmt::format("{}.{}({})", call.record.contracts.at(call.contract).name,
                                    call.function, fmt::join(call.arguments, ", ")));
    }
    void after_host_call(const chain::HostCall& call, const chain::HostResult& result) override {
        lines.push_back(fmt::format("({}) {} [{}]", fmt::join(call.arguments, ", "),
                                    result.failed ? "failed" : "gave",
                                    fmt::join(result.values, ", ")));
    }

    std::vector<std::string> lines;
};

TEST(PreparedCall, GivesTheCommittedRecordEveryTime) {
    PlanFixture fixture;
    // The slow call fails at this limit, and a replay must let it fail again.
    fixture.plan.options.max_instructions = 1'000'000;
    adder(fixture).before("add").profile("slow").profile("twice").profile("add").profile("add");
    const std::vector<chain::ProfiledCall> calls = fixture.calls();
    EXPECT_EQ(calls.at(3).record.facts.result, "0x03");
    for (int round = 0; round < 2; ++round) {
        for (const chain::ProfiledCall& each : calls) {
            EXPECT_EQ(record_text(each.call->run({}, {})), record_text(each.record));
        }
    }
}

TEST(PreparedCall, RunsBeforeItIsCommittedAndChangesNothing) {
    PlanFixture fixture;
    const auto opened = icp::open_chain(adder(fixture).profile("add").profile("add").plan, {});
    opened->deploy_modules();
    EXPECT_THROW(opened->prepare(opened->steps()[1]), std::logic_error);
    const record::Record early = opened->prepare(opened->steps()[0])->run({}, {});
    EXPECT_EQ(record_text(opened->commit()), record_text(early));
    EXPECT_THROW(opened->commit(), std::logic_error);
    opened->prepare(opened->steps()[1]);
    EXPECT_EQ(opened->commit().facts.result, "0x02");
}

TEST(PreparedCall, IsRunOnlyOnceByCommit) {
    PlanFixture fixture;
    std::vector<uint64_t> reports;
    fixture.session.on_progress = [&](uint64_t spent) { reports.push_back(spent); };
    adder(fixture).profile("slow").run();
    ASSERT_GT(reports.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(reports));
}

TEST(PreparedCall, OutlivesTheChainAndItsFiles) {
    const std::vector<chain::ProfiledCall> calls = [] {
        PlanFixture fixture;
        scenario::ModuleFile& module = adder(fixture).plan.modules[0];
        fixture.folder.write("types.did", "type amount = nat8;");
        module.did = fixture.folder.write(
            "adder.did", R"(import "types.did"; service : { add : (amount) -> () })");
        scenario::IcpOptions& options = fixture.plan.options.icp;
        options.upgrade_from =
            fixture.folder.write("old.wasm", as_text(wat(canister_text({}, ""))));
        options.stable_memory = fixture.folder.write("stable.bin", "content");
        options.argument_file = fixture.folder.write("argument", "(9)");
        return fixture.profile("add").calls();
    }();
    ASSERT_EQ(calls.size(), 2U);
    EXPECT_EQ(calls[1].record.call_log.at(0).text, "(9 : nat8)");
    for (const chain::ProfiledCall& each : calls) {
        EXPECT_EQ(record_text(each.call->run({}, {})), record_text(each.record));
    }
}

TEST(PreparedCall, DoesNotRepeatTheWarningsOfEarlierSteps) {
    PlanFixture fixture;
    const auto calls = adder(fixture).step(scenario::Advance{.ledgers = 1}).profile("add").calls();
    EXPECT_EQ(calls.at(0).call->run({}, fixture.session).facts.result, "0x01");
    EXPECT_THAT(fixture.warnings, ElementsAre(HasSubstr("no ledgers")));
}

TEST(PreparedCall, TakesOtherLimitsForItselfAlone) {
    PlanFixture fixture;
    const chain::ProfiledCall grow = adder(fixture).profile("slow").profile("grow").calls().at(1);
    const record::Cost needed = grow.record.against_limits;
    EXPECT_EQ(needed, (record::Cost{grow.record.totals.cpu, 4 << 16}));

    const auto under = [&](record::Cost limits) { return grow.call->run({.limits = limits}, {}); };
    EXPECT_EQ(under(needed).facts.result, "0x02");
    EXPECT_EQ(under({needed.cpu - 1, needed.memory}).failure.value().kind,
              record::FailureKind::cpu_limit);
    EXPECT_EQ(under({needed.cpu, needed.memory - 1}).failure.value().kind,
              record::FailureKind::memory_limit);
    EXPECT_EQ(record_text(under(grow.record.facts.limits)), record_text(grow.record));
}

TEST(PreparedCall, RunsOtherCodeFromTheFirstStepOn) {
    PlanFixture fixture;
    adder(fixture).plan.modules[0].did =
        fixture.folder.write("adder.did", "service : { add : (nat8) -> () }");
    const chain::ProfiledCall add = fixture.before("add", "0").profile("add", "7").calls().at(0);
    const std::string& hash = add.record.codes.at(0).hash;
    const record::Code other = replacement(canister_text(adder_imports, adder_fields(16)));

    const record::Record replaced = add.call->run({.code = {{hash, other}}}, {});
    EXPECT_EQ(replaced.facts.result, "0x20");
    EXPECT_EQ(replaced.call_log.at(0).text, "(7 : nat8)");
    EXPECT_EQ(replaced.codes.at(0).file, "other.wasm");
    EXPECT_EQ(replaced.codes.at(0).hash.size(), hash.size());
    EXPECT_NE(replaced.codes.at(0).hash, hash);
    EXPECT_EQ(record_text(add.call->run({.code = {{"another hash", other}}}, {})),
              record_text(add.record));

    const chain::RunOptions bad{.code = {{hash, replacement(canister_text({"unknown:"}, ""))}}};
    EXPECT_THAT(error_of([&] { return add.call->run(bad, {}); }),
                HasSubstr("other.wasm cannot be installed"));
}

TEST(PreparedCall, ShowsItsOwnSystemCallsToAnObserver) {
    PlanFixture fixture;
    const auto calls = adder(fixture).before("add").profile("add").profile("twice").calls();
    CallLog log;
    EXPECT_EQ(record_text(calls.at(0).call->run({.observer = &log}, {})),
              record_text(calls[0].record));
    EXPECT_THAT(log.lines, ElementsAre("adder.stable64_grow(2)", "(2) gave [2]",
                                       "adder.msg_reply_data_append(0, 1)", "(0, 1) gave []",
                                       "adder.msg_reply()", "() gave []"));
    log.lines.clear();
    EXPECT_TRUE(calls.at(1).call->run({.observer = &log}, {}).failure);
    EXPECT_THAT(log.lines, ElementsAre("adder.msg_reply()", "() gave []", "adder.msg_reply()",
                                       "() failed []"));
}

TEST(PreparedCall, PassesOnAnObserversException) {
    struct Thrower : chain::Observer {
        void before_host_call(const chain::HostCall& /*call*/) override { count_down(); }
        void after_host_call(const chain::HostCall& /*call*/,
                             const chain::HostResult& /*result*/) override {
            count_down();
        }
        // A system call turns its own `bad_alloc` into a trap, but must not do so with this one.
        void count_down() {
            if (--left == 0) throw std::bad_alloc();
        }
        int left = 0;
    };
    PlanFixture fixture;
    const chain::ProfiledCall add = adder(fixture).profile("add").calls().at(0);
    for (const int callback : {1, 2, 6}) {
        Thrower thrower;
        thrower.left = callback;
        EXPECT_THROW(static_cast<void>(add.call->run({.observer = &thrower}, {})), std::bad_alloc);
        EXPECT_EQ(thrower.left, 0);
        EXPECT_EQ(record_text(add.call->run({}, {})), record_text(add.record));
    }
}

TEST(PreparedCall, ReturnsARecordWhenStopped) {
    const auto run_until_progress = [](const chain::ProfiledCall& profiled) {
        chain::Session session;
        session.on_progress = [&](uint64_t) { session.stop.request_stop(); };
        return profiled.call->run({}, session);
    };
    PlanFixture fixture;
    const auto calls = adder(fixture).profile("slow").calls();
    const record::Record partial = run_until_progress(calls.at(0));
    EXPECT_EQ(partial.failure.value().kind, record::FailureKind::interrupted);
    EXPECT_GT(partial.totals.cpu, 0U);
    EXPECT_LT(partial.totals.cpu, calls[0].record.totals.cpu);

    PlanFixture slow_setup;
    const record::Record unstarted =
        run_until_progress(adder(slow_setup).before("slow").profile("add").calls().at(0));
    EXPECT_EQ(unstarted.failure.value().kind, record::FailureKind::interrupted);
    EXPECT_EQ(unstarted.facts.call, "adder.add");
    EXPECT_THAT(unstarted.codes, IsEmpty());
}

TEST(PreparedCall, IgnoresTheStopTokenOfItsChain) {
    PlanFixture fixture;
    const chain::ProfiledCall slow = adder(fixture).profile("slow").calls().at(0);
    fixture.session.stop.request_stop();
    EXPECT_EQ(record_text(slow.call->run({}, {})), record_text(slow.record));
}

TEST(PreparedCall, RunsOnTwoThreadsAtOnce) {
    PlanFixture fixture;
    adder(fixture).plan.modules[0].did =
        fixture.folder.write("adder.did", "service : { grow : (vec nat8) -> () }");
    fixture.plan.options.icp.stable_memory = fixture.folder.write("stable.bin", "content");
    const chain::ProfiledCall grow =
        fixture.before("add").profile("grow", "vec { 1 }").calls().at(0);
    const std::string expected = record_text(grow.record);
    const auto repeat = [&] {
        for (int round = 0; round < 50; ++round) {
            CallLog log;
            EXPECT_EQ(record_text(grow.call->run({.observer = &log}, {})), expected);
            EXPECT_EQ(log.lines.size(), 6U);
        }
    };
    std::future<void> other = std::async(std::launch::async, repeat);
    repeat();
    other.get();
}

}  // namespace
}  // namespace costprof::testing

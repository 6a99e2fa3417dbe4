// The network's prices, limits and rules for upgrades.

#include <gmock/gmock.h>

#include "icp/harness.hpp"
#include "support/error.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// `body` runs between two readings of the counter, and the reply is their difference.
std::string counted_by_canister(const std::string& kind, const std::string& body,
                                const std::string& prices) {
    PlanFixture fixture;
    fixture.plan.options.icp.prices = prices;
    fixture.canister("counted",
                     {"performance_counter i:I", "msg_reply_data_append aa:", "msg_reply:",
                      "stable64_grow I:I", "stable64_write III:"},
                     fmt::format(R"(
        (data (i32.const 0) "DIDL\00\01\78")
        (func (export "canister_{} run") (local $start i64)
          (drop (call $stable64_grow (i64.const 16)))
          (local.set $start (call $performance_counter (i32.const 0)))
          {}
          (i64.store (i32.const 7) (i64.sub (call $performance_counter (i32.const 0)) (local.get $start)))
          (call $msg_reply_data_append (i32.const 0) (i32.const 15)) (call $msg_reply)))",
                                 kind, body));
    return fixture.profile("run").outcomes().at(0);
}

constexpr const char* dirty_one_mib = R"(
    (loop $next
      (call $stable64_write (i64.load (i32.const 16)) (i64.const 0) (i64.const 1))
      (i64.store (i32.const 16) (i64.add (i64.load (i32.const 16)) (i64.const 4096)))
      (br_if $next (i64.lt_u (i64.load (i32.const 16)) (i64.const 1048576)))))";

TEST(Prices, TheCounterHasThePageChargesOfTheDay) {
    // 10,974 for the code. It dirties 256 stable blocks in 16 pages, and one page of the heap.
    EXPECT_EQ(counted_by_canister("update", dirty_one_mib, "2026-01-01"), "(266_974 : nat64)");
    EXPECT_EQ(counted_by_canister("update", dirty_one_mib, "2026-05-07"), "(267_518 : nat64)");
    EXPECT_EQ(counted_by_canister("update", dirty_one_mib, "2026-07-31"), "(2_730_974 : nat64)");
    EXPECT_EQ(counted_by_canister("query", dirty_one_mib, ""), "(1_370_974 : nat64)");
}

TEST(Prices, ADayThatIsNoneOrTooEarlyIsRefused) {
    const auto error = [](const std::string& day) {
        PlanFixture fixture;
        fixture.plan.options.icp.prices = day;
        return fixture.canister("any", {}, "").input_error();
    };
    for (const char* day : {"2026-02-30", "2026-1-1", "01/01/2026", "today", "2026-01-0x"})
        EXPECT_THAT(error(day), HasSubstr("write it as YYYY-MM-DD")) << day;
    EXPECT_THAT(error("2021-05-10"), HasSubstr("the oldest prices that are known"));
}

TEST(Prices, ChargesForStableMemoryThatIsReadOnceAreAnUpperBound) {
    const auto notes = [](uint64_t step) {
        PlanFixture fixture;
        fixture.canister("reader", {"stable64_grow I:I", "stable64_read III:", "msg_reply:"},
                         fmt::format(R"(
            (func (export "canister_init") (drop (call $stable64_grow (i64.const 2))))
            (func (export "canister_update run")
              (call $stable64_read (i64.const 0) (i64.const 0) (i64.const 1))
              (call $stable64_read (i64.const 0) (i64.const {}) (i64.const 1))
              (call $msg_reply)))",
                                     step));
        return fixture.profile("run").run_one().facts.notes;
    };
    EXPECT_THAT(notes(65'536),
                ElementsAre(AllOf(HasSubstr("an upper bound"), HasSubstr(": 320,000"),
                                  HasSubstr(" 160,000 of that"))));
    EXPECT_THAT(notes(1), ElementsAre(AllOf(HasSubstr("an estimate"), HasSubstr(": 240,000"))));
}

TEST(HeapLimit, BindsUpdatesAndInstallsOnly) {
    const auto fails = [](const std::string& entry, std::optional<uint64_t> limit, int pages) {
        PlanFixture fixture;
        fixture.plan.options.max_memory = limit;
        const bool replies = entry.find(' ') != std::string::npos;
        fixture.canister(
            "big", {"msg_reply:"},
            fmt::format(R"((func (export "{}") (drop (memory.grow (i32.const {}))) {}))", entry,
                        pages, replies ? "(call $msg_reply)" : ""));
        const auto failure = fixture.profile(entry.substr(entry.find(' ') + 1)).run_one().failure;
        return failure && failure->kind == record::FailureKind::memory_limit;
    };
    constexpr int three_gib = 49'152;
    EXPECT_FALSE(fails("canister_update run", {}, three_gib - 1));
    EXPECT_FALSE(fails("canister_update run", uint64_t{4} << 30, three_gib));
    for (const char* entry : {"canister_update run", "canister_init", "canister_post_upgrade"}) {
        EXPECT_TRUE(fails(entry, {}, three_gib)) << entry;
        EXPECT_TRUE(fails(entry, 100'000, 1)) << entry;
    }
    for (const char* entry :
         {"canister_query run", "canister_global_timer", "canister_heartbeat"}) {
        EXPECT_FALSE(fails(entry, {}, three_gib)) << entry;
        EXPECT_FALSE(fails(entry, 100'000, 1)) << entry;
    }
}

TEST(HeapLimit, AnUpdateFailsOnAHeapThatAnotherMessageMadeTooLarge) {
    PlanFixture fixture;
    fixture.canister("big", {"msg_reply:"}, R"(
        (func (export "canister_heartbeat") (drop (memory.grow (i32.const 49152))))
        (func (export "canister_update run") (call $msg_reply)))");
    EXPECT_THAT(fixture.before("canister_heartbeat").profile("run").outcomes(),
                ElementsAre(HasSubstr("Wasm memory limit of 3221225472 bytes")));
}

TEST(CompositeQuery, EachCallTakesFiftyMillionOfTheLimit) {
    const auto outcome = [](int calls) {
        PlanFixture fixture;
        fixture.canister(
            "chatty",
            {"canister_self_copy aaa:", "call_new aaaaaaaa:", "call_perform:i", "msg_reply:"},
            fmt::format(R"(
            (table 1 funcref) (elem (i32.const 0) $step) (data (i32.const 0) "ping")
            (func $step (param $left i32)
              (if (i32.eqz (local.get $left)) (then (call $msg_reply) (return)))
              (call $canister_self_copy (i32.const 64) (i32.const 0) (i32.const 10))
              (call $call_new (i32.const 64) (i32.const 10) (i32.const 0) (i32.const 4) (i32.const 0)
                (i32.sub (local.get $left) (i32.const 1)) (i32.const 0) (i32.const 0))
              (drop (call $call_perform)))
            (func (export "canister_query ping") (call $msg_reply))
            (func (export "canister_composite_query run") (call $step (i32.const {}))))",
                        calls));
        return fixture.profile("run").outcomes().at(0);
    };
    EXPECT_EQ(outcome(99), "(no data)");
    EXPECT_EQ(outcome(100), "Composite query calls exceeded the instruction limit.");
}

TEST(MessageSize, AnUpdateOverTwoMibAndAQueryOverFiveAreRefused) {
    const auto outcome = [](const std::string& kind, size_t size) {
        PlanFixture fixture;
        fixture.plan.options.icp.argument_file =
            fixture.folder.write("argument", "DIDL" + std::string(size, 'x'));
        fixture.canister("sink", {"msg_reply:"},
                         "(func (export \"canister_" + kind + " run\") (call $msg_reply))");
        return fixture.profile("run").outcomes().at(0);
    };
    EXPECT_EQ(outcome("update", (2 << 20) - 1'000), "(no data)");
    EXPECT_THAT(outcome("update", 2 << 20), HasSubstr("larger than the max allowed 2097152"));
    EXPECT_EQ(outcome("query", 4 << 20), "(no data)");
    EXPECT_THAT(outcome("query", 5 << 20), HasSubstr("HTTP 413"));
}

constexpr std::string_view reads_variables = R"(
    (func (export "canister_query last") (local $last i32) (local $size i32)
      (local.set $last (i32.sub (call $env_var_count) (i32.const 1)))
      (local.set $size (call $env_var_name_size (local.get $last)))
      (call $env_var_name_copy (local.get $last) (i32.const 0) (i32.const 0) (local.get $size))
      (call $env_var_value_copy (i32.const 0) (local.get $size) (local.get $size) (i32.const 0)
        (call $env_var_value_size (i32.const 0) (local.get $size)))
      (call $msg_reject (i32.const 0)
        (i32.add (local.get $size) (call $env_var_value_size (i32.const 0) (local.get $size)))))
    (func (export "canister_query absent") (drop (call $env_var_value_size (i32.const 0) (i32.const 1)))))";

PlanFixture& with_variable_readers(PlanFixture& fixture) {
    for (const char* name : {"one", "two"}) {
        fixture.canister(name,
                         {"env_var_count:a", "env_var_name_size a:a", "env_var_name_copy aaaa:",
                          "env_var_value_size aa:a", "env_var_value_copy aaaaa:", "msg_reject aa:"},
                         reads_variables);
    }
    fixture.plan.modules.back().id = "ryjl3-tyaaa-aaaaa-aaaba-cai";
    return fixture;
}

TEST(Variables, EachCanisterHasItsPeersIdsAndItsOwnVariables) {
    PlanFixture fixture;
    with_variable_readers(fixture).profile("one.last").profile("two.last");
    constexpr const char* peer = "PUBLIC_CANISTER_ID:tworyjl3-tyaaa-aaaaa-aaaba-cai";
    EXPECT_THAT(fixture.outcomes(), ElementsAre(peer, peer));
    fixture.plan.options.icp.variables = {"log.level=a=b", "two.mode=test"};
    EXPECT_THAT(fixture.outcomes(), ElementsAre("log.levela=b", "modetest"));
}

TEST(Variables, OneThatIsAbsentOrTooLongIsNamed) {
    PlanFixture fixture;
    with_variable_readers(fixture).profile("one.absent");
    EXPECT_THAT(fixture.outcomes(), ElementsAre(HasSubstr("not found")));
    fixture.plan.options.icp.variables = {"LONG=" + std::string(129, 'x')};
    EXPECT_THAT(fixture.input_error(), HasSubstr("'LONG' is over 128 bytes"));
    fixture.plan.options.icp.variables = {"MODE"};
    EXPECT_THAT(fixture.input_error(), HasSubstr("[NAME.]KEY=VALUE"));
}

/// `bump` counts in the heap, and replies with the count.
std::filesystem::path heap_counter(PlanFixture& fixture, const std::string& name, bool keeps_heap,
                                   const std::string& post_upgrade = "") {
    Bytes module =
        wat(canister_text({"msg_reply_data_append aa:", "msg_reply:"}, fmt::format(R"(
        (func $bump (i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const 1))))
        (func (export "canister_post_upgrade") {})
        (func (export "canister_update bump")
          (call $bump) (call $msg_reply_data_append (i32.const 0) (i32.const 1)) (call $msg_reply)))",
                                                                                   post_upgrade)));
    if (keeps_heap)
        wasm::append_custom_section(module, "icp:private enhanced-orthogonal-persistence", {});
    return fixture.folder.write(name + ".wasm", as_text(module));
}

TEST(KeptHeap, AnUpgradeKeepsItOrIsRefusedUnlessAskedToDropIt) {
    const auto outcomes = [](bool keeps_heap, bool drops, const std::string& post_upgrade = "") {
        PlanFixture fixture;
        fixture.plan.modules = {{.name = "kept", .file = heap_counter(fixture, "old", true)}};
        const scenario::ModuleFile next{
            .name = "kept", .file = heap_counter(fixture, "new", keeps_heap, post_upgrade)};
        fixture.before("bump").step(scenario::Upgrade{next, "upgrade", drops});
        return fixture.profile("bump").outcomes();
    };
    EXPECT_THAT(outcomes(true, false, "(call $bump)"), ElementsAre("()", "0x03"));
    EXPECT_THAT(outcomes(true, false, "(call $bump) unreachable"),
                ElementsAre(HasSubstr("unreachable"), "0x02"));
    EXPECT_THAT(outcomes(false, false), ElementsAre(HasSubstr("Missing upgrade option"), "0x02"));
    EXPECT_THAT(outcomes(false, true), ElementsAre("()", "0x01"));
}

TEST(Upgrade, HasAnArgumentOfItsOwn) {
    PlanFixture fixture;
    fixture.canister("picky", {"msg_arg_data_copy aaa:"}, R"(
        (func $flag (result i32)
          (call $msg_arg_data_copy (i32.const 0) (i32.const 7) (i32.const 1)) (i32.load8_u (i32.const 0)))
        (func (export "canister_init") (if (i32.eqz (call $flag)) (then unreachable)))
        (func (export "canister_post_upgrade") (if (call $flag) (then unreachable))))");
    fixture.plan.modules.front().init = {.words = {"(true)"}};
    fixture.plan.options.icp.upgrade_arguments = "(false)";
    EXPECT_THAT(fixture.input_error(), HasSubstr("is for the upgrade of --upgrade-from"));
    fixture.plan.options.icp.upgrade_from = fixture.plan.modules.front().file;
    EXPECT_THAT(fixture.outcomes(), ElementsAre("()"));
    fixture.plan.options.icp.upgrade_arguments.reset();
    EXPECT_THAT(fixture.outcomes(), ElementsAre(HasSubstr("unreachable")));
}

TEST(Timer, AJobThatTrapsIsTheTimersFailure) {
    PlanFixture fixture;
    fixture.example("services").before("fail_later").profile("canister_global_timer");
    const record::Record record = fixture.run_one();
    ASSERT_TRUE(record.failure);
    EXPECT_THAT(record.failure->message, HasSubstr("too late"));
    EXPECT_THAT(record.facts.replica->reject, HasSubstr("too late"));
    EXPECT_TRUE(record.caught.empty());
}

TEST(MemoryImage, AFileThatIsTruncatedDuringTheRunIsAnError) {
    PlanFixture fixture;
    const auto file = fixture.folder.write("stable.bin", std::string(200'000, 'x'));
    fixture.plan.options.icp.stable_memory = file;
    fixture.example("canister").profile("stable_byte", "150000");
    const chain::ProfiledCall call = fixture.calls().at(0);
    std::filesystem::resize_file(file, 10);
    EXPECT_THAT([&] { static_cast<void>(call.call->run({}, {})); },
                ::testing::ThrowsMessage<InputError>(HasSubstr("truncated during the run")));
}

TEST(MemoryImage, ASnapshotWhoseMetadataNestsTooDeepIsAnError) {
    PlanFixture fixture;
    fixture.canister("any", {}, "");
    std::filesystem::copy(fixture.plan.modules.front().file, fixture.folder / "wasm_module.bin");
    fixture.folder.write("metadata.json", R"({"global_timer": )" + std::string(500'000, '[') +
                                              std::string(500'000, ']') + "}");
    fixture.plan.options.snapshot = fixture.folder.path();
    EXPECT_THAT(fixture.input_error(), HasSubstr("metadata.json nests more than"));
}

}  // namespace
}  // namespace costprof::testing

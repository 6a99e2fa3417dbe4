// State that persists between messages: timers, upgrades, stable memory and snapshots.

#include <gmock/gmock.h>

#include "icp/harness.hpp"
#include "support/files.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

scenario::Upgrade upgrade_of(const std::string& name, const std::string& arguments) {
    return {{.name = name,
             .file = example_canister(name),
             .init = scenario::Arguments{.words = {arguments}}},
            "upgrade"};
}

/// `look` replies with four bytes: from the heap, a global, stable memory and the heap's size.
const std::vector<std::string> keeper_imports{
    "stable64_grow I:I",
    "stable64_read III:", "stable64_write III:", "msg_reply_data_append aa:", "msg_reply:"};
constexpr std::string_view keeper_fields = R"(
    (global $kept (mut i32) (i32.const 0))
    (global (export "fixed") i64 (i64.const 8))
    (func $change
      (i32.store8 (i32.const 0) (i32.const 0xaa))
      (global.set $kept (i32.const 0xbb))
      (drop (memory.grow (i32.const 1)))
      (call $stable64_write (i64.const 4095) (i64.const 0) (i64.const 2))
      (call $msg_reply))
    (func (export "canister_init") (drop (call $stable64_grow (i64.const 1))))
    (func (export "canister_update change") (call $change))
    (func (export "canister_query peek") (call $change))
    (func (export "canister_update fail") (call $change) unreachable)
    (func (export "canister_query look")
      (i32.store8 (i32.const 1) (global.get $kept))
      (call $stable64_read (i64.const 2) (i64.const 4095) (i64.const 1))
      (i32.store8 (i32.const 3) (memory.size))
      (call $msg_reply_data_append (i32.const 0) (i32.const 4))
      (call $msg_reply)))";

void write_snapshot(PlanFixture& fixture, std::string_view globals) {
    std::string heap(2 << 16, '\0');
    std::string stable(1 << 16, '\0');
    heap[0] = 0x11;
    stable[4095] = 0x33;
    fixture.folder.write("saved/wasm_module.bin",
                         as_text(wat(canister_text(keeper_imports, keeper_fields))));
    fixture.folder.write("saved/wasm_memory.bin", heap);
    fixture.folder.write("saved/stable_memory.bin", stable);
    fixture.folder.write("saved/metadata.json", R"({
        "source": {"taken_from_canister": null}, "taken_at_timestamp": 1750000000000000000,
        "wasm_memory_size": 131072, "stable_memory_size": 65536, "wasm_chunk_store": [],
        "canister_version": 4, "certified_data": [], "global_timer": "inactive", )" +
                                                    std::string(globals) + "}");
    fixture.plan.options.snapshot = fixture.folder / "saved";
}

constexpr std::string_view saved_globals = R"("globals": [{"i64": 8}, {"i32": 34}, {"i64": 999}])";

TEST(State, OnlyASuccessfulUpdateChangesIt) {
    PlanFixture fixture;
    fixture.canister("keeper", keeper_imports, keeper_fields);
    fixture.before("peek").profile("look").profile("fail").profile("look");
    EXPECT_THAT(
        fixture.before("change").profile("look").outcomes(),
        ElementsAre("0x00000001", "Canister trapped: unreachable", "0x00000001", "0xaabbaa02"));
}

TEST(Timers, FireWhenTheirTimeComes) {
    PlanFixture fixture;
    fixture.example("counter").before("add_later", "(1, 0)").before("add_later", "(10, 60)");
    fixture.profile("get").step(scenario::Advance{.seconds = 59}).profile("get");
    EXPECT_THAT(fixture.step(scenario::Advance{.seconds = 1}).profile("get").outcomes(),
                ElementsAre("(1 : nat64)", "(1 : nat64)", "(11 : nat64)"));
}

TEST(Timers, AreProfiledByTheirEntryPoint) {
    PlanFixture fixture;
    fixture.example("counter").before("add_later", "(10, 60)").profile("canister_global_timer");
    const std::vector<record::Record> records = fixture.profile("get").run();
    EXPECT_GT(records[0].totals.cpu, 0U);
    EXPECT_EQ(records[1].facts.result, "(10 : nat64)");
}

TEST(Timers, AnUnprofiledFailureGivesAWarning) {
    PlanFixture fixture;
    fixture.example("counter", "(opt 1)").before("add_later", "(0xffffffffffffffff, 0)");
    EXPECT_THAT(fixture.profile("get").outcomes(), ElementsAre("(1 : nat64)"));
    EXPECT_THAT(fixture.warnings, ElementsAre(HasSubstr("the count overflows")));
}

TEST(Upgrades, KeepStableStateAndClearTheTimer) {
    PlanFixture fixture;
    fixture.example("counter", "(opt 41)").before("add_later", "(10, 60)");
    fixture.step(upgrade_of("counter", "(null)")).step(scenario::Advance{.seconds = 60});
    EXPECT_THAT(fixture.profile("add", "1").outcomes(), ElementsAre("()", "(42 : nat64)"));
}

TEST(Upgrades, ATrapInPostUpgradeLeavesTheOldCanisterWorking) {
    PlanFixture fixture;
    fixture.example("counter", "(opt 41)").before("add_later", "(10, 60)");
    fixture.step(upgrade_of("counter", "(opt 40)")).step(scenario::Advance{.seconds = 60});
    const std::vector<record::Record> records = fixture.profile("add", "1").run();
    EXPECT_THAT(records[0].facts.replica->reject, HasSubstr("the count 41 is above 40"));
    EXPECT_THAT(records[0].facts.replica->reject, HasSubstr("\ncounter::check_count\n"));
    EXPECT_EQ(records[1].facts.result, "(52 : nat64)");
}

TEST(Upgrades, MotokoKeepsItsHeap) {
    PlanFixture fixture;
    fixture.example("shelf").before("lendAll").step(upgrade_of("shelf", "()"));
    EXPECT_THAT(fixture.profile("lendAll").outcomes(), ElementsAre("()", "(6 : nat)"));
}

TEST(Upgrades, EachHookIsCountedUnderItsOwnModule) {
    PlanFixture fixture;
    fixture.canister("keeper", {}, R"((func $new (export "canister_post_upgrade") nop nop))");
    fixture.plan.options.icp.upgrade_from = fixture.folder.write(
        "old.wasm", as_text(wat(R"((module (func (export "canister_pre_upgrade") nop)))")));
    const record::Record record = fixture.run_one();
    std::vector<std::string> files;
    for (const record::Node& node : record.nodes()) {
        if (node.kind != record::NodeKind::function) continue;
        files.push_back(record.codes[record.contracts[node.contract].code].file.filename());
    }
    EXPECT_THAT(files, ElementsAre("old.wasm", "keeper.wasm"));
    EXPECT_EQ(record.totals.cpu, 5U);
}

TEST(Installs, AreProfiledByTheirHook) {
    PlanFixture fixture;
    fixture.example("counter").profile("canister_init", "(opt 3)").profile("get");
    EXPECT_THAT(fixture.outcomes(), ElementsAre("()", "(3 : nat64)"));
}

TEST(Installs, ATrapDuringSetUpGivesTheReplicasText) {
    PlanFixture fixture;
    fixture.canister("bad", {}, R"((func $setup (export "canister_init") unreachable))");
    EXPECT_THAT(fixture.input_error(), HasSubstr("unreachable\nCanister Backtrace:\nsetup\n"));
}

TEST(StableMemoryFile, IsReadButNeverWritten) {
    PlanFixture fixture;
    const std::string content(5'000, 'Z');
    fixture.plan.options.icp.stable_memory = fixture.folder.write("stable.bin", content);
    fixture.canister("keeper", keeper_imports, keeper_fields).profile("look");
    EXPECT_THAT(fixture.before("change").profile("look").outcomes(),
                ElementsAre("0x00005a01", "0xaabbaa02"));
    EXPECT_EQ(as_text(read_file(fixture.plan.options.icp.stable_memory, "file")), content);
}

TEST(StableMemory, IsSparseUpToItsFullSize) {
    PlanFixture fixture;
    fixture.canister("vast", keeper_imports, R"(
        (func (export "canister_update run")
          (i64.store (i32.const 0) (call $stable64_grow (i64.const 8192000)))
          (i64.store (i32.const 8) (call $stable64_grow (i64.const 1)))
          (call $stable64_write (i64.const 536870911999) (i64.const 8) (i64.const 1))
          (call $stable64_read (i64.const 6) (i64.const 536870911998) (i64.const 2))
          (call $msg_reply_data_append (i32.const 5) (i32.const 4))
          (call $msg_reply)))");
    const record::Record record = fixture.profile("run").run_one();
    EXPECT_EQ(record.facts.result, "0x0000ffff");
    EXPECT_EQ(record.totals.memory, uint64_t{500} << 30);
}

TEST(StableMemory, AQueryMayAccessOnlyPartOfIt) {
    PlanFixture fixture;
    fixture.canister("vast", keeper_imports, R"(
        (func (export "canister_query run") (local $at i64)
          (drop (call $stable64_grow (i64.const 20000)))
          (loop
            (call $stable64_read (i64.const 0) (local.get $at) (i64.const 1))
            (local.set $at (i64.add (local.get $at) (i64.const 4096)))
            (br 0))))");
    EXPECT_THAT(fixture.profile("run").outcomes(), ElementsAre(HasSubstr("limit 1048576 KB")));
}

TEST(Snapshots, RestoreHeapGlobalsAndStableMemory) {
    for (const bool with_own_build : {false, true}) {
        PlanFixture fixture;
        if (with_own_build) fixture.canister("keeper", keeper_imports, keeper_fields);
        write_snapshot(fixture, saved_globals);
        EXPECT_THAT(fixture.profile("look").outcomes(), ElementsAre("0x11223302"));
        EXPECT_THAT(fixture.warnings, IsEmpty());
    }
}

TEST(Snapshots, APreparedCallOutlivesTheFolder) {
    PlanFixture fixture;
    write_snapshot(fixture, saved_globals);
    const auto call = fixture.profile("look").calls().at(0).call;
    std::filesystem::remove_all(fixture.plan.options.snapshot);
    EXPECT_EQ(call->run({}, {}).facts.result, "0x11223302");
}

TEST(Snapshots, AreRefusedWhenTheyDoNotFit) {
    PlanFixture other_code;
    write_snapshot(other_code.canister("keeper", {}, ""), saved_globals);
    EXPECT_THAT(other_code.input_error(), HasSubstr("add --upgrade-from"));

    PlanFixture fixture;
    write_snapshot(fixture, R"("globals": [])");
    EXPECT_THAT(fixture.input_error(), HasSubstr("it has 0 globals, and the module has 2"));
    write_snapshot(fixture, R"("exported_globals": [{"i64": 8}, {"f32": 1.5}])");
    EXPECT_THAT(fixture.input_error(), HasSubstr("metadata.json is not as dfx writes it"));
    write_snapshot(fixture, saved_globals);
    fixture.folder.write("saved/stable_memory.bin", "cut short");
    EXPECT_THAT(fixture.input_error(), HasSubstr("stable_memory.bin has 9 bytes of 65,536"));
    fixture.plan.options.snapshot = fixture.folder.path();
    EXPECT_THAT(fixture.input_error(), HasSubstr("has no metadata.json"));
}

}  // namespace
}  // namespace costprof::testing

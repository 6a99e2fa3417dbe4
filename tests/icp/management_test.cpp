// The management canister, as canisters and scenarios call it.

#include <gmock/gmock.h>

#include "icp/candid/interface.hpp"
#include "icp/harness.hpp"
#include "icp/system/load_code.hpp"
#include "scenario/words.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::vector<std::string> canisters_in(const record::Record& record) {
    std::vector<std::string> names;
    names.reserve(record.contracts.size());
    for (const record::Contract& contract : record.contracts) names.push_back(contract.name);
    return names;
}

scenario::Call profiled_call(const std::string& name, const std::string& arguments) {
    scenario::Call call = scenario::call_named(name);
    call.arguments.words = {arguments};
    call.profile = call.function;
    return call;
}

/// `get` replies with the byte that it was installed or upgraded with, and with stable pages.
Bytes remembering_module(const std::string& post_upgrade = "(call $take)") {
    return wat(
        fmt::format(R"((module $keeper {})",
                    canister_text({"msg_arg_data_size:a", "stable64_grow I:I", "stable64_size:I",
                                   "msg_reply_data_append aa:", "msg_reply:"},
                                  fmt::format(R"(
        (func $take (export "canister_init")
          (i32.store8 (i32.const 0) (call $msg_arg_data_size))
          (drop (call $stable64_grow (i64.const 1))))
        (func (export "canister_post_upgrade") {})
        (func (export "canister_query get")
          (i64.store8 (i32.const 1) (call $stable64_size))
          (call $msg_reply_data_append (i32.const 0) (i32.const 2)) (call $msg_reply)))",
                                              post_upgrade))
                        .substr(std::string_view("(module").size())),
        true);
}

std::string install_text(const std::string& mode, ByteView module, const std::string& argument) {
    return fmt::format(
        R"((record {{ canister_id = kept; mode = variant {{ {} }}; wasm_module = {}; arg = blob "{}" }}))",
        mode, icp::blob_text(module), argument);
}

PlanFixture& with_keeper(PlanFixture& fixture) {
    fixture.plan.modules.push_back(
        {.name = "kept", .file = fixture.folder.write("kept.wasm", as_text(remembering_module()))});
    return fixture;
}

TEST(Management, AMotokoFactorysChildIsInTheProfileAndItsFeeIsPaid) {
    const record::Record record = PlanFixture().example("factory").profile("make").run_one();
    EXPECT_EQ(record.facts.result, "(1 : nat)");
    EXPECT_THAT(canisters_in(record), ElementsAre("factory", "factory-child"));
    EXPECT_EQ(fee_for(record, "Canister creation"), 500'000'000'000U);
    EXPECT_GT(fee_for(record, "Compilation (estimate)"), 0U);
    EXPECT_THAT(record.facts.warnings, IsEmpty());
}

TEST(Management, ACreatedCanisterIsNamedAfterItsModuleAndCanBeRetired) {
    PlanFixture fixture;
    const std::string module = icp::blob_text(remembering_module());
    fixture.example("services").profile("spawn", module).profile("spawn", module);
    fixture.profile("keeper#2.get").profile("retire", "(keeper)");
    const std::vector<record::Record> records = fixture.run();
    EXPECT_THAT(canisters_in(records[0]), ElementsAre("services", "keeper"));
    EXPECT_THAT(canisters_in(records[1]), ElementsAre("services", "keeper#2"));
    EXPECT_EQ(fee_for(records[1], "Compilation (estimate)"), 0U);
    EXPECT_EQ(records[2].facts.result, "0x0001");
    // Of its trillion it paid for its install, which leaves under 999,995,000,500 with the deposit.
    EXPECT_THAT(*records[3].facts.result, AllOf(HasSubstr("999_994_"), HasSubstr("not found")));
}

TEST(Management, InstallReinstallAndUpgradeKeepWhatEachShould) {
    PlanFixture fixture;
    const Bytes module = remembering_module();
    const auto install = [&](const std::string& mode, ByteView code, const std::string& argument) {
        fixture.profile("management.install_code", install_text(mode, code, argument))
            .profile("kept.get");
    };
    with_keeper(fixture);
    install("install", module, "a");
    install("upgrade", module, "ab");
    install("upgrade", remembering_module("(call $take) unreachable"), "abc");
    install("reinstall", module, "abcd");
    install("reinstall", as_bytes("no module"), "");
    EXPECT_THAT(fixture.outcomes(), ElementsAre(HasSubstr("is not empty"), "0x0601", "()", "0x0202",
                                                HasSubstr("unreachable"), "0x0202", "()", "0x0401",
                                                HasSubstr("Wasm module is not valid"), "0x0401"));
}

TEST(Management, AModuleCanComeInChunks) {
    PlanFixture fixture;
    with_keeper(fixture);
    const Bytes module = remembering_module();
    std::string hashes;
    for (const ByteView chunk : {ByteView(module).first(20), ByteView(module).subspan(20)}) {
        fixture.before("management.upload_chunk",
                       "(record { canister_id = kept; chunk = " + icp::blob_text(chunk) + " })");
        hashes += "record { hash = " + icp::blob_text(icp::sha256(chunk)) + " };";
    }
    for (const Bytes& hash : {Bytes(32), icp::sha256(module)}) {
        fixture.profile(
            "management.install_chunked_code",
            fmt::format(R"((record {{ target_canister = kept; mode = variant {{ reinstall }};
                            chunk_hashes_list = vec {{ {} }}; wasm_module_hash = {}; arg = blob "ab" }}))",
                        hashes, icp::blob_text(hash)));
    }
    EXPECT_THAT(fixture.profile("kept.get").outcomes(),
                ElementsAre(HasSubstr("does not match"), "()", "0x0201"));
}

TEST(Management, OnlyAControllerStopsACanisterAndOnlyAStoppedOneIsDeleted) {
    PlanFixture fixture;
    constexpr const char* target = "(record { canister_id = kept })";
    scenario::Call by_stranger = profiled_call("management.stop_canister", target);
    by_stranger.source = "mallory";
    with_keeper(fixture).step(by_stranger).profile("management.delete_canister", target);
    fixture.profile("management.stop_canister", target).profile("kept.get");
    fixture.profile("management.start_canister", target).profile("kept.get");
    EXPECT_THAT(fixture.outcomes(),
                ElementsAre(HasSubstr("Only the controllers"), HasSubstr("must be stopped"), "()",
                            "Canister is stopped", "()", "0x0601"));
}

TEST(Management, ACanisterThatAwaitsItsOwnStopTimesOut) {
    PlanFixture fixture;
    fixture.example("services").profile("retire", "(services)").profile("add", "1");
    fixture.plan.modules.front().canister.controllers = {"deployer", "services"};
    EXPECT_THAT(fixture.outcomes(),
                ElementsAre(HasSubstr("Stop canister request timed out"), "()"));
}

TEST(Management, SettingsAndBalancesAreEachCanistersOwn) {
    PlanFixture fixture;
    with_keeper(fixture).canister("other", {}, "");
    fixture.plan.modules.back().canister = {.controllers = {"deployer", "kept"},
                                            .balance = 6'000'000};
    fixture.before("management.update_settings",
                   R"((record { canister_id = kept; settings = record {
        wasm_memory_limit = opt 123_456; freezing_threshold = opt 77;
        environment_variables = opt vec { record { name = "MODE"; value = "say \"é\"" } } } }))");
    fixture.profile("management.canister_status", "(record { canister_id = kept })");
    fixture.profile("management.canister_status", "(record { canister_id = other })");
    EXPECT_THAT(
        fixture.outcomes(),
        ElementsAre(
            AllOf(HasSubstr("wasm_memory_limit = 123_456"), HasSubstr("freezing_threshold = 77"),
                  HasSubstr(R"(value = "say \"é\"")"), HasSubstr("cycles = 99_999_")),
            AllOf(HasSubstr("wasm_memory_limit = 3_221_225_472"),
                  HasSubstr("; cycles = 1_000_000 :"))));
}

TEST(Management, TheIdsOfManyPeersDoNotCountAgainstTheLimitOnVariables) {
    PlanFixture fixture;
    with_keeper(fixture);
    for (int peer = 0; peer < 25; ++peer) fixture.canister(fmt::format("peer{}", peer), {}, "");
    fixture.profile(
        "management.update_settings",
        "(record { canister_id = kept; settings = record { freezing_threshold = opt 77 } })");
    fixture.profile("management.canister_status", "(record { canister_id = kept })");
    EXPECT_THAT(fixture.outcomes(), ElementsAre("()", HasSubstr("PUBLIC_CANISTER_ID:peer24")));
}

TEST(Management, AFeeNeedsCyclesAndSoACanisterToSendThem) {
    PlanFixture fixture;
    scenario::Call create = profiled_call("management.create_canister", "(record {})");
    fixture.step(create);
    for (const uint64_t cycles : {499'999'999'999U, 500'000'000'000U}) {
        create.cycles = cycles;
        fixture.step(create);
    }
    EXPECT_THAT(fixture.outcomes(), ElementsAre(HasSubstr("can not be called via ingress"),
                                                HasSubstr("requires a fee of 500000000000"),
                                                HasSubstr("canister_id = principal")));
}

TEST(Cycles, ACallCarriesThemAndGetsTheRestBack) {
    PlanFixture fixture;
    fixture.canister("till", {"msg_cycles_accept I:I", "msg_reply:"}, R"(
        (func (export "canister_update pay")
          (drop (call $msg_cycles_accept (i64.const 300))) (call $msg_reply)))");
    scenario::Call pay = profiled_call("pay", "()");
    pay.cycles = 1'000;
    const record::Record record = fixture.step(pay).run_one();
    EXPECT_THAT(record.facts.notes, ElementsAre("It kept 300 of the 1,000 attached cycles."));
    EXPECT_EQ(fee_for(record, "Ingress"), 0U);
    EXPECT_EQ(fee_for(record, "Calls"), 260'000U + 1'000U * (3 + 6));
}

scenario::Answer http_answer(int status, const std::string& body, const std::string& url = "") {
    return {
        .canister = "management",
        .method = "http_request",
        .text = fmt::format(R"((record {{ status = {}; headers = vec {{}}; body = blob "{}" }}))",
                            status, body),
        .url = url};
}

TEST(Outcall, IsPricedAndItsTransformRunsOnTheAnswerForItsUrl) {
    PlanFixture fixture;
    fixture.example("services")
        .step(http_answer(200, "any"))
        .step(http_answer(200, "b", "https://b."));
    fixture.step(http_answer(500, "", "https://c."));
    for (const char* url : {"https://example.invalid", "https://b.invalid", "https://c.invalid"})
        fixture.profile("fetch", url);
    const std::vector<record::Record> records = fixture.run();
    EXPECT_EQ(records[0].facts.result, R"((variant { Ok = "ANY" }))");
    EXPECT_EQ(fee_for(records[0], "HTTP outcalls"), 20'849'285'600U);
    EXPECT_EQ(records[1].facts.result, R"((variant { Ok = "B" }))");
    ASSERT_EQ(records[2].caught.size(), 1U);
    EXPECT_THAT(records[2].caught[0].message, HasSubstr("the server failed"));
}

TEST(Outcall, WithoutAnAnswerIsPaidAndRejected) {
    const record::Record record =
        PlanFixture().example("services").profile("fetch", "https://example.invalid").run_one();
    EXPECT_EQ(fee_for(record, "HTTP outcalls"), 20'849'285'600U);
    EXPECT_THAT(*record.facts.result, HasSubstr("Err"));
    EXPECT_THAT(record.facts.warnings,
                ElementsAre(HasSubstr("answer = \"management.http_request\"")));
}

TEST(Outcall, AnAnswerOfAnotherTypeIsRefused) {
    PlanFixture fixture;
    fixture.example("services").step(scenario::Answer{"management", "http_request", "(1)"});
    EXPECT_THAT(fixture.input_error(), HasSubstr("http_request takes"));
}

TEST(ThresholdKeys, SignaturesFitTheKeysOfTheirPathOnly) {
    const std::vector<record::Record> records =
        PlanFixture().example("services").profile("verify", "a").profile("verify", "b").run();
    EXPECT_EQ(records[0].facts.result, "(variant { Ok = vec { true; true; true } })");
    EXPECT_EQ(records[1].facts.result, "(variant { Ok = vec { false; false; false } })");
    EXPECT_EQ(fee_for(records[0], "Threshold signatures"), 30'000'000'000U);
}

}  // namespace
}  // namespace costprof::testing

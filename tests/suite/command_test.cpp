// Runs `test` on the project beside this file.

#include "testing/command.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "testing/paths.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Words = std::vector<std::string>;

constexpr const char* imported_module = "target/wasm32v1-none/release/market.optimized.wasm";

/// A file that the fixture's run of all tests wrote.
std::filesystem::path whole_run(std::string_view name) {
    return std::filesystem::path(COSTPROF_SUITE_OUTPUTS) / name;
}

json saved_suite(const std::filesystem::path& file) {
    return json::parse(read_text_file(file, "suite"));
}

/// The calls of a test in that run, after its first constructor.
std::vector<json> calls_of(const std::string& test) {
    const json suite = saved_suite(whole_run("suite.json"));
    std::vector<json> calls;
    for (const json& call : suite.at("calls")) {
        if (call.at("test") == "test::" + test) calls.push_back(call);
    }
    EXPECT_EQ(calls.at(0).at("call"), "market.__constructor");
    calls.erase(calls.begin());
    return calls;
}

/// "CALL: RESULT" for each, all of which must be reproduced.
Words endings_of(const std::string& test) {
    Words endings;
    for (const json& call : calls_of(test)) {
        EXPECT_TRUE(call.at("reproduced")) << call;
        endings.push_back(call.value("call", "") + ": " +
                          call.value("result", call.value("label", "")));
    }
    return endings;
}

TEST(TestCommand, AMocksStubRepeatsWhatItDid) {
    EXPECT_THAT(endings_of("mock_with_state"), ElementsAre("market.total: 321"));
    EXPECT_THAT(endings_of("mock_that_fails"), ElementsAre("market.has_quote: false"));
    EXPECT_THAT(endings_of("mock_that_calls"),
                ElementsAre("aaa.set_admin: ()", "aaa.mint: ()", "market.lend: 8"));
    const std::vector<json> calls = calls_of("mock_that_calls");
    EXPECT_TRUE(calls.at(2).at("mocked"));
    EXPECT_EQ(calls.at(2).at("mocks"), json::array({"mock:Dealer"}));
    EXPECT_FALSE(calls.at(1).at("mocked"));
    EXPECT_EQ(calls.at(1).at("stand_ins").size(), 1);
}

TEST(TestCommand, ACallRunsOnTheStateThatItsTestHad) {
    EXPECT_EQ(endings_of("state_of_random_numbers").size(), 2);
    EXPECT_THAT(
        endings_of("state_that_expires"),
        ElementsAre("market.reserve: ()", "market.reserved: [(), 2]", "market.reserved: [(), 2]"));
    EXPECT_EQ(endings_of("state_from_a_snapshot").back(), "market.reserved: [3, 3]");
    EXPECT_EQ(endings_of("state_from_the_stellar_cli").back(), "aaa.mint: ()");
    EXPECT_THAT(endings_of("state_set_by_the_test"), ElementsAre("market.reserved: [(), 6]"));
}

TEST(TestCommand, AuthorisationPassesAndFailsAsInTheTest) {
    const std::string refused = "market.buy: [ERROR: Auth InvalidAction]";
    const std::string bought = "market.buy: ()";
    EXPECT_THAT(endings_of("auth_lacking"), ElementsAre(refused));
    EXPECT_THAT(endings_of("auth_chosen"), ElementsAre(bought, refused));
    EXPECT_THAT(endings_of("auth_mocked"),
                ElementsAre("market.__constructor: market", bought, bought, bought, bought));
}

TEST(TestCommand, AContractThatSignsForItselfByAMockRunsAndIsMarked) {
    EXPECT_THAT(endings_of("auth_of_its_own"), ElementsAre("market.buy: ()", "market.stock: 7"));
    EXPECT_EQ(calls_of("auth_of_its_own").at(0).at("stand_ins").size(), 1);
}

TEST(TestCommand, AdviceOnTheStackIsGivenOnceForAllTests) {
    const json advice = saved_suite(whole_run("suite.json")).at("advice");
    ASSERT_EQ(advice.size(), 1) << advice;
    EXPECT_EQ(advice[0].at("kind"), "stack-size");
    EXPECT_THAT(advice[0].value("message", ""), HasSubstr("the deepest call of these tests"));
    EXPECT_TRUE(advice[0].at("measured"));
}

TEST(TestCommand, ACallThatDiffersOnWasmSaysHow) {
    Words differences;
    for (const json& call : calls_of("differs")) {
        EXPECT_FALSE(call.at("reproduced"));
        differences.push_back(call.at("differences").at(0));
    }
    EXPECT_THAT(
        differences,
        ElementsAre(
            "it returns 64 in the test, and returns 32 on Wasm",
            "[market] instance holds {tested: true} in the test, and {tested: false} on Wasm",
            "event 1 is [market] tested true in the test, and [market] tested false on Wasm",
            HasSubstr("fails with Error(WasmVm, MissingValue) on Wasm")));
}

TEST(TestCommand, AnExpectedPanicHasItsMessageAndLeavesTheSuitePassing) {
    const json call = calls_of("panics").at(0);
    EXPECT_EQ(call.at("message"), "only 9 left");
    EXPECT_THAT(call.value("place", ""), HasSubstr("src/lib.rs:"));
    EXPECT_TRUE(call.at("reproduced"));
    EXPECT_TRUE(saved_suite(whole_run("suite.json")).at("passed"));
}

TEST(TestCommand, WhatIsNotProfiledIsCounted) {
    EXPECT_THAT(saved_suite(whole_run("suite.json")).at("not_profiled").get<Words>(),
                ElementsAre(HasSubstr("1 call to contracts that exist only in the tests"),
                            HasSubstr("`as_contract`, in 2 tests")));
}

TEST(TestCommand, CoverageHasTheLinesThatRanAndThoseThatDidNot) {
    const std::string source =
        read_text_file(source_path("tests/suite/project/src/lib.rs"), "source");
    const auto entry = [&](std::string_view code, int runs) {
        return fmt::format("\nDA:{},{}\n",
                           std::ranges::count(source.substr(0, source.find(code)), '\n') + 1, runs);
    };
    EXPECT_THAT(read_text_file(whole_run("suite.info"), "lcov"),
                AllOf(HasSubstr(entry("prng()", 2)), HasSubstr(entry(".remove(", 0))));
}

TEST(TestCommand, LeavesNoFileInTheProjectButTheModuleThatATestImports) {
    const auto project = source_path("tests/suite/project");
    Words names;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(project)) {
        const std::string name = entry.path().lexically_relative(project);
        const bool is_source = name.starts_with("src/") && name.ends_with(".rs");
        const bool leads_to_module = fmt::format("{}/", imported_module).starts_with(name + "/");
        if (!is_source && !leads_to_module) names.push_back(name);
    }
    EXPECT_THAT(names, ::testing::UnorderedElementsAre("Cargo.toml", "Cargo.lock", "src"));
}

class SomeTests : public ::testing::Test {
protected:
    Command command_with(const Words& flags) {
        Command command = profiler_command({source_path("tests/suite/project"), "-o", "suite.json"},
                                           folder.path());
        command.words.insert(command.words.begin(), source_path("tests/suite/run-test"));
        command.words.insert(command.words.end(), flags.begin(), flags.end());
        return command;
    }

    /// Runs one test, even one that is ignored.
    Command command_for(const std::string& test, Words flags = {}) {
        flags.insert(flags.end(), {"--", "--", "--include-ignored", "--exact", "test::" + test});
        return command_with(flags);
    }

    Finished run(const std::string& test, const Words& flags = {}) {
        return run_command(command_for(test, flags));
    }

    [[nodiscard]] json suite() const { return saved_suite(folder / "suite.json"); }

    TempDir folder;
};

TEST_F(SomeTests, AFailingTestGetsItsCallsFailureAndACommandForIt) {
    const Finished finished = run("sells_too_much");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, AllOf(HasSubstr("test test::sells_too_much ... FAILED"),
                                    HasSubstr("[PANIC: Assert]"), HasSubstr("count = 10")));
    EXPECT_THAT(finished.err, Not(HasSubstr("Compiling soroban-env-host")));

    std::string pasted = suite().at("failed_tests").at(0).at("command");
    pasted.replace(0, pasted.find(' '), profiler_path().string());
    const Finished alone = run_command({.words = {"sh", "-c", pasted}, .directory = folder.path()});
    EXPECT_THAT(alone.out, HasSubstr("only 9 left")) << alone.err;
}

TEST_F(SomeTests, ACallOverTheNetworksLimitSaysWhatItNeeds) {
    const json settings = {{"updated_entry",
                            {{{"contract_compute_v0",
                               {{"ledger_max_instructions", "1000000"},
                                {"tx_max_instructions", "1000000"},
                                {"fee_rate_per_instructions_increment", "7"},
                                {"tx_memory_limit", 41'943'040}}}}}}};
    const Finished finished = run("too_heavy", {"--strict", "--network-config",
                                                folder.write("network.json", settings.dump())});
    ASSERT_EQ(finished.status, 1) << finished.err;
    EXPECT_THAT(finished.out, AllOf(HasSubstr("would be refused by the network"),
                                    HasSubstr("instructions, and the network allows 1,000,000")));
    EXPECT_TRUE(suite().at("passed"));
}

TEST_F(SomeTests, AnAbortOrAHangKeepsTheCallsSoFar) {
    for (const auto& [test, message] :
         {std::pair("aborts", "aborted in test::aborts"), {"hangs", "hang in test::hangs"}}) {
        const Finished finished =
            run(test, {"--test-timeout", "5", "--save-baseline", "costs.txt"});
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, HasSubstr(message));
        EXPECT_EQ(suite().at("calls").back().at("call"), "market.stock");
        EXPECT_FALSE(std::filesystem::exists(folder / "costs.txt"));
    }
}

TEST_F(SomeTests, CtrlCKeepsTheCallsSoFar) {
    Command command = command_for("hangs");
    pid_t profiler = 0;
    std::string printed;
    command.started = [&](pid_t started) { profiler = started; };
    command.watch = [&](std::string_view text) {
        if (printed.append(text).find("parked") != std::string::npos) {
            kill(profiler, SIGINT);
            printed.clear();
        }
        return true;
    };
    const Finished finished = run_command(command);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("interrupted in test::hangs"));
    EXPECT_EQ(suite().at("calls").back().at("call"), "market.stock");
}

TEST_F(SomeTests, TestsThatDoNotCompileShowCargosError) {
    const Finished finished = run_command(command_with({"--", "--test", "broken"}));
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err,
                AllOf(HasSubstr("this test does not compile"), HasSubstr("Cargo could not build")));
    EXPECT_FALSE(std::filesystem::exists(folder / "suite.json"));
}

TEST_F(SomeTests, AnImportedModuleOfTheProjectsOwnStaysAndOursIsProfiledForIt) {
    const auto file = source_path("tests/suite/project") / imported_module;
    const auto calls = [&] {
        const Finished finished =
            run_command(command_with({"--strict", "--", "--test", "importer"}));
        EXPECT_EQ(finished.status, 0) << finished.out << finished.err;
        return std::pair(suite().at("calls"), suite().at("coverage"));
    };
    std::filesystem::remove(file);
    const auto with_ours = calls();
    EXPECT_EQ(with_ours.first.at(2).at("call"), "market.stock");

    // It has no lines and is larger, so the figures tell which module ran.
    Bytes own = read_file(file, "module");
    wasm::append_custom_section(own, "padding", Bytes(1000));
    write_file(file, as_text(own));
    EXPECT_EQ(calls(), with_ours);
    EXPECT_EQ(read_file(file, "module"), own);
    std::filesystem::remove(file);
}

TEST_F(SomeTests, ATestKeepsOnlyItsFirstCalls) {
    const Finished finished = run("calls_often", {"--most-calls", "3", "--save-case", "cases"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr("The later calls of test::calls_often"));
    ASSERT_EQ(suite().at("calls").size(), 3);

    run_profiler({"replay", "cases/market-test--calls_often/3-market-stock", "-o", "alone.json"},
                 folder.path());
    EXPECT_EQ(saved_suite(folder / "alone.json").at("totals").at("cpu"),
              suite().at("calls").at(2).at("totals").at("cpu"));
}

TEST_F(SomeTests, TheGateFailsOnAChangedResultAndSaysHowToAcceptIt) {
    std::string baseline = read_text_file(whole_run("costs.txt"), "baseline");
    const Words flags{"--baseline", folder.write("costs.txt", baseline), "--fail-above", "0", "-o",
                      "change.md"};
    EXPECT_EQ(run("mock_with_state", flags).status, 0);

    folder.write("costs.txt", baseline.replace(baseline.find("=> 321"), 6, "=> 123"));
    EXPECT_EQ(run("mock_with_state", flags).status, 1);
    EXPECT_THAT(read_text_file(folder / "change.md", "comment"),
                AllOf(HasSubstr("from 123 to 321"), HasSubstr("--save-baseline")));
}

TEST_F(SomeTests, AFeatureThatNoPackageHasIsRefused) {
    const Finished finished = run("differs", {"--features", "absent"});
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("absent"));
}

TEST(TestProbe, RefusesAHostThatItDoesNotFit) {
    TempDir folder;
    for (const auto& [release, reason] :
         {std::pair("99", "which is unknown"), {"29", "is not as expected"}}) {
        Command compiler = profiler_command(
            {"rustc", folder.write("src/lib.rs", ""), "--cfg", R"(feature="testutils")"},
            folder.path());
        compiler.environment.insert({{"COSTPROF_PROBE", folder / "copies"},
                                     {"CARGO_CRATE_NAME", "soroban_env_host"},
                                     {"CARGO_PKG_VERSION_MAJOR", release}});
        const Finished finished = run_command(compiler);
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, AllOf(HasSubstr(reason), HasSubstr("20 to 30")));
    }
}

}  // namespace
}  // namespace costprof::testing

// The `bench` command, on a canister that answers as canbench's do.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "icp/candid/interface.hpp"
#include "icp/harness.hpp"
#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// `measure` reports the instructions of `$work`, and as its growths two numbers that it is given.
std::string benchmarked_module(int rounds) {
    constexpr std::string_view figures =
        "record { calls = 1 : nat64; instructions = 0x41 : nat64; heap_increase = 0x42 : nat64;"
        "stable_memory_increase = 0x43 : nat64 }";
    const Bytes reply = icp::Interface().encode(
        icp::Slot::reply, "",
        fmt::format("(record {{ total = {0}; scopes = vec {{ record {{ \"inner\"; {0} }} }} }})",
                    figures),
        {});
    const auto place = [&](char mark) { return as_text(reply).find(mark + std::string(7, '\0')); };
    return canister_text({"performance_counter i:I",
                          "msg_reply_data_append aa:", "msg_reply:", "msg_arg_data_size:a",
                          "stable64_size:I", "stable64_write III:", "env_var_count:a"},
                         fmt::format(R"(
        (data (i32.const 0) {})
        (global $init (mut i32) (i32.const 0))
        (func (export "canister_init") (global.set $init (call $msg_arg_data_size)))
        (func $work (local $left i32)
          (local.set $left (i32.const {}))
          (loop (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
          (call $stable64_write (i64.const 0) (i64.const 0) (i64.const 1)))
        (func $measure (param $heap i32) (param $stable i64) (local $start i64)
          (local.set $start (call $performance_counter (i32.const 0)))
          (call $work)
          (i64.store (i32.const {}) (i64.sub (call $performance_counter (i32.const 0)) (local.get $start)))
          (i32.store (i32.const {}) (local.get $heap)) (i64.store (i32.const {}) (local.get $stable))
          (global.set $init (i32.const 0))
          (call $msg_reply_data_append (i32.const 0) (i32.const {})) (call $msg_reply))
        (func (export "canister_query __canbench__first") (export "canister_query __canbench__again")
          (call $measure (global.get $init) (call $stable64_size)))
        (func (export "canister_query __canbench__variables") (call $measure (call $env_var_count) (i64.const 0)))
        (func (export "canister_query __tracing__first") unreachable))",
                                     icp::blob_text(reply).substr(5), rounds, place('A'),
                                     place('B'), place('C'), reply.size()));
}

class Bench : public ::testing::Test {
protected:
    Bench() {
        folder.write("app/canbench.yml", R"(build_cmd:
  echo building; cp made.wasm bench.wasm
wasm_path: bench.wasm
init_args:
  hex: 4449444c0000
stable_memory: {file: stable.bin}
env_vars: {file: variables.csv}
)");
        folder.write("app/stable.bin", std::string(70'000, 'x'));
        folder.write("app/variables.csv", "A, 1\r\nB,2,3\r\n");
        make(100);
    }

    void make(int rounds) {
        folder.write("app/made.wasm", as_text(wat(benchmarked_module(rounds), true)));
    }

    Finished bench(std::vector<std::string> words) {
        words.insert(words.begin(), {"bench", "app"});
        return run_profiler(std::move(words), folder.path());
    }

    void record_first(uint64_t instructions, const std::string& version = "0.6.0") {
        folder.write("app/canbench_results.yml", fmt::format(R"(benches:
  first:
    total: {{instructions: {}, heap_increase: 6, stable_memory_increase: 2}}
    scopes:
      inner: {{instructions: 65, heap_increase: 66, stable_memory_increase: 67}}
version: {}
)",
                                                             instructions, version));
    }

    /// 6 a round; 11 for the rest of `$work`, 21 for its write and 1,000 for the block; 200 to
    /// read.
    static constexpr uint64_t first_instructions = 600 + 11 + 21 + 1'000 + 200;

    TempDir folder;
};

TEST_F(Bench, RunsEachBenchmarkFromTheSameStateAndSavesASuite) {
    const Finished run = bench({"-o", "-", "--format", "json"});
    ASSERT_EQ(run.status, 0) << run.err;
    const nlohmann::json calls = nlohmann::json::parse(run.out).at("calls");
    ASSERT_EQ(calls.size(), 3U);
    const nlohmann::json measured{
        {"instructions", first_instructions}, {"heap_increase", 6}, {"stable_memory_increase", 2}};
    EXPECT_EQ(calls[0].at("test"), "again");
    EXPECT_EQ(calls[0].at("canbench"), measured);
    EXPECT_EQ(calls[1].at("canbench"), measured);
    EXPECT_EQ(calls[1].at("scopes").at("inner").at("instructions"), 65);
    EXPECT_GT(calls[1].at("totals").at("cpu"), first_instructions);
    EXPECT_EQ(calls[2].at("canbench").at("heap_increase"), 2);
}

TEST_F(Bench, ComparesWithTheRecordedResultsUnderTheirPrices) {
    record_first(first_instructions);
    const Finished equal = bench({"first", "--strict"});
    EXPECT_EQ(equal.status, 0) << equal.err;
    EXPECT_THAT(equal.out, AllOf(HasSubstr("1 of the 1 in canbench_results.yml are equal"),
                                 HasSubstr("inner"), Not(HasSubstr("variables"))));
    EXPECT_THAT(read_text_file(folder / "app/suite.html", "report"),
                HasSubstr("Cost of the benchmarks"));
    EXPECT_THAT(bench({"--prices", "2026-08-01"}).err, HasSubstr("recorded under other prices"));

    record_first(first_instructions - 1, "9.0.0");
    const Finished other = bench({});
    EXPECT_EQ(other.status, 0);
    EXPECT_THAT(other.out, AllOf(HasSubstr("0 of the 1 in"), HasSubstr("+1 (")));
    EXPECT_THAT(other.err, HasSubstr("canbench 9.0.0, whose prices are not known"));
    EXPECT_EQ(bench({"--strict"}).status, 1);
}

TEST_F(Bench, TheGateIsOnWhatTheBenchmarkMeasures) {
    ASSERT_EQ(bench({"--save-baseline", "costs.txt", "-o", "base.json"}).status, 0);
    EXPECT_THAT(
        read_text_file(folder / "costs.txt", "baseline"),
        HasSubstr(fmt::format("first bench.__canbench__first  cpu={} ", first_instructions)));
    make(110);
    EXPECT_EQ(bench({"--baseline", "costs.txt", "--fail-above", "60"}).status, 0);
    EXPECT_EQ(bench({"--baseline", "costs.txt", "--fail-above", "3%"}).status, 1);
    EXPECT_EQ(bench({"--baseline", "base.json", "--fail-above", "3%"}).status, 1);
}

TEST_F(Bench, ABenchmarkThatFailsIsExplainedAndTheOthersRun) {
    make(0);
    const Finished run = bench({"--max-instructions", "100000"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, AllOf(HasSubstr("3 of 3 benchmarks failed"), HasSubstr("Runaway loop"),
                               HasSubstr("soroban-cost-profiler bench app first")));
}

TEST_F(Bench, BadInputGetsAnErrorThatNamesTheCause) {
    EXPECT_THAT(bench({"frist"}).err, HasSubstr("did you mean 'first'"));
    folder.write("app/variables.csv", "A=1\n");
    EXPECT_THAT(bench({}).err, HasSubstr("variables.csv:1: write it as NAME,VALUE"));
    folder.write("app/plain.wasm", as_text(wat(canister_text({}, ""))));
    for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
             {"build_cmd: 'true'", "wasm_path is missing"},
             {"{build_cmd: 'false', wasm_path: a}", "the build_cmd of canbench.yml failed"},
             {"wasm_path: plain.wasm", "has no benchmark"},
             {"{wasm_path: made.wasm, init_args: {hex: 12z}}",
              "init_args.hex takes bytes in hex"}}) {
        folder.write("app/canbench.yml", text);
        const Finished run = bench({});
        EXPECT_EQ(run.status, 2);
        EXPECT_THAT(run.err, HasSubstr(error));
    }
    EXPECT_THAT(run_profiler({"bench"}, folder.path()).err, HasSubstr("there is no canbench.yml"));
}

}  // namespace
}  // namespace costprof::testing

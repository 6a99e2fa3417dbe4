// Canisters through the command, as the manual shows them.

#include "testing/command.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "icp/harness.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace costprof::testing {
namespace {
using ::testing::HasSubstr;

/// The summary names a file as it opens from the folder where the command ran.
std::string canister_source() {
    return source_path("examples/canisters/canister/src/lib.rs");
}

Finished profile_canister(const TempDir& folder, std::string_view name,
                          std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"--wasm", example_canister(name), "-o", "out.folded"});
    return run_profiler(std::move(arguments), folder.path());
}

TEST(CanisterCommand, PrintsBothBacktracesAndSavesTheReplicas) {
    const TempDir folder;
    const Finished run = profile_canister(folder, "canister",
                                          {"-o", "out.json", "--fn", "outer", "--", "(42 : nat)"});
    EXPECT_EQ(run.status, 1) << run.err;
    EXPECT_THAT(run.out, HasSubstr("[TRAP: StableMemoryOutOfBounds]"));
    EXPECT_THAT(run.out, HasSubstr("Canister Backtrace:"));
    EXPECT_THAT(run.out, HasSubstr("inner_2 at " + canister_source() + ":23"));
    EXPECT_THAT(read_text_file(folder / "out.json", "profile"),
                HasSubstr("canister::inner_2\\ncanister::inner\\ncanister::outer"));
}

TEST(CanisterCommand, EveryCycleHasAFrameAndACallPaysWhereItIsMade) {
    const TempDir folder;
    const Finished run = profile_canister(folder, "relay",
                                          {"--extra-wasm", example_canister("counter"), "--metric",
                                           "fee", "--", "forward", "(counter, 1)"});
    std::istringstream folded(read_text_file(folder / "out.folded", "stacks"));
    uint64_t sum = 0;
    std::string call;
    for (std::string line; std::getline(folded, line);) {
        sum += std::stoull(line.substr(line.rfind(' ')));
        if (line.find("[host] call bytes") != std::string::npos) call = line;
    }
    EXPECT_THAT(run.out, HasSubstr("Fee: " + with_commas(sum) + " cycles"));
    EXPECT_THAT(call, HasSubstr("root;[relay] forward"));
}

TEST(CanisterCommand, LabelsAPanicAndARunawayLoop) {
    const TempDir folder;
    EXPECT_THAT(profile_canister(folder, "canister", {"--", "pick", "3"}).out,
                HasSubstr("[PANIC: OutOfBounds]"));
    const Finished run = profile_canister(folder, "canister",
                                          {"--max-instructions", "1000000", "--", "collatz", "0"});
    EXPECT_THAT(run.out, HasSubstr("[TRAP: BudgetExhausted] in [canister] collatz at " +
                                   canister_source() + ":"));
    EXPECT_THAT(read_text_file(folder / "out.folded", "profile"), HasSubstr(";[LOOP] ("));
}

TEST(CanisterCommand, OneProfileCoversTwoCanisters) {
    const TempDir folder;
    const Finished run = profile_canister(
        folder, "relay",
        {"--extra-wasm", example_canister("counter"), "--", "forward", "(counter, 5)"});
    EXPECT_EQ(run.status, 0) << run.err;
    const std::string stacks = read_text_file(folder / "out.folded", "profile");
    EXPECT_THAT(stacks, HasSubstr("[relay] confirm"));
    EXPECT_THAT(stacks, HasSubstr("[counter] "));
}

TEST(CanisterCommand, ASparseStableMemoryFileTakesNoMemory) {
    const TempDir folder;
    constexpr uint64_t last = (uint64_t{8} << 30) - 1;
    std::ofstream(folder / "stable.bin").seekp(static_cast<std::streamoff>(last)).put('*');
    const Finished run = profile_canister(
        folder, "canister",
        {"--stable-memory", "stable.bin", "--", "stable_byte", std::to_string(last)});
    EXPECT_THAT(run.out, HasSubstr("(42 : nat8)")) << run.err;
    EXPECT_LT(run.peak_memory_bytes, 500'000'000U);
}

}  // namespace
}  // namespace costprof::testing

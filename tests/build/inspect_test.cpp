#include <gmock/gmock.h>

#include "build/tools.hpp"
#include "testing/command.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view small_canister = R"((module
    (import "ic0" "msg_reply" (func $reply))
    (memory 1) (table 1 funcref) (global i32 (i32.const 0)) (elem (i32.const 0) $begin) (data "x")
    (func $begin (data.drop 0)) (start $begin)
    (func $greet (export "canister_query greet") (call $reply))))";

std::string inspect_bytes(const Bytes& module) {
    TempDir folder;
    const Finished finished =
        run_profiler({"inspect", folder.write("module.wasm", as_text(module))}, folder.path());
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
}

TEST(Inspect, ListsSectionsAsWasmObjdumpDoes) {
    TempDir folder;
    for (const auto& file :
         {example("token"), folder.write("all.wasm", as_text(wat(small_canister, true)))}) {
        const std::string listing = run_command({.words = {"wasm-objdump", "-h", file}}).out;
        const std::string heading = "Sections:\n";
        ASSERT_THAT(listing, HasSubstr(heading));
        const std::string lines = listing.substr(listing.find(heading) + heading.size() + 1);
        EXPECT_THAT(run_profiler({"inspect", file}, folder.path()).out,
                    HasSubstr(heading + lines + '\n'));
    }
}

TEST(Inspect, GivesAContractsSignaturesAndVerdicts) {
    const std::string text = inspect_bytes(*load_module(example("token"))->bytes);
    EXPECT_THAT(text, HasSubstr("Soroban contract"));
    EXPECT_THAT(text, HasSubstr("transfer(from: Address, to: Address, amount: i128)"));
    EXPECT_THAT(text, HasSubstr("Backtraces: yes"));
    EXPECT_THAT(text, HasSubstr("Source lines: yes, from its own DWARF."));
}

TEST(Inspect, SaysHowACanisterKeepsItsNames) {
    const std::string bare = inspect_bytes(wat(small_canister));
    for (const char* part :
         {"Internet Computer canister", "greet", "dfx 0.24.2", "--keep-name-section",
          "ic-wasm shrink", "ic-wasm metadata", "Source lines: no"}) {
        EXPECT_THAT(bare, HasSubstr(part));
    }
    const std::string named = inspect_bytes(wat(small_canister, true));
    EXPECT_THAT(named, HasSubstr("Backtraces: yes"));
    EXPECT_THAT(named, Not(HasSubstr("--keep-name-section")));
}

TEST(Inspect, TakesAModuleOfNeitherChainAndKeepsItsTextHarmless) {
    Bytes module = wat(R"((module (import "wasi" "exit" (func)) (func (export "\1b[2J"))))");
    wasm::append_custom_section(module, "\x1b[31m", {});
    const std::string text = inspect_bytes(module);
    EXPECT_THAT(text, HasSubstr("neither a Soroban contract nor a canister"));
    EXPECT_THAT(text, HasSubstr("[2J"));
    EXPECT_THAT(text, Not(HasSubstr("\x1b")));
}

TEST(Inspect, NamesTheFileThatIsDamaged) {
    TempDir folder;
    const auto file = folder.write("cut.wasm", as_text(wat(small_canister)).substr(0, 30));
    const Finished finished = run_profiler({"inspect", file}, folder.path());
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("cut.wasm"));
}

}  // namespace
}  // namespace costprof::testing

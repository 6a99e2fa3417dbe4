// Which frames and lines a canister's profile has, and what the command prints of it.

#include <gmock/gmock.h>

#include "icp/harness.hpp"
#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/wat.hpp"
#include "wasm/module.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

struct Printed {
    std::string summary;
    std::string stacks;
};

Printed print_profile(const TempDir& folder, const std::string& module,
                      std::vector<std::string> words) {
    words.insert(words.begin(), {"--wasm", module, "-o", "out.folded"});
    const Finished run = run_profiler(std::move(words), folder.path());
    EXPECT_NE(run.status, 2) << run.err;
    return {run.out + run.err, read_text_file(folder / "out.folded", "stacks")};
}

size_t occurrences(std::string_view text, std::string_view part) {
    size_t count = 0;
    for (size_t at = 0; (at = text.find(part, at)) != std::string_view::npos; ++at) ++count;
    return count;
}

TEST(LibraryFrames, ThoseThatHoldTheCostAreShownAndCountForTheCallingLine) {
    const TempDir folder;
    const Printed printed =
        print_profile(folder, example_canister("services"), {"--", "add", "(10_000)"});
    EXPECT_THAT(printed.stacks,
                AllOf(ContainsRegex(R"(add \([^;]*\);\[services\] BTreeMap::insert [0-9])"),
                      HasSubstr(";[services] allocator "), Not(HasSubstr("search_tree"))));
    EXPECT_THAT(printed.summary, ContainsRegex(R"(99\.[0-9]%[^%]*names\.insert)"));
    EXPECT_THAT(print_profile(folder, example_canister("services"), {"--", "add", "(1)"}).stacks,
                HasSubstr("[services] Candid decoding"));
}

TEST(LibraryFrames, ALinkersHashIsNoName) {
    TempDir folder;
    folder.write("hashed.wasm", as_text(wat(canister_text({}, R"(
        (func $rts::memory::grow::h0123456789abcdef unreachable)
        (func $_$LT$rts..Heap$u20$as$u20$rts..Grow$GT$::more::hfedcba9876543210
          (call $rts::memory::grow::h0123456789abcdef))
        (func (export "canister_update go")
          (call $_$LT$rts..Heap$u20$as$u20$rts..Grow$GT$::more::hfedcba9876543210)))"),
                                            true)));
    EXPECT_THAT(print_profile(folder, "hashed.wasm", {"--", "go"}).stacks,
                HasSubstr("[hashed] Heap::more;[hashed] grow;"));
}

TEST(CanisterSummary, ALogLineAndTheReplicasBacktraceArePrintedOnce) {
    const TempDir folder;
    for (const char* caller : {"deployer", "stranger"}) {
        const std::string summary = print_profile(folder, example_canister("canister"),
                                                  {"--caller", caller, "--", "pick", "3"})
                                        .summary;
        EXPECT_EQ(occurrences(summary, "Canister Backtrace:"), 1U) << summary;
        EXPECT_EQ(occurrences(summary, "\nPanicked at") + occurrences(summary, "]  Panicked at"),
                  1U)
            << summary;
    }
}

TEST(CanisterSummary, AnUpgradeAndTheCallAfterItBothKeepTheirFiles) {
    const TempDir folder;
    const std::string counter = example_canister("counter");
    EXPECT_THAT(
        print_profile(folder, counter, {"--upgrade-from", counter, "--", "add", "1"}).stacks,
        HasSubstr("[counter] add"));
    EXPECT_THAT(read_text_file(folder / "out-upgrade.folded", "stacks"), HasSubstr("post_upgrade"));
}

TEST(CanisterSummary, ALowLimitSparesTheSetUpCalls) {
    const TempDir folder;
    EXPECT_THAT(
        print_profile(folder, example_canister("services"),
                      {"--before", "add 1000", "--max-instructions", "500000", "--", "add", "1"})
            .summary,
        HasSubstr("succeeded"));
}

TEST(Motoko, ATrapIsInTheUsersFunctionAndTheCollectorHasAFrame) {
    const TempDir folder;
    const Printed trapped = print_profile(folder, example_canister("shelf"), {"--", "lend", "5"});
    EXPECT_THAT(trapped.summary, AllOf(HasSubstr("[PANIC: OutOfBounds] in [shelf] title"),
                                       HasSubstr("moc -g"), Not(HasSubstr("profiler build"))));
    EXPECT_THAT(print_profile(folder, example_canister("shelf"), {"--", "lend", "1"}).stacks,
                AllOf(HasSubstr("[shelf] garbage collector"), Not(HasSubstr("$lambda"))));
}

/// DWARF 5, laid out as `moc -g` does: the program's files, then its own. Each row is an offset, a
/// file and a line.
Bytes line_table(const std::vector<std::array<uint8_t, 3>>& rows, uint8_t end) {
    using namespace std::string_literals;
    // The parameters; then the formats and entries of the folders and of the files.
    const std::string header =
        "\1\1\1\0\14\15\0\1\1\1\1\0\0\0\1\0\0\1"
        "\1\1\10\1.\0"
        "\2\1\10\2\13\3main.mo\0\0internals\0\0late.mo\0\0"s;
    Bytes unit{5, 0, 4, 0, static_cast<uint8_t>(header.size()), 0, 0, 0};
    std::ranges::copy(header, std::back_inserter(unit));
    int line = 1;
    for (const auto& [offset, file, number] : rows) {
        const auto advance = static_cast<uint8_t>((number - std::exchange(line, number)) & 0x7f);
        unit.insert(unit.end(), {0, 5, 2, offset, 0, 0, 0, 4, file, 3, advance, 1});
    }
    unit.insert(unit.end(), {0, 5, 2, end, 0, 0, 0, 0, 1, 1});
    unit.insert(unit.begin(), {static_cast<uint8_t>(unit.size()), 0, 0, 0});
    return unit;
}

TEST(Motoko, ALineTableAloneGivesLinesInTheProgramsFiles) {
    TempDir folder;
    Bytes module = wat(canister_text({}, R"(
        (func $ic_trap unreachable) (func $pick (call $ic_trap))
        (func $go (export "canister_update go") (call $pick)))"),
                       true);
    const auto decoded = wasm::decode(std::make_shared<const Bytes>(module));
    const auto begin = [&](size_t index) {
        return static_cast<uint8_t>(decoded->functions[index].begin);
    };
    wasm::append_custom_section(module, "icp:private motoko:compiler", {});
    wasm::append_custom_section(module, ".debug_line",
                                line_table({{begin(0), 1, 30}, {begin(1), 0, 2}, {begin(2), 2, 9}},
                                           static_cast<uint8_t>(decoded->code.size())));
    folder.write("lined.wasm", as_text(module));
    folder.write("main.mo", "actor {\n  func pick() { xs[5] }\n}\n");
    EXPECT_THAT(print_profile(folder, "lined.wasm", {"--", "go"}).summary,
                AllOf(HasSubstr("in [lined] pick at main.mo:2"), HasSubstr("xs[5]"),
                      Not(HasSubstr("late.mo")), Not(HasSubstr("internals"))));
}

TEST(Reencoded, AModuleThatWasWrittenAgainGetsTheLinesOfItsDebugBuild) {
    TempDir folder;
    const std::string built = example_canister("canister");
    const Finished text = run_command({.words = {"wasm2wat", "--no-debug-names", built}});
    ASSERT_EQ(text.status, 0) << text.err;
    const Bytes shrunk = wat(text.out);
    ASSERT_LT(wasm::decode(std::make_shared<const Bytes>(shrunk))->code.size(),
              wasm::decode(wasm::read_module_file(built))->code.size());
    folder.write("canister.wasm", as_text(shrunk));
    const std::vector<std::string> call{
        "--did",     source_path("examples/canisters/canister/canister.did"),
        "--symbols", built,
        "--",        "outer",
        "42"};
    EXPECT_EQ(print_profile(folder, "canister.wasm", call).stacks,
              print_profile(folder, built, call).stacks);
    EXPECT_THAT(print_profile(folder, "canister.wasm", call).summary,
                ContainsRegex("inner_2 at [^ ]*canister/src/lib.rs:23"));
}

}  // namespace
}  // namespace costprof::testing

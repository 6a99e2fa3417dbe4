// Runs the command, and checks the frames and lines of whole calls.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "profile/queries.hpp"
#include "symbols/examples.hpp"
#include "testing/profiled.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using testing::example;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::profile_call;
using testing::Profiled;

/// "src/pool.rs:88" for the first line of an example that holds the text.
std::string place(std::string_view name, std::string_view text) {
    const std::string file = fmt::format("src/{}.rs", name);
    return fmt::format("{}:{}", file,
                       line_with(fmt::format("examples/soroban/{}/{}", name, file), text));
}

std::string frame(std::string_view name, std::string_view function) {
    return fmt::format("[{}] {} ({})", name, function,
                       place(name, fmt::format("fn {}(", function)));
}

std::set<std::string> folded(const Profiled& run) {
    std::set<std::string> paths;
    for (profile::StackId id = 0; id < run.profile.stacks.size(); ++id) {
        paths.insert(fmt::format("{}", fmt::join(run.path_to(id), ";")));
    }
    return paths;
}

profile::LineCost most_expensive_line(const Profiled& run) {
    return std::ranges::max(by_line(run.profile), {},
                            [](const auto& line) { return line.self.cpu; });
}

std::vector<std::string> mint_and_transfer(const std::filesystem::path& token) {
    return {"--wasm", token,      "--before", "mint --to alice --amount 500",
            "--",     "transfer", "--from",   "alice",
            "--to",   "bob",      "--amount", "100"};
}

TEST(Lines, TheMostExpensiveIsTheOneThatTheExampleMarks) {
    const auto arithmetic =
        profile_call({"-w", example("compute"), "--", "arithmetic", "--rounds", "5000"});
    EXPECT_EQ(arithmetic.text(most_expensive_line(arithmetic).at),
              place("compute", "dearest of arithmetic"));
    EXPECT_EQ(most_expensive_line(arithmetic).executions, 5000);

    const auto fibonacci = profile_call({"-w", example("compute"), "--", "fibonacci", "--n", "15"});
    EXPECT_EQ(fibonacci.text(most_expensive_line(fibonacci).at),
              place("compute", "dearest of fibonacci"));
}

TEST(Lines, AHostFunctionCountsTowardsTheLineThatCalledIt) {
    const auto run = profile_call(mint_and_transfer(example("token")));
    const profile::LineCost line = most_expensive_line(run);
    EXPECT_EQ(run.text(line.at), place("token", "from.require_auth()"));
    EXPECT_EQ(line.self.host_calls, 1);
}

TEST(Lines, ALoopInsideInlinedLibraryCodeIsNotTheLineRunningAgain) {
    const auto run = profile_call(mint_and_transfer(example("token")));
    const auto lines = by_line(run.profile);
    const auto publishing = std::ranges::find(lines, place("token", "Transfer { from"),
                                              [&](const auto& line) { return run.text(line.at); });
    ASSERT_NE(publishing, lines.end());
    EXPECT_EQ(publishing->executions, 1);
}

TEST(Lines, EachLineOfALoopAndOfItsCalleesRunsOncePerIteration) {
    const auto run = profile_call({"-w", example("hot_spot"), "--", "award", "--players", "7"});
    std::map<uint32_t, uint64_t> runs;
    for (const profile::LineCost& line : by_line(run.profile)) runs[line.at.line] = line.executions;
    for (const char* text : {"let stored =", "scores.set(", "set(&SCORES", "1_000 /"}) {
        EXPECT_EQ(runs[line_with("examples/soroban/hot_spot/src/lib.rs", text)], 7) << text;
    }
}

TEST(Lines, WhatTheCompilerMergedFromTwoLinesIsGivenToNeither) {
    const auto run =
        profile_call({"-w", example("compute"), "--", "digest", "--data", "00", "--rounds", "100"});
    EXPECT_EQ(without_line(run.profile).host_calls, 101);
    EXPECT_THAT(run.finished.out, HasSubstr("has no line"));
}

TEST(Frames, InlinedFunctionsAreFramesOfTheirOwn) {
    const auto run = profile_call({"-w", example("compute"), "--", "arithmetic", "--rounds", "5"});
    EXPECT_THAT(folded(run),
                Contains(frame("compute", "arithmetic") + ";" + frame("compute", "stir") + ";" +
                         frame("compute", "shuffle_bits")));
    for (const profile::Frame& shown : run.profile.frames) {
        EXPECT_EQ(shown.kind == profile::FrameKind::inlined,
                  shown.function == "stir" || shown.function == "shuffle_bits")
            << shown.function;
    }
}

TEST(Frames, NoSdkFramesAppearBetweenContracts) {
    const auto run = profile_call({"--scenario", testing::source_path("examples/swap.toml")});
    const std::string router = frame("router", "swap_exact_tokens_for_tokens");
    const std::string pool = router + ";" + frame("pool", "swap");
    const auto paths = folded(run);
    EXPECT_THAT(paths, Contains(pool + ";" + frame("token", "transfer")));
    EXPECT_THAT(paths, Contains(pool + ";" + frame("pool", "update_reserves")));
    EXPECT_THAT(paths, Contains(router + ";[USDC] transfer"));
    EXPECT_THAT(paths, Contains(router + ";[host] call"));
    EXPECT_THAT(paths, Contains(router + ";[host] instantiate pool"));
    EXPECT_THAT(paths, Each(AllOf(Not(HasSubstr("invoke_raw")), Not(HasSubstr("Client")),
                                  Not(HasSubstr("soroban-sdk")), Not(HasSubstr("[host] call;")))));
}

TEST(Frames, AllFramesKeepsTheSdksAndTheTotal) {
    auto arguments = mint_and_transfer(example("token"));
    const auto plain = profile_call(arguments);
    arguments.insert(arguments.begin(), "--all-frames");
    const auto all = profile_call(arguments);
    EXPECT_THAT(folded(all),
                Contains(HasSubstr("[token] Persistent::set (soroban-sdk-29.0.1/src/storage.rs:")));
    EXPECT_THAT(folded(all), Contains(HasSubstr("(library/core/src/")));
    EXPECT_EQ(all.profile.totals, plain.profile.totals);
}

TEST(Frames, StorageAndTraceHaveTheContractsLines) {
    const auto run =
        profile_call({"--trace", "--scenario", testing::source_path("examples/swap.toml")});
    std::set<std::string> events;
    for (const profile::TraceEvent& event : run.profile.trace) {
        events.insert(fmt::format("{} {}.{} {}", event.kind, event.contract, event.function,
                                  run.text(event.at)));
    }
    EXPECT_THAT(events,
                Contains("call pool.swap " + place("router", "PoolClient::new(&env, &pool).swap")));
    EXPECT_THAT(events, Contains("call token.transfer " + place("pool", ".transfer(&pool, &to")));

    std::set<std::string> writes;
    for (const profile::StorageAccess& access : run.profile.storage) {
        if (access.kind == "write") writes.insert(access.contract + " " + run.text(access.at));
    }
    EXPECT_THAT(writes, Contains("pool " + place("pool", ".set(&key, &held)")));
    EXPECT_THAT(writes, Contains("USDC " + place("router", ".transfer(&trader")));
}

/// Profiles a modified token example under its usual name.
Profiled profile_token(const Bytes& module) {
    testing::TempDir folder;
    return profile_call(mint_and_transfer(folder.write("token.wasm", as_text(module))));
}

TEST(Fallbacks, WithoutDwarfTheNameSectionNamesFrames) {
    const auto run = profile_token(
        wasm::without_custom_sections(example_bytes("token"), wasm::is_debug_section));
    EXPECT_THAT(folded(run),
                Contains("[token] transfer;[token] write_balance;[host] put_contract_data"));
    EXPECT_EQ(run.profile.contracts.at(0).symbols, "names");
    EXPECT_TRUE(run.profile.files.empty());
    EXPECT_THAT(run.finished.out, HasSubstr("soroban-cost-profiler build"));
}

TEST(Fallbacks, WithoutNamesExportsAndIndicesDo) {
    const auto run = profile_token(
        wasm::without_custom_sections(example_bytes("token"), wasm::is_symbol_section));
    EXPECT_THAT(folded(run), Contains(::testing::StartsWith("[token] transfer;[token] func[")));
    EXPECT_EQ(run.profile.contracts.at(0).symbols, "exports");
}

TEST(Fallbacks, DamagedDwarfLosesTheLinesButNotTheProfile) {
    Bytes module = example_bytes("token");
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (section.name == ".debug_info")
            std::fill_n(module.begin() + section.end - 400, 400, 0xff);
    }
    const auto run = profile_token(module);
    EXPECT_EQ(run.finished.status, 0);
    EXPECT_THAT(run.finished.err, HasSubstr("DWARF"));
    EXPECT_THAT(folded(run), Contains("[token] transfer;[token] write_balance"));
    EXPECT_EQ(run.profile.totals, profile_token(example_bytes("token")).profile.totals);
}

/// Every frame that has a line must be in one of its own contract's files.
void expect_own_files(const Profiled& run,
                      const std::map<std::string, std::set<std::string>>& files) {
    std::set<std::string> seen;
    for (const profile::Stack& stack : run.profile.stacks) {
        const profile::Frame& shown = run.profile.frames[stack.frame];
        if (!profile::is_code(shown.kind) || stack.at.line == 0) continue;
        seen.insert(shown.contract);
        EXPECT_THAT(files.at(shown.contract), Contains(run.profile.files[stack.at.file].path));
    }
    EXPECT_EQ(seen.size(), files.size());
}

TEST(TwoContracts, EachOffsetGoesThroughItsOwnContractsDwarf) {
    // This only tests something if the router's offsets also resolve in the pool's DWARF.
    Opened pool(example_bytes("pool"));
    const auto run =
        profile_call({"--trace", "--scenario", testing::source_path("examples/swap.toml")});
    size_t ambiguous = 0;
    for (const profile::TraceEvent& event : run.profile.trace) {
        if (event.site_contract != "router") continue;
        const auto in_pool = pool.symbols.module().function_at(event.offset);
        ambiguous +=
            in_pool && pool.symbols.inline_stack(*in_pool, event.offset).front().function->file !=
                           nullptr
                ? 1
                : 0;
        EXPECT_THAT(run.text(event.at), ::testing::StartsWith("src/router.rs:"));
    }
    EXPECT_GE(ambiguous, 3);
    expect_own_files(
        run,
        {{"router", {"src/router.rs"}}, {"pool", {"src/pool.rs"}}, {"token", {"src/token.rs"}}});
}

TEST(TwoContracts, TheCallersDwarfIsBackAfterACaughtTrap) {
    // `compute.sort` panics for a count above its capacity; then `catch_any` goes on.
    const auto run = profile_call({"-w", example("failures"), "--extra-wasm", example("compute"),
                                   "--", "catch_any", "--other", "compute", "--function", "sort",
                                   "--argument", "5000"});
    ASSERT_EQ(run.profile.caught.size(), 1);
    const profile::Failure& caught = run.profile.caught[0];
    ASSERT_EQ(caught.backtrace.size(), 2);
    EXPECT_EQ(run.text(caught.backtrace[0].at), place("compute", "storage[..count as usize]"));
    const auto in_failures = [](std::string_view text) {
        return fmt::format("src/lib.rs:{}",
                           line_with("examples/soroban/failures/src/lib.rs", text));
    };
    EXPECT_EQ(run.text(caught.backtrace[1].at), in_failures("try_invoke_contract"));
    EXPECT_EQ(run.path_to(caught.stack).back(), "[PANIC: OutOfBounds] (caught)");
    EXPECT_EQ(run.text(run.profile.storage.at(0).at),
              in_failures("set(&symbol_short!(\"caught\")"));
    expect_own_files(run, {{"failures", {"src/lib.rs"}}, {"compute", {"src/compute.rs"}}});
}

}  // namespace
}  // namespace costprof::symbols

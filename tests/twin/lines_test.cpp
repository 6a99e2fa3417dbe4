// The frames, lines and counts of optimised contracts.

#include "profile/queries.hpp"
#include "support/files.hpp"
#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

using Lines = TwinTest;

/// By the line's text.
std::map<std::string, profile::LineCost> lines_of(const Profiled& run) {
    std::map<std::string, profile::LineCost> lines;
    for (const profile::LineCost& line : by_line(run.profile))
        lines[source_at(run, line.at)] = line;
    return lines;
}

std::set<std::string> functions_of(const Profiled& run) {
    std::set<std::string> names;
    for (const profile::Frame& frame : run.profile.frames) {
        if (profile::is_code(frame.kind)) names.insert(frame.function);
    }
    return names;
}

TEST_F(Lines, AHostCallKeepsTheFunctionsThatTheOptimiserLost) {
    folder.write("usdc.toml", "[[step]]\nasset = 'USDC'\n");
    const Profiled run = call("flags", "send --token USDC --from bob --to alice --amount 5",
                              {"--scenario", "usdc.toml"});
    EXPECT_THAT(backtrace_of(run),
                ElementsAre(StartsWith("pay: TokenClient::new(e, token).transfer("),
                            StartsWith("execute: pay("), StartsWith("send: execute(")));
    EXPECT_THAT(run.path_to(run.profile.failure->stack),
                ElementsAre(HasSubstr("] send ("), HasSubstr("] execute ("), HasSubstr("] pay ("),
                            "[USDC] transfer", "[ERROR: Contract #10 BalanceError]"));
}

TEST_F(Lines, OfMergedFunctionsOnlyTheOneThatRanIsNamed) {
    for (const auto& [method, getter] :
         {std::pair("get_fee", "fee_rate"), {"get_deadline", "deadline"}, {"get_cap", "cap"}}) {
        const Profiled run = call("getters", method, {"--before", "init", "--trace"});
        EXPECT_THAT(functions_of(run), UnorderedElementsAre(method, getter));
        EXPECT_EQ(lines_of(run).at(std::string(getter) + "(&e)").total.host_calls, 3);
        for (const profile::StorageAccess& access : run.profile.storage) {
            EXPECT_THAT(source_at(run, access.at), HasSubstr(getter));
        }
    }
}

TEST_F(Lines, WithoutATwinMergedFunctionsAreMarkedInEveryReport) {
    const Profiled run = call_without_twins("getters", "get_deadline",
                                            {"--before", "init", "-o", "p.folded", "-o", "p.svg",
                                             "-o", "p.html", "-o", "p.speedscope.json"});
    for (const auto& [text, line] : lines_of(run)) {
        if (text.find("cap") != std::string::npos)
            EXPECT_EQ(line.uncertain.cpu, line.self.cpu) << text;
    }
    ASSERT_THAT(functions_of(run), Contains("cap"));
    for (const char* file : {"p.folded", "p.svg", "p.html", "p.speedscope.json"}) {
        EXPECT_THAT(read_text_file(folder / file, "report"), HasSubstr("[getters] cap? (")) << file;
    }
    EXPECT_THAT(run.finished.out, HasSubstr("Uncertain"));
}

TEST_F(Lines, ATwinChangesNoCost) {
    for (const std::string_view text :
         {"both --first back --second back", "soft_quote", "wrong_count", "spawn --code back"}) {
        SCOPED_TRACE(text);
        const Profiled with = call("front back", text);
        const Profiled without = call_without_twins("front back", text);
        EXPECT_EQ(with.profile.totals, without.profile.totals);
        const auto costs = [](const profile::Profile& profile) {
            std::map<std::string, std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>> by_name;
            for (const profile::ContractCost& row : by_contract(profile)) {
                by_name[row.name] = {row.self.cpu, row.self.memory, row.self.host_calls,
                                     row.self.unexecuted};
            }
            return by_name;
        };
        EXPECT_EQ(costs(with.profile), costs(without.profile));
    }
}

TEST_F(Lines, EachLineHasTheNumberOfItsRuns) {
    const auto lines = lines_of(call("flags", "count --rounds 10"));
    EXPECT_EQ(lines.at("let mut sum = 0;").executions, 1);
    EXPECT_EQ(lines.at("for round in 0..rounds {").executions, 11);
    EXPECT_EQ(lines.at("if round % 3 == 0 {").executions, 10);
    EXPECT_EQ(lines.at("sum += Tally(7).count(&e);").executions, 4);
    EXPECT_EQ(lines.at("e.ledger().sequence() % self.0").executions, 4);
    EXPECT_EQ(lines.at("sum ^= round;").executions, 10);
    EXPECT_EQ(lines.at("sum + (0..rounds).map(|round| round & 1).sum::<u32>()").executions, 1);
}

TEST_F(Lines, AMethodKeepsItsTypeThoughAnExportHasItsName) {
    for (const Profiled& run :
         {call("flags", "count --rounds 4"), call_without_twins("flags", "count --rounds 4")}) {
        EXPECT_THAT(functions_of(run), Contains("count"));
        EXPECT_THAT(functions_of(run), Contains("Tally::count"));
    }
}

TEST_F(Lines, AResultIsConvertedAtTheSignatureOfAnSdkTraitsMethod) {
    const auto lines = lines_of(call("stale", "balance --id alice"));
    EXPECT_EQ(lines.at("fn balance(_e: Env, _id: Address) -> i128 {").total.host_calls, 1);
    EXPECT_FALSE(lines.contains("#[contractimpl]"));
}

TEST_F(Lines, TwoInstancesOfAModuleKeepTheirOwnLines) {
    const Profiled run = call("front back", "both --first back --second other",
                              {"--extra-wasm", add("back", false, "other")});
    std::map<std::string, uint64_t> runs;
    for (const profile::LineCost& line : by_line(run.profile)) {
        if (source_at(run, line.at) == "base * factor + offset")
            runs[run.profile.files[line.at.file].contract] = line.executions;
    }
    EXPECT_THAT(runs, ElementsAre(std::pair("back", 1), std::pair("other", 1)));
}

TEST_F(Lines, ARunawayLoopHoldsOnlyItsOwnTrueLines) {
    // The budget ends in a host call for some of these, and in Wasm for others.
    for (uint64_t limit = 2'000'000; limit < 2'009'000; limit += 500) {
        const Profiled run = call(
            "getters", "spin", {"--before", "init", "--max-instructions", std::to_string(limit)});
        EXPECT_EQ(source_at(run, run.profile.failure->runaway.value().at), "loop {");
        EXPECT_THAT(backtrace_of(run), Not(Contains(HasSubstr("cap"))));
        for (profile::StackId id = 1; id < run.profile.stacks.size(); ++id) {
            const profile::Stack& stack = run.profile.stacks[id];
            if (stack.host_calls == 0) continue;
            const Words path = run.path_to(id);
            const bool is_in_loop = path[1].starts_with("[LOOP]");
            EXPECT_THAT(path.end()[-2], HasSubstr(is_in_loop ? "] deadline (" : "] fee_rate ("))
                << limit;
        }
    }
}

TEST_F(Lines, AllFramesAddsTheLibrariesThatRan) {
    const Profiled run = call("getters", "get_deadline", {"--before", "init", "--all-frames"});
    EXPECT_THAT(functions_of(run), Contains("Instance::get"));
    EXPECT_THAT(functions_of(run), Contains("deadline"));
    EXPECT_THAT(functions_of(run), Not(Contains(HasSubstr("cap"))));
}

TEST_F(Lines, TheSummarysPathsOpenFromWhereTheCommandRan) {
    const Words arguments{"--wasm", built("back.wasm"), "-o", folder / "p.json", "--", "price"};
    EXPECT_THAT(run_profiler(arguments, source_path("tests/twin")).out,
                HasSubstr("--> contracts/back/src/lib.rs:"));
    EXPECT_THAT(run_profiler(arguments, folder.path()).out,
                HasSubstr("--> " + source_path("tests/twin/contracts/back/src/lib.rs").string()));
    EXPECT_EQ(profile::load(folder / "p.json").files.at(0).path, "src/lib.rs");
}

}  // namespace
}  // namespace costprof::testing

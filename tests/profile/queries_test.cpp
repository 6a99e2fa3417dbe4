#include "profile/queries.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "profile/call_tree.hpp"
#include "profile/names.hpp"
#include "samples/samples.hpp"

namespace costprof::profile {
namespace {

using ::testing::ElementsAre;
using ::testing::Pair;

/// Self and total CPU, by name.
using CpuTable = std::map<std::string, std::pair<uint64_t, uint64_t>>;

CpuTable cpu_table(const auto& rows, auto name_of) {
    CpuTable table;
    for (const auto& row : rows) table[name_of(row)] = {row.self.cpu, row.total.cpu};
    return table;
}

CpuTable function_table(const Profile& profile) {
    return cpu_table(by_function(profile), [&](const FunctionCost& row) {
        return short_name(profile.frames[row.frame]);
    });
}

TEST(Queries, ALineCountsItsHostCallsButNotTheContractsThatItCalls) {
    const Profile profile = samples::swap();
    EXPECT_THAT(cpu_table(by_line(profile),
                          [&](const LineCost& row) { return location_text(profile, row.at); }),
                ElementsAre(Pair("src/pool.rs:2", Pair(30'000, 230'000)),
                            Pair("src/pool.rs:3", Pair(0, 300'000)),
                            Pair("src/pool.rs:7", Pair(50'000, 50'000)),
                            Pair("src/pool.rs:9", Pair(250'000, 250'000)),
                            Pair("src/router.rs:2", Pair(50'000, 50'000)),
                            Pair("src/router.rs:3", Pair(320'000, 850'000))));
}

TEST(Queries, AContractCountsItsHostCallsAndItsInstantiation) {
    EXPECT_THAT(
        cpu_table(by_contract(samples::swap()), [](const ContractCost& row) { return row.name; }),
        ElementsAre(Pair("", Pair(100'000, 1'000'000)), Pair("USDC", Pair(200'000, 200'000)),
                    Pair("pool", Pair(630'000, 830'000)), Pair("router", Pair(70'000, 900'000))));
}

TEST(Queries, ARunawayLoopIsItsFunctionsOwnCost) {
    const CpuTable table = function_table(samples::runaway());
    EXPECT_THAT(table.at("[pool] update_reserves"), Pair(99'060'000, 99'300'000));
    EXPECT_FALSE(table.contains("[LOOP]"));
}

TEST(Queries, AFunctionIsOneRowWhetherCalledOrInlined) {
    Profile profile = samples::empty();
    samples::add(profile, root_stack, {FrameKind::function, "c", "f"}, {.self = {1}, .calls = 1});
    samples::add(profile, root_stack, {FrameKind::inlined, "c", "f"}, {.self = {2}});
    EXPECT_EQ(by_function(profile).size(), 2);
    EXPECT_THAT(function_table(profile).at("[c] f"), Pair(3, 3));
}

TEST(Queries, TotalsUnderRecursionEqualThoseOfWalkingEachStack) {
    for (unsigned seed = 0; seed < 50; ++seed) {
        std::mt19937 random(seed);
        Profile profile = samples::empty();
        CpuTable expected;
        for (unsigned count = 1; count < 60; ++count) {
            const uint64_t cost = random() % 100;
            const Frame frame{FrameKind::function, "c", std::to_string(random() % 5)};
            StackId id = samples::add(profile, static_cast<StackId>(random() % count), frame,
                                      {.self = {cost}});
            expected[short_name(frame)].first += cost;
            std::set<std::string> on_stack{"root"};
            for (; id != root_stack; id = profile.stacks[id].parent) {
                on_stack.insert(short_name(profile.frames[profile.stacks[id].frame]));
            }
            for (const std::string& name : on_stack) expected[name].second += cost;
        }
        ASSERT_EQ(function_table(profile), expected) << "seed " << seed;
    }
}

TEST(CallTree, MergesTheLinesOfOneFrameAndKeepsTheMostExpensiveCallSite) {
    Profile profile = samples::empty();
    profile.files = {{"a.rs"}};
    const Frame caller{FrameKind::function, "c", "f"};
    const Frame host{FrameKind::host, "", "h"};
    for (const uint32_t line : {2, 9, 4}) {
        const StackId stack = samples::add(profile, root_stack, caller, {.at = {0, line}});
        samples::add(profile, stack, host, {.self = {line}, .calls = 1});
    }
    const CallTree tree = call_tree(profile);
    ASSERT_EQ(tree.nodes.size(), 3);
    EXPECT_EQ(tree.nodes[2].self.cpu, 15);
    EXPECT_EQ(tree.nodes[2].calls, 3);
    EXPECT_EQ(tree.nodes[2].called_at.line, 9);
}

TEST(Names, AreSpeltAsTheDocumentationShowsThem) {
    const Profile profile = samples::swap();
    const auto name = [&](const Frame& frame) { return frame_name(profile, frame); };
    EXPECT_EQ(name({}), "root");
    EXPECT_EQ(name({FrameKind::inlined, "pool", "swap", {1, 88}}), "[pool] swap (src/pool.rs:88)");
    EXPECT_EQ(name({FrameKind::host, "pool", "vec_new"}), "[host] vec_new");
    EXPECT_EQ(name({FrameKind::builtin, "USDC", "transfer"}), "[USDC] transfer");
    EXPECT_EQ(name({FrameKind::loop, "pool", "LOOP", {1, 78}}), "[LOOP] (src/pool.rs:78)");
    EXPECT_EQ(name({FrameKind::label, "pool", "[PANIC: Assert]", {1, 7}}), "[PANIC: Assert]");
    EXPECT_EQ(name({FrameKind::caught, "", "[PANIC: Assert]"}), "[PANIC: Assert] (caught)");
}

}  // namespace
}  // namespace costprof::profile

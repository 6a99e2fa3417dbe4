// The fee by line and by entry, the fixed costs, and what a call changed.

#include "profile/gate.hpp"
#include "profile/queries.hpp"
#include "support/files.hpp"
#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;
using ::testing::UnorderedElementsAre;

using Fees = TwinTest;

uint64_t fee_part(const Profiled& run, std::string_view title) {
    return std::ranges::find(run.profile.facts.fee, title, &record::FeePart::title)->amount;
}

/// "OWNER KEY CHANGE: SOURCE" for each entry that pays.
Words paying_entries(const Profiled& run) {
    EXPECT_EQ(total_amounts(run.profile).fee, figure_of(run.profile, profile::Figure::fee));
    Words entries;
    for (const auto& entry : run.profile.entries) {
        if (entry.fee == 0) continue;
        entries.push_back(entry.contract + " " + entry.key + " " +
                          std::string(profile::change_names.at(static_cast<size_t>(entry.change))) +
                          ": " + source_at(run, entry.line.at));
    }
    return entries;
}

/// Of the parts with that name: the fee, by the source of the line that they are under.
std::map<std::string, uint64_t> fee_by_source(const Profiled& run, std::string_view part) {
    const std::vector<profile::Stack>& stacks = run.profile.stacks;
    std::map<std::string, uint64_t> fees;
    for (const profile::Stack& stack : stacks) {
        if (run.profile.frames[stack.frame].function != part) continue;
        fees[source_at(run, stacks[stacks[stack.parent].parent].at)] += stack.fee;
    }
    return fees;
}

/// By the name of the part.
std::map<std::string, profile::Amounts> parts_of(const Profiled& run, std::string_view whole) {
    std::map<std::string, profile::Amounts> parts;
    for (const profile::Stack& stack : run.profile.stacks) {
        if (run.profile.frames[run.profile.stacks[stack.parent].frame].function == whole)
            parts[run.profile.frames[stack.frame].function] += self_amounts(stack);
    }
    return parts;
}

TEST_F(Fees, RentGoesToTheLineThatExtendedEachEntry) {
    const Profiled run = call("bills", "touch --days 170", {"--before", "fill --count 1"});
    const std::string instance = "env.storage().instance().extend_ttl(ttl, ttl);";
    EXPECT_THAT(paying_entries(run),
                UnorderedElementsAre(
                    "bills persistent Slot(0) extended: slots.extend_ttl(&Key::Slot(0), ttl, ttl);",
                    "bills instance extended: " + instance, "bills code extended: " + instance));
    uint64_t rent = 0;
    for (const auto& entry : run.profile.entries) {
        rent += entry.rent;
        EXPECT_EQ(entry.ttl_before, 2'073'599);
        EXPECT_EQ(entry.ttl, 170 * 17'280);
    }
    EXPECT_EQ(rent, fee_part(run, "rent"));
    EXPECT_THAT(run.finished.out,
                AllOf(HasSubstr("rent: [bills] code extended"), HasSubstr("the lowest rate")));
}

TEST_F(Fees, ANewEntrysLeastLifetimeIsItsWritersAndTheRestItsExtenders) {
    const std::string order = R"(order --order {"colour":2,"last_ledger":0} --days )";
    const Profiled run = call("bills", order + "10");
    const std::string set = "store.set(&Key::Order, &order);";
    EXPECT_EQ(fee_by_source(run, "entry rent").at(set),
              fee_part(call("bills", order + "0"), "rent"));
    EXPECT_EQ(
        fee_by_source(run, "entry rent").at(set) +
            fee_by_source(run, "entry extension").at("store.extend_ttl(&Key::Order, ttl, ttl);"),
        fee_part(run, "rent"));
    EXPECT_EQ(fee_by_source(run, "entry write").at(set),
              fee_part(run, "entries written") + fee_part(run, "bytes written"));
}

TEST_F(Fees, EachKeyOfAnInstancePaysForTheBytesThatItAdded) {
    // The first also pays for the four bytes of the map itself.
    const auto rent = fee_by_source(call("bills", "stash --kilobytes 10"), "instance rent");
    EXPECT_NEAR(static_cast<double>(rent.at("env.storage().instance().set(&0u32, &big);")) /
                    static_cast<double>(rent.at("env.storage().instance().set(&1u32, &7u32);")),
                10'016.0 / 20, 1);
}

TEST_F(Fees, RestoresAreNamedWithWhatEachCost) {
    const auto archived = folder.write("archived.toml", R"([[step]]
call = "bills.fill"
args = { count = 1 }
[[step]]
advance = { seconds = 20000000, ledgers = 4000000 }
)");
    const Profiled run = call("bills", "peek", {"--scenario", archived});
    EXPECT_THAT(paying_entries(run),
                UnorderedElementsAre("bills code restored: ", "bills instance restored: ",
                                     "bills persistent Slot(0) restored: "
                                     "env.storage().persistent().get(&Key::Slot(0)).unwrap()"));
    EXPECT_THAT(run.finished.out, HasSubstr("[bills] code restored"));
    EXPECT_GT(parts_of(run, "instantiate bills").at("parsing").cpu, run.profile.totals.cpu / 4);
}

TEST_F(Fees, AnEventPaysOnItsLineUnlessItIsRolledBack) {
    const auto both = fee_by_source(call("bills", "announce --fails false"), "event bytes");
    EXPECT_NEAR(static_cast<double>(both.at("Blob { data: long }.publish(&env);") -
                                    both.at("Blob { data: short }.publish(&env);")),
                2'000 * 5'000 / 1'024.0, 2);

    const Profiled run = call("bills lean", "relay --other lean");
    EXPECT_THAT(fee_by_source(run, "event bytes"),
                ElementsAre(::testing::Key("Blob { data }.publish(&env);")));
    Words tree;
    for (const auto& row : run.profile.call_tree)
        tree.push_back(std::to_string(row.depth) + row.function + (row.failed ? " failed" : ""));
    EXPECT_THAT(tree, ElementsAre("0relay", "1announce failed", "2 failed", "2 failed", "1"));
}

TEST_F(Fees, WhatTheHostStoresByItselfGoesToTheLineThatAskedForIt) {
    const auto asset = folder.write("asset.toml", R"([[step]]
asset = "USDC"
[[step]]
call = "USDC.mint"
args = { to = "alice", amount = 9 }
)");
    const Profiled run = call("bills", "pay --token USDC --from alice --to bob",
                              {"--scenario", asset, "--metric", "fee", "-v"});
    const std::string transfer = "TokenClient::new(&env, &token).transfer(&from, &to, &5);";
    EXPECT_THAT(paying_entries(run),
                UnorderedElementsAre("alice account read: from.require_auth();",
                                     "alice nonce created: from.require_auth();",
                                     "alice USDC trustline updated: " + transfer,
                                     "bob USDC trustline updated: " + transfer));
    const auto lines = by_line(run.profile);
    const auto most = std::ranges::max(lines, {}, [](const auto& line) { return line.self.fee; });
    EXPECT_EQ(source_at(run, most.at), transfer);
    EXPECT_THAT(run.finished.out,
                AllOf(HasSubstr("- balance 9\n    + balance 4\n"),
                      HasSubstr("USDC.transfer(from: alice, to: bob, amount: 5)")));
    const auto envelope = parts_of(run, "transaction");
    for (const char* part : {"signatures", "footprint", "authorisation", "arguments", "result"})
        EXPECT_GT(envelope.at(part).fee, 0) << part;
}

TEST_F(Fees, ALargeInstanceShowsInTheTransactionsPartsAndAGetIsOneRead) {
    const Profiled run = call("bills", "tiny", {"--before", "stash --kilobytes 30"});
    EXPECT_GT(parts_of(run, "transaction").at("decode instance of bills").cpu,
              run.profile.totals.cpu / 2);
    Words instantiation;
    for (const auto& [name, cost] : parts_of(run, "instantiate bills"))
        instantiation.push_back(name);
    EXPECT_THAT(instantiation, IsSupersetOf({"linear memory", "imports", "exports", "data"}));
    ASSERT_EQ(run.profile.storage.size(), 1);
    EXPECT_EQ(run.profile.storage[0].times, 1);
}

TEST_F(Fees, ValuesHaveTheNamesOfTheContractsSpec) {
    const Profiled run = call("bills", R"(order --order {"colour":2,"last_ledger":5} --days 1)",
                              {"-o", "report.html"});
    const std::string order = "Order {colour: Green, last_ledger: 5}";
    EXPECT_EQ(run.profile.call_tree.at(0).arguments, "order: " + order + ", days: 1");
    EXPECT_EQ(run.profile.call_tree.at(0).result, "Green");
    EXPECT_THAT(
        read_text_file(folder / "report.html", "report"),
        AllOf(HasSubstr("+ " + order), HasSubstr("Ledger entries"), HasSubstr("zstack-size")));
}

TEST_F(Fees, FoldedStacksSumToTheFee) {
    const Profiled run = call("bills", "fill --count 3", {"--metric", "fee", "-o", "fee.folded"});
    const std::string folded = read_text_file(folder / "fee.folded", "stacks");
    uint64_t sum = 0;
    for (const std::string_view line : profile::split_lines(folded))
        sum += std::stoull(std::string(line.substr(line.rfind(' '))));
    EXPECT_EQ(sum, figure_of(run.profile, profile::Figure::fee));
    EXPECT_THAT(folded, HasSubstr("[host] put_contract_data;[host] entry rent "));
}

TEST_F(Fees, TheSummaryFitsAScreenUnlessMoreOrLessIsAskedFor) {
    const auto printed = [&](const Words& flags) {
        return call("bills", "award --players 50", flags).finished.out;
    };
    EXPECT_LE(std::ranges::count(printed({}), '\n'), 30);
    EXPECT_THAT(printed({}), AllOf(HasSubstr("Nearest limits"), HasSubstr("Most expensive lines"),
                                   HasSubstr("in a loop")));
    EXPECT_THAT(printed({"--verbose"}),
                AllOf(HasSubstr("Fixed costs"), HasSubstr("State before and after")));
    EXPECT_EQ(printed({"--quiet"}), "bills.award succeeded\nResult: ()\n");
}

TEST_F(Fees, InspectShowsTheCodesSizeByFunctionAndByCrate) {
    const std::string text = run_profiler({"inspect", add("bills")}, folder.path()).out;
    const size_t crates = text.find("Code size by crate");
    ASSERT_NE(crates, std::string::npos);
    EXPECT_THAT(text.substr(0, crates), HasSubstr("%  Bills::order\n"));
    EXPECT_THAT(text.substr(crates), AllOf(HasSubstr("%  soroban_sdk\n"), HasSubstr("%  bills\n")));
}

}  // namespace
}  // namespace costprof::testing

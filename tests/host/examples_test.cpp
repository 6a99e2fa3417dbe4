#include <fmt/core.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "host/exact.hpp"
#include "host/sandbox.hpp"
#include "scenario/flags.hpp"
#include "soroban/steps/open_chain.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "testing/marked_sites.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

/// Takes the steps as the command would, and returns the case of its one profiled call.
soroban::Case case_of(scenario::Flags flags, uint32_t protocol) {
    const TempDir folder;
    flags.options.soroban.protocol = protocol;
    flags.options.soroban.save_case = folder / "case";
    chain::run_steps(*soroban::open_chain(scenario::plan_from(flags), {}), {},
                     [](const chain::ProfiledCall&) {});
    return soroban::load_case(folder / "case");
}

scenario::Flags example_call(const std::string& module, const std::string& words) {
    scenario::Flags flags{.modules = {.wasm = {example(module)}}};
    std::istringstream stream(words);
    stream >> flags.function;
    for (std::string word; stream >> word;) flags.arguments.push_back(word);
    flags.options.max_instructions = 5'000'000;
    return flags;
}

scenario::Flags token_call(const std::string& words) {
    scenario::Flags flags = example_call("token", words);
    flags.before = {"mint --to alice --amount 500"};
    return flags;
}

/// The example's scenario; with a call, that is profiled after it instead of the swap.
scenario::Flags market_call(TempDir& folder, const std::string& words) {
    std::string text = read_text_file(source_path("examples/swap.toml"), "scenario");
    for (size_t at = 0; (at = text.find("\"../", at)) != std::string::npos;) {
        text.replace(++at, 2, source_path("").string());
    }
    scenario::Flags flags;
    if (!words.empty()) {
        text.erase(text.rfind("profile = "));
        text += "[[step]]\nasset = 'EURC'\n";
        flags = example_call("", words);
        flags.modules = {};
        flags.options = {};
    }
    flags.scenario = folder.write("swap.toml", text);
    return flags;
}

class Examples : public ::testing::TestWithParam<uint32_t> {};

TEST_P(Examples, CallsThatSucceedEqualTheReference) {
    TempDir folder;
    std::vector<soroban::Case> cases;
    for (const char* words : {"arithmetic --rounds 1000", "sort --count 100", "fibonacci --n 12",
                              "digest --data 00ff --rounds 20"}) {
        cases.push_back(case_of(example_call("compute", words), GetParam()));
    }
    for (const char* words : {"mint --to bob --amount 7", "balance --id alice", "total_supply",
                              "transfer --from alice --to bob --amount 100"}) {
        cases.push_back(case_of(token_call(words), GetParam()));
    }
    for (const char* words :
         {"", "factory.create_pool --token_a token --token_b EURC",
          "factory.pool --token_a USDC --token_b token", "pool.reserve --token USDC",
          "pool.deposit --from alice --token USDC --amount 5",
          "USDC.transfer --from alice --to bob --amount 5"}) {
        cases.push_back(case_of(market_call(folder, words), GetParam()));
    }
    for (const Recorded& call : profile_exactly(cases)) {
        EXPECT_EQ(call.outcome.error_text(), "") << call.record.facts.call;
    }
}

TEST_P(Examples, CallsThatFailEqualTheReference) {
    std::vector<soroban::Case> cases;
    for (const char* marker : {"fails", "loops"}) {
        for (const MarkedSite& site : marked_sites(marker)) {
            cases.push_back(case_of(example_call("failures", join(site.words, " ")), GetParam()));
        }
    }
    cases.push_back(case_of(token_call("transfer --from alice --to bob --amount 501"), GetParam()));
    ASSERT_GT(cases.size(), 25U);
    for (const Recorded& call : profile_exactly(cases)) {
        EXPECT_NE(call.outcome.error_text(), "") << call.record.facts.call;
    }
}

// The examples' SDK makes contracts that older hosts refuse; hand-written ones cover those.
INSTANTIATE_TEST_SUITE_P(Protocols, Examples,
                         ::testing::Range(soroban::default_protocol, soroban::newest_protocol + 1));

constexpr uint64_t sweep_values = 500;

/// Limits from nothing to just enough, evenly; the last lets the call finish.
std::set<std::string> sweep(const soroban::Case& run, uint64_t from, uint64_t needed,
                            soroban::Case (*limited)(soroban::Case, uint64_t),
                            record::FailureKind expected) {
    std::vector<soroban::Case> cases;
    for (uint64_t i = 1; i <= sweep_values; ++i) {
        // Half of the values crowd into the part that is given.
        constexpr uint64_t half = sweep_values / 2;
        cases.push_back(
            limited(run, i <= half ? from * i / half : from + (needed - from) * (i - half) / half));
    }
    std::vector<Recorded> runs = profile_exactly(cases);
    EXPECT_EQ(runs.back().outcome.error_text(), "");
    runs.pop_back();
    std::set<std::string> places;
    for (const Recorded& stopped : runs) {
        const record::Failure& failure = stopped.record.failure.value();
        EXPECT_EQ(failure.kind, expected) << stopped.stack_of(failure);
        places.insert(stopped.record.node(failure.stack.back().node).name);
    }
    return places;
}

soroban::Case transfer_case() {
    return case_of(token_call("transfer --from alice --to bob --amount 100"),
                   soroban::default_protocol);
}

TEST(LimitSweep, OfInstructionsEqualsTheReferenceEachTime) {
    const soroban::Case run = transfer_case();
    const uint64_t needed = soroban::run_case(run).totals.cpu;
    EXPECT_THAT(sweep(run, needed / 2, needed, with_instructions, record::FailureKind::cpu_limit),
                ::testing::IsSupersetOf({"transaction", "instantiate", "require_auth",
                                         "put_contract_data", /* a Wasm function */ ""}));
}

TEST(LimitSweep, OfMemoryEqualsTheReferenceEachTime) {
    const soroban::Case run = transfer_case();
    const uint64_t needed = soroban::run_case(run).totals.memory;
    EXPECT_THAT(sweep(run, needed - 20'000, needed, with_memory, record::FailureKind::memory_limit),
                ::testing::IsSupersetOf({"transaction", "require_auth", "put_contract_data"}));
}

TEST(AssetContract, HasFramesOfItsOwnNamedByItsSymbol) {
    TempDir folder;
    const Recorded swap = profile(case_of(market_call(folder, ""), soroban::default_protocol));
    EXPECT_THAT(swap.paths(), Contains(::testing::EndsWith(";USDC.transfer;require_auth")));
    EXPECT_THAT(swap.paths(), Not(Contains(HasSubstr("call;"))));
    for (const record::Node& node : swap.record.nodes()) {
        if (node.kind != record::NodeKind::builtin) continue;
        EXPECT_EQ(swap.record.node(node.parent).kind, record::NodeKind::function);
        EXPECT_NE(node.call_site, record::no_offset);
    }
}

TEST(AssetContract, OverdrawnIsNamedWithTheHostsMessage) {
    TempDir folder;
    const Recorded call = profile_exactly(
        case_of(market_call(folder, "pool.deposit --from bob --token USDC --amount 5"),
                soroban::default_protocol));
    const record::Failure& failure = call.record.failure.value();
    EXPECT_EQ(failure.kind, record::FailureKind::contract_error);
    EXPECT_EQ(failure.name, "Contract #10 BalanceError");
    EXPECT_THAT(failure.message, HasSubstr("balance"));
    EXPECT_THAT(call.stack_of(failure), ::testing::EndsWith(";USDC.transfer"));
}

TEST(Factory, GivesAContractDeployedDuringTheCallItsOwnFrames) {
    TempDir folder;
    const Recorded call =
        profile(case_of(market_call(folder, "factory.create_pool --token_a token --token_b EURC"),
                        soroban::default_protocol));
    ASSERT_EQ(call.record.contracts.size(), 4U);
    const std::string pool = call.record.contracts[1].name;
    EXPECT_NE(call.record.contracts[0].code, call.record.contracts[1].code);
    EXPECT_THAT(call.paths(), Contains(::testing::EndsWith(";instantiate " + pool)));
    EXPECT_THAT(call.paths(), Contains(HasSubstr(";" + pool + "#")));
}

}  // namespace
}  // namespace costprof::testing

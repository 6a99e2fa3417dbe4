#include "soroban/host/run.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/protocols.hpp"
#include "steps/fixture.hpp"
#include "support/files.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Calling : public StepsFixture {
protected:
    std::string observer() {
        return contract("observer", R"(
            (import "x" "3" (func $sequence (result i64)))
            (import "x" "4" (func $time (result i64)))
            (import "x" "6" (func $network (result i64)))
            (import "p" "0" (func $random_bytes (param i64) (result i64)))
            (func (export "sequence") (result i64) (call $sequence))
            (func (export "time") (result i64) (call $time))
            (func (export "network") (result i64) (call $network))
            (func (export "random") (result i64) (call $random_bytes (i64.const 0x800000004)))
            (func (export "echo") (param i64) (result i64) (local.get 0)))",
                        {});
    }
};

TEST_F(Calling, EarlierCallsSetTheSceneUnderLimitsOfTheirOwn) {
    load({"token"});
    flags.before = {"mint --to alice --amount 500", "transfer --from alice --to bob --amount 100",
                    "transfer --from alice --to bob --amount 100"};
    EXPECT_EQ(play("balance --id bob").outcome(), "200");
    EXPECT_EQ(play("total-supply").outcome(), "500");
    flags.options.max_instructions = 1000;
    flags.options.max_memory = 1000;
    EXPECT_EQ(play("balance --id bob").outcome(), "Error(Budget, ExceededLimit)");
}

TEST_F(Calling, AnEarlierCallThatFailsSaysWhichAndWhy) {
    load({"token"});
    flags.before = {"transfer --from alice --to bob --amount 1"};
    EXPECT_THAT(refusal("total_supply"),
                AllOf(StartsWith("--before"), HasSubstr("token.transfer failed"),
                      HasSubstr("Error(Contract, #3) InsufficientBalance in token")));
}

TEST_F(Calling, TheContractSeesTheLedgerThatOptionsDescribe) {
    load({observer()});
    EXPECT_EQ(play("time").outcome(), std::to_string(soroban::default_ledger_time));
    const std::string random = play("random").outcome();
    EXPECT_EQ(play("random").outcome(), random);

    flags.options.ledger_time = 12;
    flags.options.soroban = {
        .ledger_sequence = 34, .network_passphrase = "abc", .prng_seed = std::string(64, '1')};
    EXPECT_EQ(play("time").outcome(), "12");
    EXPECT_EQ(play("sequence").outcome(), "34");
    EXPECT_THAT(play("network").outcome(), StartsWith("0xba7816bf"));
    EXPECT_NE(play("random").outcome(), random);
}

TEST_F(Calling, AModuleWithoutASpecTakesAnyValues) {
    load({observer()});
    EXPECT_EQ(play(R"(echo --arg0 {"i32":-4})").outcome(), "-4");
}

TEST_F(Calling, TheProtocolIsTheDefaultUnlessChosen) {
    load({observer()});
    EXPECT_EQ(play("time").record.facts.schedule, "protocol 29");
    for (uint32_t protocol = soroban::oldest_protocol; protocol <= soroban::newest_protocol;
         ++protocol) {
        flags.options.soroban.protocol = protocol;
        EXPECT_EQ(play("time").record.facts.schedule, "protocol " + std::to_string(protocol));
    }
    flags.options.soroban.protocol = 26;
    EXPECT_THAT(refusal("time"), HasSubstr("--protocol 27 to 30"));
    load({"token"});
    flags.options.soroban.protocol = 27;
    EXPECT_THAT(refusal("total_supply"), HasSubstr("a module needs protocol 29"));
}

TEST_F(Calling, ASavedCaseHasTheLimitsThatWereAskedFor) {
    load({"token"});
    EXPECT_TRUE(play("total_supply").record.facts.default_ceiling);
    flags.options.max_instructions = 4'000'000'000;
    flags.options.max_memory = 100'000'000;
    EXPECT_FALSE(play("total_supply").record.facts.default_ceiling);
    const soroban::Case saved = soroban::load_case(folder / "cases/total_supply");
    EXPECT_EQ(soroban::read_transaction(saved.transaction).resources.instructions, 4'000'000'000);
    EXPECT_EQ(saved.memory_ceiling(), 100'000'000);
    flags.options.max_instructions = 5'000'000'000;
    EXPECT_THAT(refusal("total_supply"), HasSubstr("at most 4,294,967,295"));
}

TEST_F(Calling, TheMemoryLimitShownIsTheNetworksAndTheCeilingIsTheUsers) {
    const auto shown_limit = [](const record::Record& record) {
        return record.facts.resources.at(1).limit;
    };
    const auto saved_limit = [&] {
        record::Record record;
        soroban::profile_case(soroban::load_case(folder / "cases/total_supply"), {}, {}, {},
                              record);
        return shown_limit(record);
    };
    load({"token"});
    flags.options.max_memory = 9'000'000;
    const soroban::NetworkConfig small{.tx_memory_limit = 5'000'000};
    flags.options.soroban.network_config =
        folder.write("small.json", soroban::network_config_json(small, soroban::default_protocol));
    const Played played = play("total_supply");
    EXPECT_EQ(played.record.facts.limits.memory, 9'000'000);
    EXPECT_EQ(shown_limit(played.record), 5'000'000);
    EXPECT_EQ(saved_limit(), 5'000'000);

    flags.options.soroban.network_config.clear();
    EXPECT_EQ(shown_limit(play("total_supply").record), soroban::mainnet_memory_limit);
    EXPECT_EQ(saved_limit(), soroban::mainnet_memory_limit);
}

TEST_F(Calling, AWrongFunctionOrArgumentNamesTheFix) {
    load({"token"});
    EXPECT_THAT(refusal("trasnfer"), HasSubstr("did you mean 'transfer'"));
    EXPECT_THAT(refusal("tokn.mint"), HasSubstr("did you mean 'token'"));
    EXPECT_THAT(refusal("mint --to alice --amount many"),
                AllOf(HasSubstr("not a valid i128"), HasSubstr("mint(to: Address, amount: i128)")));
}

TEST_F(Calling, WhatSorobanForbidsIsRefused) {
    const auto refusal_of = [&](std::string_view text) {
        load({contract("bad", text, {})});
        return refusal("f");
    };
    EXPECT_THAT(
        refusal_of("(func (drop (f32.const 1)))"),
        AllOf(HasSubstr("bad.wasm"), HasSubstr("Soroban forbids"), HasSubstr("wasm32v1-none")));
    EXPECT_THAT(refusal_of("(func (result i64 i64) (i64.const 1) (i64.const 1))"),
                HasSubstr("Soroban forbids"));
    EXPECT_THAT(refusal_of("(func $f) (start $f)"), HasSubstr("start function"));
    EXPECT_THAT(refusal_of(R"((import "env" "abort" (func)))"),
                AllOf(HasSubstr("refuses the module"), HasSubstr("Error(WasmVm")));
    load({folder.write("plain.wasm", as_text(wat("(module)")))});
    EXPECT_THAT(refusal("f"), HasSubstr("not a Soroban contract"));
}

TEST_F(Calling, HelpListsFunctionsWithTheirDocs) {
    load({"token"});
    EXPECT_THAT(help(), AllOf(HasSubstr("balance(id: Address) -> i128"),
                              HasSubstr("How many tokens `id` holds.")));
    EXPECT_THAT(help("transfer"), HasSubstr("--amount <i128>"));
    EXPECT_THAT(soroban::function_signatures(read_file(example("token"), "module")),
                Contains("total_supply() -> i128"));
}

TEST_F(Calling, StepsAdvanceTheLedgerAndRestoreWhatWasArchived) {
    load({observer()});
    set_scenario(R"(step = [
        { deploy = "token", wasm = "examples/token.wasm" },
        { call = "token.mint", args = { to = "user{i}", amount = 7 }, repeat = 3 },
        { advance = { seconds = 60, ledgers = 4_000_000 } },
        { call = "token.total_supply", result = "supply" },
        { call = "token.mint", args = { to = "user2", amount = "supply" }, profile = "mint" },
        { call = "token.balance", args = { id = "user2" }, profile = "balance" },
    ])");
    const std::vector<Played> played = play_all("time");
    EXPECT_EQ(played.at(1).outcome(), "28");
    EXPECT_EQ(played.at(2).outcome(), std::to_string(soroban::default_ledger_time + 60));
    const Bytes mint = soroban::load_case(folder / "cases/mint").transaction;
    EXPECT_EQ(soroban::read_transaction(mint).resources.archived.size(), 1);
}

TEST_F(Calling, AStepsErrorStartsWithItsPlace) {
    set_scenario(R"([[step]]
        call = "token.total_supply"
        profile = "early"
        [[step]]
        deploy = "token"
        wasm = "examples/token.wasm")");
    EXPECT_THAT(refusal(), AllOf(HasSubstr("steps.toml:2: step 1"), HasSubstr("not deployed yet")));
}

TEST_F(Calling, TestAccountsAreFundedAndTrustEveryAsset) {
    set_scenario(R"(step = [
        { asset = "XLM" },
        { asset = "LONGERCODE" },
        { call = "LONGERCODE.mint", args = { to = "alice", amount = 9 } },
        { call = "LONGERCODE.transfer", args = { from = "alice", to = "bob", amount = 4 } },
        { call = "XLM.transfer", args = { from = "alice", to = "bob", amount = 4 } },
    ])");
    EXPECT_EQ(play("LONGERCODE.balance --id bob").outcome(), "4");
    EXPECT_EQ(play("XLM.balance --id bob").outcome(), "10000000000000004");
    EXPECT_EQ(play("LONGERCODE.admin").outcome(), "LONGERCODE-issuer");
}

using UndefinedType = StepsFixture;

TEST_F(UndefinedType, TakesARawValueAndSaysSo) {
    load({contract("echo", R"((func (export "echo") (param i64) (result i64) local.get 0))",
                   {{"echo", {"value:undefined"}}})});
    EXPECT_THAT(refusal("echo --value 5"), HasSubstr("names this type but does not define it"));
    EXPECT_EQ(play(R"(echo --value {"u32":5})").outcome(), "5");
}

}  // namespace
}  // namespace costprof::testing

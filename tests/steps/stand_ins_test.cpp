#include <nlohmann/json.hpp>

#include "soroban/xdr/json.hpp"
#include "soroban/xdr/strkey.hpp"
#include "steps/fixture.hpp"

namespace costprof::testing {
namespace {

using soroban::Json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// What a test leaves that registered native contracts, and gave a generated address 50 tokens.
class StandIns : public StepsFixture {
protected:
    void write_snapshot(const std::vector<std::string>& contracts, bool records_a_call) {
        const std::string no_code = to_hex(soroban::sha256(as_bytes(placeholder)));
        const Json native{{"executable", {{"wasm", no_code}}}, {"storage", nullptr}};
        const Json balance{{"vec", {{{"symbol", "Balance"}}, {{"address", user}}}}};
        Json entries{
            entry({{"contract_code",
                    {{"ext", "v0"}, {"hash", no_code}, {"code", to_hex(as_bytes(placeholder))}}}}),
            data(token, balance, {{"i128", "50"}})};
        for (const std::string& id : contracts) {
            entries.push_back(
                data(id, "ledger_key_contract_instance", {{"contract_instance", native}}));
        }
        const Json call{{"contract_address", token},
                        {"function_name", "mint"},
                        {"args", {{{"address", user}}, {{"i128", "50"}}}}};
        const Json invocation{{"function", {{"contract_fn", call}}},
                              {"sub_invocations", Json::array()}};
        const Json authorised = Json::array({Json::array({Json::array({user, invocation})})});
        const Json ledger{{"protocol_version", 23},   {"sequence_number", 0},
                          {"timestamp", 0},           {"network_id", std::string(64, '0')},
                          {"base_reserve", 0},        {"min_persistent_entry_ttl", 4096},
                          {"min_temp_entry_ttl", 16}, {"max_entry_ttl", 6'312'000},
                          {"ledger_entries", entries}};
        const Json file{{"auth", records_a_call ? authorised : Json::array()}, {"ledger", ledger}};
        flags.options.snapshot = folder.write("my tést.1.json", file.dump());
    }

    static Json entry(const Json& content) {
        return {{"entry", {{"last_modified_ledger_seq", 0}, {"data", content}, {"ext", "v0"}}},
                {"live_until", 4095}};
    }

    static Json data(const std::string& contract, const Json& key, const Json& value) {
        return entry({{"contract_data",
                       {{"ext", "v0"},
                        {"contract", contract},
                        {"key", key},
                        {"durability", "persistent"},
                        {"val", value}}}});
    }

    std::string placeholder;
    std::string token = soroban::contract_address({1});
    std::string other = soroban::contract_address({2});
    std::string user = soroban::contract_address({3});
};

TEST_F(StandIns, AModuleRunsOnTheStateThatATestLeft) {
    write_snapshot({token}, false);
    load({token + "=" + example("token").string()});
    flags.before = {"transfer --to bob --amount 20 --from " + user};
    const Played played = play("balance --id " + user);
    EXPECT_EQ(played.outcome(), "30");
    EXPECT_THAT(played.notes(), AllOf(HasSubstr("protocol 23"), HasSubstr("runs on protocol 29")));
    EXPECT_EQ(warnings, "");
}

TEST_F(StandIns, AModuleWithoutAnIdFindsItsContractByTheRecordedCalls) {
    write_snapshot({token, other}, true);
    load({"token"});
    const Played played = play("balance --id " + user);
    EXPECT_EQ(played.outcome(), "50");
    EXPECT_THAT(played.notes(), HasSubstr("token stands in for the snapshot's contract " + token));
    EXPECT_THAT(warnings,
                AllOf(HasSubstr("no code for 1 contract"), HasSubstr(other + "=CONTRACT1")));
}

TEST_F(StandIns, TheTextThatNewerSdksLeaveIsNoCode) {
    placeholder = "test_contract_for_contract_id_" + token;
    write_snapshot({token}, false);
    load({"token"});
    EXPECT_EQ(play("balance --id " + user).outcome(), "50");
}

TEST_F(StandIns, NothingIsGuessedBetweenTwoContracts) {
    write_snapshot({token, other}, false);
    load({"token"});
    EXPECT_THAT(play("balance --id " + user).notes(), Not(HasSubstr("stands in")));
    EXPECT_THAT(warnings, HasSubstr("no code for 2 contracts"));
}

TEST_F(StandIns, ContractsWithoutCodeAreListedWithACommand) {
    write_snapshot({token}, true);
    flags.id = token;
    EXPECT_THAT(refusal("balance"), HasSubstr("add --wasm " + token + "=FILE"));
    const std::string holder = soroban::short_address(user);
    EXPECT_THAT(warnings, AllOf(HasSubstr("storage keys: Balance(" + holder + ")"),
                                HasSubstr("recorded calls: mint(" + holder + ", 50)"),
                                HasSubstr("--snapshot '" + flags.options.snapshot.string() + "'"),
                                HasSubstr("--wasm " + token + "=CONTRACT1.wasm")));
}

TEST_F(StandIns, OfManyContractsWithoutCodeTheTargetAndAFewAreListed) {
    std::vector<std::string> contracts;
    for (uint8_t number = 1; number < 200; ++number)
        contracts.push_back(soroban::contract_address({number}));
    write_snapshot(contracts, false);
    flags.id = contracts.back();
    refusal("balance");
    EXPECT_THAT(warnings, AllOf(HasSubstr("199 contracts"), HasSubstr("and 189 more"),
                                HasSubstr("--wasm " + flags.id + "=CONTRACT1.wasm")));
    EXPECT_LT(std::ranges::count(warnings, '\n'), 50);
}

TEST_F(StandIns, ASnapshotWithCodeNeedsNoModule) {
    load({"token"});
    flags.before = {"mint --to alice --amount 8"};
    const Played original = play("balance --id alice");
    flags = {.id = original.record.contracts.at(0).address};
    flags.options.snapshot = folder / "state.json";
    copy_file(folder / "cases/balance/snapshot.json", flags.options.snapshot);
    const Played again = play("balance --id alice");
    EXPECT_EQ(again.outcome(), "8");
    EXPECT_EQ(again.record.totals, original.record.totals);
    EXPECT_THAT(help(), HasSubstr("balance(id: Address) -> i128"));
    flags.id = other;
    EXPECT_THAT(refusal("balance"), HasSubstr("there is no contract at " + other));
}

}  // namespace
}  // namespace costprof::testing

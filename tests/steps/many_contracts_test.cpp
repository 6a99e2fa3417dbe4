#include "soroban/xdr/strkey.hpp"
#include "steps/fixture.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

class ManyContracts : public StepsFixture {
protected:
    /// Its constructor calls the token, and `me` gives the address that it saw as its own.
    std::string auditor() {
        return contract("auditor", R"(
            (import "d" "_" (func $call (param i64 i64 i64) (result i64)))
            (import "v" "_" (func $new_vector (result i64)))
            (import "x" "7" (func $own_address (result i64)))
            (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
            (import "l" "1" (func $get (param i64 i64) (result i64)))
            (func (export "__constructor") (param $token i64) (param $f i64) (result i64)
                (drop (call $call (local.get $token) (local.get $f) (call $new_vector)))
                (call $put (i64.const 2) (call $own_address) (i64.const 2)))
            (func (export "me") (result i64) (call $get (i64.const 2) (i64.const 2))))",
                        {{"__constructor", {"token:address", "f:symbol"}}, {"me", {}}});
    }

    void copy_examples(const std::vector<std::string>& names) {
        for (const std::string& name : names) copy_file(example(name), folder / (name + ".wasm"));
        flags.modules.wasm_dirs = {folder.path()};
    }
};

TEST_F(ManyContracts, ArgumentsThatNameContractsAreFilledIn) {
    load({"router", "pool", "token"});
    const Played played = play("execute_swap");
    EXPECT_EQ(played.outcome(), "3984");
    EXPECT_THAT(played.notes(), HasSubstr("pool, token, token_wasm_hash of router.execute_swap"));
}

TEST_F(ManyContracts, AFolderWorksWhateverElseItHolds) {
    copy_examples({"router", "pool", "token", "factory"});
    auditor();
    folder.write("helper.wasm", as_text(wat("(module)")));
    const Played played = play("execute_swap");
    EXPECT_EQ(played.outcome(), "3984");
    EXPECT_THAT(played.notes(), HasSubstr("pool_wasm_hash of the constructor of factory"));
    EXPECT_THAT(warnings, AllOf(HasSubstr("auditor is only uploaded"), HasSubstr("argument 'f'"),
                                HasSubstr("helper.wasm is not a Soroban contract")));
    EXPECT_THAT(refusal("me"), AllOf(HasSubstr("not deployed"), HasSubstr("--init")));
}

TEST_F(ManyContracts, AFunctionThatSeveralHaveMustBeQualified) {
    copy_examples({"token"});
    copy_file(example("token"), folder / "coin.wasm");
    EXPECT_THAT(refusal("total_supply"),
                HasSubstr("coin, token; name one, as in coin.total_supply"));
    EXPECT_THAT(refusal("total_suply"), HasSubstr("did you mean 'total_supply'"));
    flags.before = {"coin.mint --to alice --amount 3"};
    EXPECT_EQ(play("coin.total_supply").outcome(), "3");
    EXPECT_EQ(play("token.total_supply").outcome(), "0");
}

TEST_F(ManyContracts, AConstructorRunsAfterThoseThatItNames) {
    load({auditor(), "token"});
    EXPECT_THAT(refusal("me"), HasSubstr("__constructor(token: Address, f: Symbol)"));
    flags.modules.init = {R"({"f": "total_supply"})"};
    EXPECT_EQ(play("me").outcome(), "auditor");
    flags.modules.init = {R"({"f": "absent"})"};
    EXPECT_THAT(refusal("me"), HasSubstr("the constructor of auditor failed"));
}

TEST_F(ManyContracts, AConstructorRunsAtAGivenAddress) {
    const std::string id = soroban::contract_address({7});
    load({id + "=" + auditor(), "token"});
    flags.modules.init = {R"({"f": "total_supply"})"};
    const Played played = play("me");
    EXPECT_EQ(played.outcome(), "auditor");
    EXPECT_EQ(played.record.contracts.at(0).address, id);
}

TEST_F(ManyContracts, AMisspeltContractIsPointedOut) {
    load({"router", "pool", "token"});
    EXPECT_THAT(play("execute_swap --token tokn").notes(), HasSubstr("did you mean 'token'"));
}

TEST_F(ManyContracts, TheExampleScenarioSwapsThroughADeployedPool) {
    flags.scenario = source_path("examples/swap.toml");
    EXPECT_EQ(play("").outcome(), "3984");
}

/// On each protocol, since these were built with an older SDK.
class Blend : public StepsFixture, public ::testing::WithParamInterface<uint32_t> {};

TEST_P(Blend, SuppliesAndBorrows) {
    flags.scenario = source_path("tests/steps/blend.toml");
    flags.options.soroban.protocol = GetParam();
    std::map<std::string, std::string> outcomes;
    for (const Played& played : play_all()) {
        EXPECT_FALSE(played.record.failure) << played.name << ": " << played.outcome();
        outcomes[played.name] = played.outcome();
    }
    EXPECT_EQ(outcomes["supply_and_borrow"],
              "{collateral: {0: 10000000000}, liabilities: {0: 8000000000}, supply: {}}");
    EXPECT_EQ(outcomes["pool_balance"], "2000000000");
    EXPECT_EQ(outcomes["user_balance"], "98000000000");
}

INSTANTIATE_TEST_SUITE_P(OnProtocol, Blend, ::testing::Values(27, 28, 29, 30));

}  // namespace
}  // namespace costprof::testing

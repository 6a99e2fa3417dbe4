// A simulation that fails must still yield a case that fails in the same way.

#include "soroban/simulate/simulation.hpp"
#include "soroban/xdr/test_key.hpp"
#include "steps/fixture.hpp"

namespace costprof::testing {
namespace {

using record::FailureKind;

class RealFailure : public StepsFixture {
protected:
    std::string proxy() {
        return contract("proxy", R"(
            (import "a" "0" (func $require_auth (param i64) (result i64)))
            (import "d" "_" (func $call (param i64 i64 i64) (result i64)))
            (import "d" "0" (func $try_call (param i64 i64 i64) (result i64)))
            (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
            (func (export "twice") (param $user i64) (param $to i64) (param $f i64) (param $args i64)
                (result i64)
                (drop (call $require_auth (local.get $user)))
                (drop (call $call (local.get $to) (local.get $f) (local.get $args)))
                (call $call (local.get $to) (local.get $f) (local.get $args)))
            (func (export "attempt") (param $to i64) (param $f i64) (param $args i64) (result i64)
                (drop (call $try_call (local.get $to) (local.get $f) (local.get $args)))
                (i64.const 2))
            (func (export "hoard") (param $user i64) (result i64) (local $key i64)
                (drop (call $require_auth (local.get $user)))
                (local.set $key (i64.const 4))
                (loop
                    (drop (call $put (local.get $key) (local.get $key) (i64.const 1)))
                    (local.set $key (i64.add (local.get $key) (i64.const 0x100000000)))
                    (br 0))
                unreachable))",
                        {{"twice", {"user:address", "to:address", "f:symbol", "args:vec"}},
                         {"attempt", {"to:address", "f:symbol", "args:vec"}},
                         {"hoard", {"user:address"}}});
    }

    /// Alice holds 5 of the asset and of the token, and a pool trades the two.
    void open_market() {
        load({"router", "token", "pool", proxy()});
        set_scenario(R"(step = [
            { asset = "USDC" },
            { call = "USDC.mint", args = { to = "alice", amount = 5 } },
            { call = "token.mint", args = { to = "alice", amount = 5 } },
            { call = "pool.open", args = { token_a = "USDC", token_b = "token" } },
            { call = "USDC.mint", args = { to = "bob", amount = 0 } },
        ])");
    }

    static std::string transfer_of(int amount) {
        return fmt::format(
            R"(--f transfer --args [{{"address":"{}"}},{{"address":"{}"}},{{"i128":"{}"}}])",
            soroban::TestKey("alice").address(), soroban::TestKey("bob").address(), amount);
    }

    static FailureKind kind_of(const Played& played) {
        return played.record.failure ? played.record.failure->kind : FailureKind::interrupted;
    }
};

TEST_F(RealFailure, APanicOrAnErrorAfterAuthorising) {
    load({"failures"});
    EXPECT_EQ(kind_of(play("authorised --user alice --amount 0 --parts 1")),
              FailureKind::unreachable);
    EXPECT_EQ(play("withdraw --user alice --amount 5").outcome(), "Error(Contract, #3)");
    flags.options.soroban.source = "alice";
    EXPECT_EQ(play("withdraw --user alice --amount 5").outcome(), "Error(Contract, #3)");
}

TEST_F(RealFailure, ASwapThatOverdrawsEitherKindOfToken) {
    open_market();
    const std::string swap =
        R"(swap_exact_tokens_for_tokens --trader alice --amount-in 6 --amount-out-min 0 )"
        R"(--pools ["pool"] --token-in )";
    EXPECT_EQ(play(swap + "token").outcome(), "Error(Contract, #3)");
    EXPECT_EQ(play(swap + "USDC").outcome(), "Error(Contract, #10)");
    EXPECT_EQ(play("USDC.transfer --from alice --to bob --amount 6").outcome(),
              "Error(Contract, #10)");
}

TEST_F(RealFailure, TheAssetContractOverdrawsOnEntriesThatWereReadBefore) {
    open_market();
    EXPECT_EQ(play("proxy.twice --user alice --to USDC " + transfer_of(2)).outcome(), "()");
    EXPECT_EQ(play("proxy.twice --user alice --to USDC " + transfer_of(3)).outcome(),
              "Error(Contract, #10)");
}

TEST_F(RealFailure, AFailureThatIsCaught) {
    open_market();
    for (const auto& [token, error] :
         {std::pair{"USDC", "Error(Contract, #10)"}, std::pair{"token", "Error(Contract, #3)"}}) {
        const Played played = play(fmt::format("proxy.attempt --to {} {}", token, transfer_of(6)));
        EXPECT_EQ(played.outcome(), "()");
        EXPECT_EQ(played.record.caught.at(0).error, error);
    }
}

TEST_F(RealFailure, ARunawayAfterAuthorising) {
    load({"failures"});
    flags.options.max_instructions = 3'000'000;
    const Played played = play("hash_forever --user alice");
    EXPECT_EQ(kind_of(played), FailureKind::cpu_limit);
    EXPECT_GT(played.calls_of("compute_hash_sha256"), 100);
}

TEST_F(RealFailure, ARunawayThatKeepsWritingNewKeys) {
    load({proxy()});
    for (const uint64_t ceiling : {2'000'000, 20'000'000}) {
        flags.options.max_instructions = ceiling;
        const Played played = play("hoard --user alice");
        EXPECT_EQ(played.outcome(), soroban::budget_error.text());
        const auto written = played.calls_of("put_contract_data");
        EXPECT_GT(written, 5) << ceiling;
        const auto& resources = played.record.facts.resources;
        const auto keys =
            std::ranges::find(resources, "footprint entries", &record::Resource::title);
        EXPECT_LT(keys->used, written + 10) << ceiling;
    }
}

TEST_F(RealFailure, BytesThatKeepDoublingStopAtTheMemoryLimit) {
    load({"failures"});
    flags.options.max_instructions = 4'000'000'000;
    const Played played = play("double_bytes");
    EXPECT_EQ(kind_of(played), FailureKind::memory_limit);
    // From 8 bytes, 22 doublings pass 41,943,040 in all.
    EXPECT_EQ(played.calls_of("bytes_append"), 22);
}

TEST_F(RealFailure, FindingTheCostGivesWhatTheCallNeeds) {
    load({"token"});
    flags.before = {"mint --to alice --amount 5"};
    finds_cost = true;
    const Played whole = play("transfer --from alice --to bob --amount 1");
    EXPECT_FALSE(whole.found_cost);
    flags.options.max_instructions = 100'000;
    const auto found = play("transfer --from alice --to bob --amount 1").found_cost;
    EXPECT_TRUE(found && found->finished && found->used == whole.record.totals);
}

TEST_F(RealFailure, FindingTheCostOfARunawayEnds) {
    load({"failures"});
    flags.options.max_memory = 2'000'000;
    finds_cost = true;
    const auto found =
        play("double_bytes").found_cost.value_or(record::FoundCost{.finished = true});
    EXPECT_FALSE(found.finished);
    EXPECT_EQ(found.limits.memory, 419'430'400);
}

}  // namespace
}  // namespace costprof::testing

// Running a profiled call again. Each chain here has been destroyed by then.

#include <fmt/ranges.h>

#include "soroban/host/run.hpp"
#include "soroban/simulate/simulation.hpp"
#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/test_key.hpp"
#include "steps/fixture.hpp"
#include "wasm/module.hpp"

namespace costprof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct HostCallLog : chain::Observer {
    void before_host_call(const chain::HostCall& call) override {
        lines.push_back(fmt::format("{} {}({})", call.record.contracts.at(call.contract).name,
                                    call.function, fmt::join(call.arguments, ", ")));
    }
    void after_host_call(const chain::HostCall& call, const chain::HostResult& result) override {
        lines.push_back(fmt::format("{} {} [{}]", call.function, result.failed ? "failed" : "gave",
                                    fmt::join(result.values, ", ")));
    }

    std::vector<std::string> lines;
};

class Prepared : public StepsFixture {
protected:
    /// `store` writes a persistent entry under the `u32` key; `load` reads the key 7.
    std::string keeper(const std::string& name, uint64_t key) {
        return contract(name,
                        fmt::format(R"(
            (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
            (import "l" "1" (func $get (param i64 i64) (result i64)))
            (func (export "store") (result i64)
              (call $put (i64.const {}) (i64.const 1) (i64.const 1)))
            (func (export "load") (result i64)
              (call $get (i64.const 30064771076) (i64.const 1))))",
                                    key << 32 | 4),
                        {});
    }

    std::vector<Played> play_transfers() {
        load({"token"});
        set_scenario(R"(step = [
            { call = "token.mint", args = { to = "alice", amount = 5 } },
            { call = "token.transfer", args = { from = "alice", to = "bob", amount = 5 }, profile = "first" },
            { call = "token.transfer", args = { from = "alice", to = "bob", amount = 5 }, profile = "second" },
        ])");
        return play_all();
    }
};

TEST_F(Prepared, ACallRunsAgainFromItsOwnStartingState) {
    const std::vector<Played> played = play_transfers();
    ASSERT_NE(played.at(0).outcome(), played.at(1).outcome());
    for (const Played& each : played) {
        const Played again{each.name, each.call->run({}, {})};
        EXPECT_EQ(again.outcome(), each.outcome());
        EXPECT_EQ(again.record.totals, each.record.totals);
        // A new simulation must find the same keys, signatures and test accounts.
        EXPECT_EQ(each.call->run({.limits = each.record.facts.limits}, {}).totals,
                  each.record.totals);
    }
}

TEST_F(Prepared, OtherLimitsApplyToThatRunOnly) {
    const Played first = std::move(play_transfers().front());
    const record::Cost half{first.record.totals.cpu / 2, first.record.facts.limits.memory};
    EXPECT_TRUE(chain::ran_out(first.call->run({.limits = half}, {})));
    EXPECT_FALSE(first.call->run({}, {}).failure);
    EXPECT_THAT(error_of([&] { (void)first.call->run({.limits = {{uint64_t{1} << 32, 1}}}, {}); }),
                HasSubstr("32 bits"));
}

TEST_F(Prepared, OtherCodeRunsWithTheFootprintThatItNeeds) {
    load({keeper("keeper", 1)});
    const Played played = play("store");
    const std::string other = keeper("other", 2);
    const chain::CodeOverrides code{
        {played.record.codes.at(0).hash, {.bytes = wasm::read_module_file(other), .file = other}}};

    const record::Record replaced = played.call->run({.code = code}, {});
    EXPECT_FALSE(replaced.failure);
    EXPECT_EQ(replaced.storage.at(0).key, "persistent 2");
    EXPECT_EQ(replaced.codes.at(0).file, other);
    EXPECT_EQ(played.call->run({}, {}).storage.at(0).key, "persistent 1");
}

TEST_F(Prepared, AnObserverSeesEachHostCallAndChangesNoCost) {
    load({keeper("keeper", 0)});
    HostCallLog log;
    for (const char* function : {"store", "load"}) {
        const Played played = play(function);
        EXPECT_EQ(played.call->run({.observer = &log}, {}).totals, played.record.totals);
    }
    EXPECT_THAT(
        log.lines,
        ElementsAre("keeper put_contract_data(4, 1, 1)", "put_contract_data gave [2]",
                    "keeper get_contract_data(30064771076, 1)", "get_contract_data failed []"));
}

TEST_F(Prepared, AnObserversExceptionEndsOnlyItsOwnRun) {
    struct Thrower : HostCallLog {
        void before_host_call(const chain::HostCall& call) override {
            // The token's call is nested in the router's.
            if (call.record.contracts.at(call.contract).name == "token") throw std::range_error("");
        }
    } thrower;
    flags.scenario = source_path("examples/swap.toml");
    const Played swap = std::move(play_all().back());
    EXPECT_THROW((void)swap.call->run({.observer = &thrower}, {}), std::range_error);
    EXPECT_EQ(swap.call->run({}, {}).totals, swap.record.totals);
}

TEST_F(Prepared, ASimulationsExceptionEndsOnlyItsOwnRun) {
    load({keeper("keeper", 1)});
    const Played played = play("store");
    soroban::LedgerState state = soroban::fresh_state();
    soroban::apply_options(state, {});
    state.source = [](const Bytes&, const chain::Session&) -> std::optional<soroban::LedgerEntry> {
        throw std::range_error("");
    };
    const soroban::SimulationRequest request{
        .source_account = soroban::account_id(soroban::TestKey("alice").address()),
        .host_function = soroban::call_function(played.record.contracts.at(0).address, "store", {}),
        .limits = played.record.facts.limits};
    soroban::Ledger touched{.info = state.ledger.info};
    EXPECT_THROW(soroban::simulate(request, touched, state), std::range_error);
    EXPECT_EQ(played.call->run({}, {}).totals, played.record.totals);
}

}  // namespace
}  // namespace costprof::testing

// State that lacks entries: snapshots, and a network before a footprint is known.

#include <fmt/core.h>

#include "replay_fixture.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/xdr/keys.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;

using PartialState = ReplayFixture;

TEST_F(PartialState, AnAccountThatASnapshotLacksIsNamedWithWhatWasAssumed) {
    const std::string account = "GARCEIRCEIRCEIRCEIRCEIRCEIRCEIRCEIRCEIRCEIRCEIRCEIRCFRVX";
    Words words{"--snapshot", network_sample("cli-snapshot.json"),
                "--id",       "CDLZFC3SYJYDZT7K67VZ75HPJVIEUVNIXF47ZG2FB2RMQQVU2HHGCYSC",
                "--",         "balance",
                "--id",       account};
    const Replayed assumed = run(words);
    EXPECT_THAT(assumed.err, AllOf(HasSubstr("the snapshot lacks"), HasSubstr(account),
                                   HasSubstr("a billion XLM")));
    EXPECT_THAT(assumed.out, HasSubstr("Made up for these figures: the account of GARC…FRVX"));

    words.insert(words.begin(), "--strict");
    const Replayed strict = run(words);
    EXPECT_THAT(strict.label, HasSubstr("AccountMissing"));
    EXPECT_THAT(strict.err, HasSubstr("the call finds none"));
}

TEST_F(PartialState, ANamedNetworkSuppliesTheCodeAndAccountsThatASnapshotLacks) {
    start_transfer();
    soroban::Ledger data_only = network->ledger;
    std::erase_if(data_only.entries, [](const auto& entry) {
        return soroban::key_kind(entry.first) != soroban::KeyKind::persistent_data;
    });
    folder.write("data.json", soroban::snapshot_json(data_only));
    const Words call{"--snapshot", "data.json", "--id", contract, "--fn", "total_supply"};
    EXPECT_THAT(run(call).err, HasSubstr("--network NAME to fetch it"));

    Words fetching = call;
    fetching.insert(fetching.end(), {"--rpc-url", network->url()});
    EXPECT_THAT(run(fetching).out, HasSubstr("Result: 500"));
    EXPECT_EQ(replay_envelope({"--snapshot", "data.json"}).totals, local_totals);

    data_only.info.network_id = {};
    folder.write("data.json", soroban::snapshot_json(data_only));
    EXPECT_THAT(run(fetching).err, HasSubstr("the snapshot is not of the network"));
}

TEST_F(PartialState, ANonceInASnapshotDoesNotSpendOurs) {
    start_transfer();
    network->submit(envelope);
    ASSERT_TRUE(std::ranges::any_of(
        network->ledger.entries, [](const auto& entry) { return soroban::is_nonce(entry.first); }));
    folder.write("after.json", soroban::snapshot_json(network->ledger));
    const Replayed again = run({"--snapshot", "after.json", "--id", contract, "--", "transfer",
                                "--from", "alice", "--to", "bob", "--amount", "1"});
    EXPECT_EQ(again.status, 0) << again.out << again.err;
}

TEST_F(PartialState, AnUnknownFootprintIsFetchedInBatches) {
    // Each function visits the persistent keys 250 to 1. A read of a missing one would end the
    // call.
    const auto visiting = [](std::string_view name, std::string_view call) {
        return fmt::format(R"((func (export "{}") (result i64) (local $key i64)
            (local.set $key (i64.const 0xfa00000004))
            (loop (drop {})
                (br_if 0 (i64.ne (local.tee $key (i64.sub (local.get $key) (i64.const 0x100000000))) (i64.const 4))))
            i64.const 2))",
                           name, call);
    };
    const Bytes module = as_contract(wat(fmt::format(
        R"((module (import "l" "_" (func $put (param i64 i64 i64) (result i64)))
                   (import "l" "1" (func $get (param i64 i64) (result i64))) {} {}))",
        visiting("fill", "(call $put (local.get $key) (local.get $key) (i64.const 1))"),
        visiting("read", "(call $get (local.get $key) (i64.const 1))"))));
    start({"--wasm", folder.write("slots.wasm", as_text(module)), "--before", "fill", "--fn",
           "read"});

    const Replayed live = run({"--id", contract, "--rpc-url", network->url(), "--fn", "read"});
    EXPECT_EQ(live.status, 0) << live.err;
    EXPECT_EQ(live.totals, local_totals);
    // The settings, the instance, the code, the first key, and two batches.
    EXPECT_EQ(network->count("getLedgerEntries"), 6);
}

}  // namespace
}  // namespace costprof::testing

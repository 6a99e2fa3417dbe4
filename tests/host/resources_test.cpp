#include <fmt/core.h>
#include <gmock/gmock.h>

#include "host/exact.hpp"
#include "host/sandbox.hpp"
#include "soroban/host/fees.hpp"
#include "soroban/spec/key_text.hpp"
#include "support/text.hpp"

namespace costprof::testing {
namespace {

using soroban::DeclaredResources;
using soroban::Verdict;

/// Writes one small entry and emits one event.
class Resources : public ::testing::Test {
protected:
    Resources() {
        sandbox.deploy("top", module);
        sandbox.writable = {Sandbox::data_key("top", R"({"symbol": "count"})")};
    }

    [[nodiscard]] soroban::Case call() const { return sandbox.call("top", "f"); }

    static const record::Resource& resource(const Recorded& run, std::string_view key) {
        const auto& resources = run.record.facts.resources;
        return resources.at(std::ranges::find(resources, key, &record::Resource::key) -
                            resources.begin());
    }

    static uint64_t fee(const Recorded& run, std::string_view title) {
        const auto& parts = run.record.facts.fee;
        return parts.at(std::ranges::find(parts, title, &record::FeePart::title) - parts.begin())
            .amount;
    }

    Bytes module = wat_contract(fmt::format(R"((func (export "f") (result i64)
        (drop (call $contract_event (call $vec_new) {1}))
        (call $put_contract_data {0} {1} (i64.const 1))))",
                                            symbol_value("count"), u32_value(1)));
    Sandbox sandbox;
};

uint64_t rounded_up(uint64_t amount, uint64_t unit) {
    return (amount + unit - 1) / unit;
}

TEST_F(Resources, AreMeasuredAgainstMainnetsLimits) {
    const Recorded run = profile_exactly(call());
    EXPECT_EQ(run.outcome.verdict, Verdict::success);
    EXPECT_EQ(resource(run, "cpu").limit, 400'000'000U);
    EXPECT_EQ(resource(run, "cpu").padded, run.outcome.totals.cpu + 50'000);
    EXPECT_EQ(resource(run, "footprint_entries").used, 3U);
    EXPECT_EQ(resource(run, "disk_read_entries").used, 0U);
    EXPECT_EQ(resource(run, "write_entries").used, 1U);
    EXPECT_EQ(resource(run, "write_bytes").used, run.outcome.changes.at(0).entry->xdr->size());
    EXPECT_EQ(resource(run, "events_bytes").used,
              run.outcome.events.at(0).size() + run.outcome.result->size());
    EXPECT_EQ(resource(run, "code_bytes").used, module.size());
}

TEST_F(Resources, HaveTheFeesOfThePublishedRates) {
    const Recorded run = profile(call());
    const uint64_t written = resource(run, "write_bytes").used;
    EXPECT_EQ(fee(run, "instructions"), rounded_up(run.outcome.totals.cpu * 7, 10'000));
    EXPECT_EQ(fee(run, "entries written"), 2'500U);
    EXPECT_EQ(fee(run, "bytes written"), rounded_up(written * 875, 1024));
    EXPECT_EQ(fee(run, "history"), rounded_up((call().transaction.size() + 300) * 4'059, 1024));
    // The least rate for the least lifetime, and the write of the lifetime's own 48-byte entry.
    EXPECT_EQ(fee(run, "rent"), rounded_up(written * 1'000 * 2'073'600, uint64_t{1024} * 1'215) +
                                    2'500 + rounded_up(uint64_t{48} * 875, 1024));
}

TEST_F(Resources, TooFewDeclaredBytesAreToldWithTheShortfall) {
    const auto needed = static_cast<uint32_t>(resource(profile(call()), "write_bytes").used);
    const auto declaring = [&](uint32_t bytes) {
        return profile(redeclared(call(), [&](DeclaredResources& it) { it.write_bytes = bytes; }));
    };
    EXPECT_EQ(declaring(needed).outcome.verdict, Verdict::success);
    const soroban::Outcome refused = declaring(needed - 3).outcome;
    EXPECT_EQ(refused.verdict, Verdict::resource_limit_exceeded);
    EXPECT_EQ(
        refused.rejection.value().message,
        fmt::format("bytes written: needs {}, but the transaction declares {}, which is 3 too few",
                    needed, needed - 3));
}

TEST_F(Resources, TheRefundableFeeMustCoverRentAndEvents) {
    const Recorded run = profile(call());
    const int64_t needed =
        static_cast<int64_t>(fee(run, "rent") + fee(run, "events")) +
        soroban::host::declared_fee(soroban::read_transaction(call().transaction),
                                    sandbox.state.config, soroban::default_protocol);
    const auto paying = [&](int64_t stroops) {
        return profile(
            redeclared(call(), [&](DeclaredResources& it) { it.resource_fee = stroops; }));
    };
    EXPECT_EQ(paying(needed).outcome.verdict, Verdict::success);
    EXPECT_EQ(paying(needed - 1).outcome.verdict, Verdict::insufficient_refundable_fee);
}

TEST_F(Resources, ArchivedCodeStopsTheCallUnlessItIsRestored) {
    const Bytes key = soroban::code_key(soroban::sha256(module));
    const Recorded live = profile(call());
    sandbox.state.ledger.entries.at(key).live_until = 1;
    const Recorded archived = profile_exactly(call());
    EXPECT_EQ(archived.outcome.verdict, Verdict::entry_archived);
    EXPECT_THAT(archived.record.failure.value().details,
                ::testing::ElementsAre("archived: " + soroban::describe_key(key)));

    sandbox.writable.push_back(key);
    const Recorded restored =
        profile_exactly(redeclared(call(), [](DeclaredResources& it) { it.archived = {1}; }));
    EXPECT_EQ(restored.outcome.verdict, Verdict::success);
    EXPECT_EQ(resource(restored, "disk_read_entries").used, 1U);
    const auto has_parsing = ::testing::Contains(::testing::EndsWith(";parsing"));
    EXPECT_THAT(live.paths(), ::testing::Not(has_parsing));
    EXPECT_THAT(restored.paths(), has_parsing);
}

}  // namespace
}  // namespace costprof::testing

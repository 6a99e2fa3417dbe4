// Calls that run here, and that the network would refuse.

#include "soroban/ledger/case.hpp"
#include "support/text.hpp"
#include "twin/contracts.hpp"

namespace costprof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

std::string first_line(const Profiled& run) {
    return run.finished.out.substr(0, run.finished.out.find('\n'));
}

/// "KIND: SOURCE".
Words refusals_of(const Profiled& run) {
    Words refusals;
    for (const auto& refusal : run.profile.refusals)
        refusals.push_back(refusal.kind + ": " + source_at(run, refusal.line.at));
    return refusals;
}

class Refusals : public TwinTest {
protected:
    /// Mainnet's settings with one limit changed.
    Words with_limit(int64_t soroban::NetworkConfig::* limit, int64_t amount) {
        soroban::NetworkConfig config;
        config.*limit = amount;
        return {"--network-config",
                folder.write("settings.json", soroban::network_config_json(config, 29))};
    }
};

TEST_F(Refusals, TooManyEventBytesLeadTheSummaryWithTheEmittingLine) {
    const Profiled run = call("bills", "shout --kilobytes 17");
    EXPECT_THAT(first_line(run), AllOf(HasSubstr("would be refused by the network"),
                                       HasSubstr("the limit is 16,384")));
    EXPECT_THAT(refusals_of(run), ElementsAre("events_bytes: Blob { data: loud }.publish(&env);"));
    EXPECT_THAT(run.finished.out,
                AllOf(HasSubstr("Blob { data: loud }"), Not(HasSubstr("succeeded"))));
    EXPECT_EQ(run.finished.status, 0);
    EXPECT_EQ(call("bills", "shout --kilobytes 17", {"--strict"}).finished.status, 1);

    const Profiled fits = call("bills", "shout --kilobytes 16", {"--strict"});
    EXPECT_THAT(fits.profile.refusals, IsEmpty());
    EXPECT_EQ(fits.finished.status, 0);
}

TEST_F(Refusals, EachLimitOnEntriesNamesTheLineThatTookMost) {
    const std::string keep = "env.storage().persistent().set(&key, &blob(&env, kilobytes));";
    EXPECT_THAT(refusals_of(call("bills", "keep --key 00 --kilobytes 66")),
                ElementsAre("entry_bytes: " + keep));
    EXPECT_THAT(refusals_of(call("bills", "keep --kilobytes 0 --key " + std::string(500, '0'))),
                ElementsAre("key_bytes: " + keep));
    const std::string fill = "env.storage().persistent().set(&Key::Slot(i), &i);";
    EXPECT_THAT(refusals_of(call("bills", "fill --count 201")),
                ElementsAre("write_entries: " + fill));
    EXPECT_THAT(refusals_of(call("bills", "fill --count 9",
                                 with_limit(&soroban::NetworkConfig::tx_max_size_bytes, 900))),
                ElementsAre("transaction_bytes: " + fill));
    EXPECT_THAT(
        refusals_of(call("bills", "sum_slots --count 399", {"--before", "fill --count 399"})),
        ElementsAre(AllOf(HasSubstr("footprint_entries"), HasSubstr("Key::Slot(i)"))));
}

TEST_F(Refusals, InstructionsCountWithTheirPadding) {
    const auto used = static_cast<int64_t>(call("bills", "hash --rounds 500").profile.totals.cpu);
    const auto under = [&](int64_t limit) {
        return refusals_of(call("bills", "hash --rounds 500",
                                with_limit(&soroban::NetworkConfig::tx_max_instructions, limit)));
    };
    const std::string line = "value = env.crypto().sha256(&value).into();";
    EXPECT_THAT(under(used - 1), ElementsAre("cpu: " + line));
    EXPECT_THAT(under(used), ElementsAre("padded_cpu: " + line));
    EXPECT_THAT(under(used + used / 25), IsEmpty());
}

TEST_F(Refusals, AKeyTwiceInTheFootprintIsInvalidHoweverTheCallEnds) {
    call("bills", "save --value 1", {"--save-case", "case"});
    const soroban::Case saved = soroban::load_case(folder / "case");
    for (const auto list :
         {&soroban::DeclaredResources::read_write, &soroban::DeclaredResources::read_only}) {
        soroban::Case twice = saved;
        soroban::DeclaredResources resources =
            soroban::read_transaction(saved.transaction).resources;
        const Bytes key = resources.read_write.at(0);
        (resources.*list).push_back(key);
        twice.transaction = soroban::rewrite_transaction(saved.transaction, {}, resources);
        soroban::save_case(twice, folder / "twice");
        EXPECT_THAT(first_line(profile({"replay", "twice"})),
                    AllOf(HasSubstr("would be refused"), HasSubstr("persistent Slot(0) twice")));
    }
}

TEST_F(Refusals, ACallThatOnlyTheDefaultCeilingStopsSaysWhatItNeeds) {
    const std::string hash = "hash --rounds 15000";
    const uint64_t needed =
        call("bills", hash, {"--max-instructions", "400000000"}).profile.totals.cpu;
    const Profiled run = call("bills", hash);
    EXPECT_THAT(first_line(run), AllOf(HasSubstr("stopped at the default ceiling"),
                                       HasSubstr("the network allows 400,000,000, and it needs " +
                                                 with_commas(needed))));
    EXPECT_THAT(run.finished.out, Not(HasSubstr("Runaway")));
    EXPECT_EQ(run.finished.status, 1);

    const Profiled endless = call("bills", "hash --rounds 99999");
    EXPECT_THAT(first_line(endless), HasSubstr("failed"));
    EXPECT_THAT(endless.finished.out,
                AllOf(HasSubstr("Runaway loop"), HasSubstr("under the network's limit")));
}

}  // namespace
}  // namespace costprof::testing

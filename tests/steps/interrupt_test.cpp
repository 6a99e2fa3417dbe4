// A stop request that comes while a call is being simulated.

#include "soroban/steps/open_chain.hpp"
#include "steps/fixture.hpp"

namespace costprof::testing {
namespace {

class StoppedSimulation : public StepsFixture {
protected:
    record::Record commit(std::vector<std::string> call) {
        flags.arguments = std::move(call);
        flags.options.soroban.save_case = folder / "case";
        const chain::Session session;
        const auto opened = soroban::open_chain(scenario::plan_from(flags), session);
        opened->deploy_modules();
        session.stop.request_stop();
        opened->prepare(opened->steps().back());
        return opened->commit();
    }
};

TEST_F(StoppedSimulation, AKeyThatItMissedIsNoFailureOfTheContract) {
    load({"token"});
    try {
        // On a slow machine the run is stopped before it reaches the key.
        const record::Record record = commit({"mint", "--to", "alice", "--amount", "5"});
        EXPECT_EQ(record.failure.value().kind, record::FailureKind::interrupted);
    } catch (const InputError& error) {
        EXPECT_STREQ(error.what(), "interrupted before the call could be profiled");
    }
    EXPECT_FALSE(exists(folder / "case"));
}

TEST_F(StoppedSimulation, ALongCallStillHasAPartialProfile) {
    load({"failures"});
    flags.options.max_instructions = 4'000'000'000;
    EXPECT_EQ(commit({"test_infinite"}).failure.value().kind, record::FailureKind::interrupted);
    EXPECT_FALSE(exists(folder / "case"));
}

}  // namespace
}  // namespace costprof::testing

// Calls on several threads at once must give the profiles that they give alone.

#include <gmock/gmock.h>

#include <future>
#include <latch>

#include "api/plans.hpp"
#include "profile/build.hpp"
#include "profile/saved.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

chain::ProfiledCall last_call(const scenario::Flags& flags) {
    const scenario::Plan plan = scenario::plan_from(flags);
    chain::ProfiledCall last;
    chain::run_steps(*api::open_chain(api::platform_of_plan(plan, flags), plan, {}), {},
                     [&](chain::ProfiledCall call) { last = std::move(call); });
    return last;
}

std::string saved_profile(const record::Record& record, symbols::SymbolStore& store) {
    return profile::to_json(profile::build(record, "call", store));
}

/// Holds each run at its first host call until all have got there, so that they surely overlap.
struct Rendezvous : chain::Observer {
    explicit Rendezvous(std::latch& all) : waiting(&all) {}

    void before_host_call(const chain::HostCall& /*call*/) override {
        if (waiting) std::exchange(waiting, nullptr)->arrive_and_wait();
    }
    void after_host_call(const chain::HostCall&, const chain::HostResult&) override {}

    std::latch* waiting;
};

template <typename Work>
auto on_two_threads(const Work& work) {
    auto other = std::async(std::launch::async, work, 1);
    auto first = work(0);
    return std::array{std::move(first), other.get()};
}

class Threads : public ::testing::TestWithParam<const char*> {
protected:
    /// Each call is long enough for the engine to look at its stop token.
    static scenario::Flags flags() {
        if (std::string_view(GetParam()) == "Soroban") {
            return {.scenario = source_path("examples/swap.toml")};
        }
        return {.modules = {.wasm = {example("canisters/workload")}},
                .arguments = {"mandelbrot", "(100)"}};
    }
};

TEST_P(Threads, OnePreparedCallRunsOnTwoAtOnce) {
    const chain::ProfiledCall alone = last_call(flags());
    symbols::SymbolStore store;
    std::latch both(2);
    const auto profiles = on_two_threads([&](int thread) {
        Rendezvous observer(both);
        chain::RunOptions options{.observer = &observer};
        // With limits given, a Soroban call is simulated again too.
        if (thread == 1) options.limits = alone.record.facts.limits;
        const record::Record record = alone.call->run(options, {});
        return std::pair(record.totals, profile::build(record, "call", store).stacks.size());
    });
    const size_t stacks = profile::build(alone.record, "call", store).stacks.size();
    EXPECT_THAT(profiles, ::testing::Each(std::pair(alone.record.totals, stacks)));
}

TEST_P(Threads, TwoChainsShareOneSymbolStore) {
    symbols::SymbolStore shared;
    const auto profiles =
        on_two_threads([&](int) { return saved_profile(last_call(flags()).record, shared); });
    symbols::SymbolStore own;
    EXPECT_THAT(profiles, ::testing::Each(saved_profile(last_call(flags()).record, own)));
}

TEST_P(Threads, StoppingOneRunLeavesTheOther) {
    const chain::ProfiledCall alone = last_call(flags());
    const StopToken task;
    const std::array<chain::Session, 2> sessions{{{task.child()}, {task.child()}}};
    struct Stopper : Rendezvous {
        using Rendezvous::Rendezvous;
        void before_host_call(const chain::HostCall& call) override {
            Rendezvous::before_host_call(call);
            stopped.request_stop();
        }
        StopToken stopped;
    };
    std::latch both(2);
    const auto records = on_two_threads([&](int thread) {
        Stopper observer(both);
        observer.stopped = sessions[0].stop;
        return alone.call->run({.observer = &observer}, sessions.at(thread));
    });
    EXPECT_EQ(records[0].failure.value().kind, record::FailureKind::interrupted);
    EXPECT_EQ(records[1].totals, alone.record.totals);
    EXPECT_FALSE(records[1].failure);
}

INSTANTIATE_TEST_SUITE_P(On, Threads, ::testing::Values("Soroban", "Canisters"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace costprof::testing

// The step loop, on a chain that only notes what it is asked.

#include <gmock/gmock.h>

#include "chain/chain.hpp"
#include "testing/errors.hpp"

namespace costprof::chain {
namespace {

using ::testing::ElementsAre;

class NotingChain final : public Chain {
public:
    void add(const std::string& function, bool profiled, std::string origin = "") {
        scenario::Call call{.function = function};
        if (profiled) call.profile = function;
        m_steps.push_back({call, std::move(origin)});
    }

    std::string describe(const std::string& /*function*/) override { return ""; }
    [[nodiscard]] const std::vector<scenario::Step>& steps() const override { return m_steps; }
    void deploy_modules() override { log.emplace_back("deploy"); }
    void apply(const scenario::Step& step) override { note("apply ", step); }
    std::shared_ptr<const PreparedCall> prepare(const scenario::Step& step) override {
        note("prepare ", step);
        return nullptr;
    }
    record::Record commit() override {
        log.emplace_back("commit");
        return {};
    }

    void run(const Session& session = {}) {
        run_steps(*this, session,
                  [&](const ProfiledCall& call) { log.push_back("got " + call.name); });
    }

    std::vector<std::string> log;

private:
    void note(const char* verb, const scenario::Step& step) {
        const std::string& function = std::get<scenario::Call>(step.action).function;
        if (function == "bad") throw InputError("give {}", Setting::wasm_dir);
        log.push_back(verb + function);
    }

    std::vector<scenario::Step> m_steps;
};

TEST(Steps, EachProfiledCallIsHandedOverBeforeTheNextStep) {
    NotingChain chain;
    chain.add("a", true);
    chain.add("b", false);
    chain.run();
    EXPECT_THAT(chain.log, ElementsAre("deploy", "prepare a", "commit", "got a", "apply b"));
}

TEST(Steps, AnErrorStartsWithWhereItsStepWasWritten) {
    for (const bool profiled : {false, true}) {
        NotingChain chain;
        chain.add("bad", profiled, "swap.toml:3");
        EXPECT_EQ(testing::error_of([&] { chain.run(); }), "swap.toml:3: give --wasm-dir");
    }
}

TEST(Steps, AStopEndsTheLoopOnceThereIsAProfile) {
    NotingChain chain;
    chain.add("a", false);
    chain.add("b", true);
    chain.add("c", true);
    const Session session;
    session.stop.request_stop();
    chain.run(session);
    EXPECT_THAT(chain.log, ElementsAre("deploy", "apply a", "prepare b", "commit", "got b"));
}

TEST(Steps, AStepThatFailsAfterAStopIsNotBlamed) {
    NotingChain chain;
    chain.add("bad", false, "swap.toml:3");
    const Session session;
    session.stop.request_stop();
    EXPECT_EQ(testing::error_of([&] { chain.run(session); }),
              "swap.toml:3: interrupted before any profile");
}

TEST(Stop, AChildStopsAloneOrWithItsParent) {
    const StopToken parent;
    const StopToken first = parent.child();
    const StopToken second = parent.child();
    first.request_stop();
    EXPECT_TRUE(first.stop_requested());
    EXPECT_FALSE(parent.stop_requested() || second.stop_requested());
    parent.request_stop();
    EXPECT_TRUE(second.stop_requested());
}

TEST(Stop, ComesByItselfAfterADelay) {
    EXPECT_TRUE(StopToken::after({}).stop_requested());
    EXPECT_FALSE(StopToken::after(std::chrono::hours(1)).stop_requested());
}

}  // namespace
}  // namespace costprof::chain

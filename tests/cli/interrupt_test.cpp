#include <fmt/core.h>

#include <csignal>

#include "cli/fixture.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Interrupt : public CommandTest {
protected:
    /// Presses Ctrl-C once the command has written its first profile.
    Finished run_and_interrupt(Words words) {
        Command command = profiler_command(std::move(words), folder.path());
        pid_t profiler = 0;
        std::string printed;
        command.started = [&](pid_t started) { profiler = started; };
        command.watch = [&](std::string_view text) {
            if (printed.append(text).find("Wrote") != std::string::npos && profiler != 0)
                kill(std::exchange(profiler, 0), SIGINT);
            return true;
        };
        Finished finished = run_command(command);
        finished.out = printed;
        return finished;
    }
};

TEST_F(Interrupt, AScenarioOfManyCallsSaysSoAndFails) {
    folder.write("many.toml",
                 "[[step]]\ncall = 'token.mint'\nargs = { to = 'user{i}', amount = 1 }\n"
                 "repeat = 20_000\nprofile = 'mint{i}'\n");
    // The signal comes at another point of a step each time.
    for (int round = 0; round < 5; ++round) {
        const Finished finished = run_and_interrupt(
            token + Words{"--scenario", "many.toml", "--save-snapshot", "state.json"});
        EXPECT_EQ(finished.status, 1);
        EXPECT_THAT(finished.err, AllOf(HasSubstr("interrupted"),
                                        HasSubstr("of 20,000 calls were not profiled")));
        EXPECT_THAT(finished.out, AllOf(Not(HasSubstr("[ERROR")), Not(HasSubstr("Runaway"))));
        EXPECT_FALSE(has_file("state.json"));
    }
}

TEST_F(Interrupt, ASearchForTheCostDrawsNoConclusion) {
    const Finished finished = run_and_interrupt({"-w", example("failures"), "-f", "test_infinite",
                                                 "--max-instructions", "2M", "--find-cost"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err, HasSubstr("interrupted"));
    EXPECT_THAT(finished.out, Not(HasSubstr("Under higher limits")));
}

TEST_F(Interrupt, ASignalThatEndsTheProcessLeavesNoTemporaryFolder) {
    folder.write("Cargo.toml", "");
    std::filesystem::create_directory(folder / "tmp");
    for (const auto& [name, signal] : {std::pair("INT", SIGINT), {"TERM", SIGTERM}}) {
        const auto cargo = folder.write(
            "bin/cargo", fmt::format("#!/bin/sh\nls \"$TMPDIR\" >\"$TMPDIR.list\"\n"
                                     "kill -{} $PPID\nwhile kill -0 $PPID; do sleep 0.1; done\n",
                                     name));
        permissions(cargo, std::filesystem::perms::owner_all);
        Command command = profiler_command({"test"}, folder.path());
        command.environment["PATH"] =
            (folder / "bin").string() + ":" + environment_variable("PATH");
        command.environment["CARGO"] = std::nullopt;
        command.environment["TMPDIR"] = folder / "tmp";
        // A test that runs as a background job would pass on an ignored SIGINT.
        const auto inherited = std::signal(signal, SIG_DFL);
        EXPECT_EQ(run_command(command).status, 128 + signal);
        std::signal(signal, inherited);
        EXPECT_THAT(text_of("tmp.list"), HasSubstr("costprof-"));
        EXPECT_TRUE(is_empty(folder / "tmp"));
    }
}

}  // namespace
}  // namespace costprof::testing

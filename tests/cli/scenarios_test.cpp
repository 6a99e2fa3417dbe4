// What a scenario can say beyond its steps, and its baseline.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

class Scenarios : public ::testing::Test {
protected:
    /// The steps follow the deployment of a token, which is in another file.
    Finished run(const std::string& steps, std::vector<std::string> flags = {}) {
        folder.write("parts/token.toml",
                     "[[step]]\ndeploy = 'token'\nwasm = '" + example("token").string() + "'\n");
        folder.write("main.toml", "include = 'parts/token.toml'\n" + steps);
        flags.insert(flags.end(), {"--scenario", "main.toml", "--ledger-time", "1000"});
        return run_profiler(flags, folder.path());
    }

    static std::string mint(const std::string& amount) {
        return "[[step]]\ncall = 'token.mint'\nargs = { to = 'alice', amount = '" + amount +
               "' }\n";
    }
    static std::string balance(const std::string& more) {
        return "[[step]]\ncall = 'token.balance'\nargs = { id = 'alice' }\n" + more + "\n";
    }

    TempDir folder;
};

TEST_F(Scenarios, ArgumentsAreWorkedOutFromTheTimeAndFromResults) {
    const Finished finished =
        run(mint("now + 2 * (3 - 1)") + balance("result = 'held'\nexpect = 1004") +
            mint("held / 4") + balance("profile = 'last'\nexpect = '1_255'"));
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(run(mint("1 / 0") + balance("profile = 'b'")).err,
                ::testing::HasSubstr("divides by zero"));
    EXPECT_THAT(run(balance("result = 'held'") + mint("held.part") + balance("profile = 'b'")).err,
                ::testing::HasSubstr("0 has no part 'part'"));
}

TEST_F(Scenarios, AMissedExpectationFailsTheRun) {
    const Finished profiled = run(balance("profile = 'b'\nexpect = 5"));
    EXPECT_EQ(profiled.status, 1);
    EXPECT_THAT(profiled.err, ::testing::HasSubstr("it expects 5, but token.balance returned 0"));
    EXPECT_EQ(run(balance("expect = 5") + balance("profile = 'b'")).status, 2);
}

TEST_F(Scenarios, AnExpectedFailurePasses) {
    const auto status = [&](const std::string& label) {
        return run("[[step]]\ndeploy = 'f'\nwasm = '" + example("failures").string() +
                   "'\n[[step]]\ncall = 'f.overflow'\nargs = { a = 1, b = 1, c = 3 }\nprofile = "
                   "'p'\nexpect = '" +
                   label + "'\n")
            .status;
    };
    EXPECT_EQ(status("[PANIC: Overflow]"), 0);
    EXPECT_EQ(status("Overflow"), 0);
    EXPECT_EQ(status("Over"), 1);
}

TEST_F(Scenarios, AFileCannotIncludeItself) {
    EXPECT_THAT(run("[[step]]\ninclude = 'parts/../main.toml'\n").err,
                ::testing::HasSubstr("would include itself"));
}

TEST_F(Scenarios, TheFinalStateOpensAsASnapshot) {
    ASSERT_EQ(run(mint("77"), {"--save-snapshot", "state.json"}).status, 0);
    const Finished later = run_profiler(
        {"--snapshot", "state.json", "--wasm", example("token"), "--", "balance", "--id", "alice"},
        folder.path());
    EXPECT_THAT(later.out, ::testing::HasSubstr("Result: 77"));
}

TEST_F(Scenarios, ABaselineGatesThemAndCanBeCompared) {
    const std::string last = balance("profile = 'held'");
    ASSERT_EQ(run(mint("5") + last, {"--save-baseline", "old.txt"}).status, 0);
    EXPECT_EQ(run(mint("5") + last, {"--baseline", "old.txt", "--fail-above", "0"}).status, 0);
    EXPECT_EQ(run(mint("6") + last, {"--baseline", "old.txt", "--fail-above", "2%", "-o",
                                     "change.md", "--save-baseline", "new.txt"})
                  .status,
              1);
    EXPECT_THAT(read_text_file(folder / "change.md", "comment"),
                ::testing::HasSubstr("The result changed from 5 to 6."));

    EXPECT_EQ(
        run_profiler({"compare", "old.txt", "new.txt", "-o", "change.json", "-o", "change.html"},
                     folder.path())
            .status,
        0);
    EXPECT_EQ(nlohmann::json::parse(read_text_file(folder / "change.json", "changes"))
                  .at("calls")
                  .at(0)
                  .at("new")
                  .at("outcome"),
              "6");
    EXPECT_THAT(read_text_file(folder / "change.html", "changes"),
                ::testing::HasSubstr("gives 6, not 5"));
}

}  // namespace
}  // namespace costprof::testing

#include "cli/fixture.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::HasSubstr;
using Usage = CommandTest;

TEST_F(Usage, HelpShowsTheDefaultsThatAContractSees) {
    const Finished help = run({"--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, AllOf(HasSubstr("100,000,000"), HasSubstr("32 zero bytes"),
                                HasSubstr("1767225600"), HasSubstr("replay")));
    EXPECT_THAT(run({"compare", "--help"}).out, HasSubstr("compare BASE NEW"));
    EXPECT_THAT(run({"--version"}).out, HasSubstr("soroban-cost-profiler 0."));
}

TEST_F(Usage, HelpAfterTheDashesListsTheContractsFunctions) {
    const Finished all = run(token + Words{"--", "--help"});
    EXPECT_EQ(all.status, 0) << all.err;
    EXPECT_THAT(all.out, AllOf(HasSubstr("mint"), HasSubstr("total_supply")));
    EXPECT_THAT(run(token + Words{"--", "transfer", "--help"}).out,
                AllOf(HasSubstr("amount"), HasSubstr("The sender must authorise it")));
    EXPECT_FALSE(has_file("profile.svg"));
}

TEST_F(Usage, MistakesInFlagsNameTheFix) {
    expect_refusal({}, {"--wasm FILE"});
    expect_refusal({"--wams", "a.wasm"}, {"did you mean '--wasm'?"});
    expect_refusal({"token.wasm"}, {"put --wasm before"});
    expect_refusal({"inspct", "a"}, {"did you mean 'inspect'?"});
    expect_refusal(token + Words{"--fn", "mint", "--to", "bob"}, {"'--to'", "after --"});
    expect_refusal(token + Words{"--fn", "a", "--fn", "b"}, {"--fn is given 2 times"});
    expect_refusal(token, {"--fn NAME"});
    expect_refusal({"--fn", "mint"}, {"no contract to call"});
    expect_refusal(sorting + Words{"--metric", "memroy"}, {"did you mean 'memory'?"});
    expect_refusal(sorting + Words{"--caller", "bob"}, {"--caller is for canisters"});
    expect_refusal({"compare", "a.json"}, {"compare needs NEW"});
    expect_refusal({"replay"}, {"--tx"});
    for (const char* number : {"-1", "1,5", "1e6", "0x10", "18446744073709551616"}) {
        expect_refusal(sorting + Words{"--max-instructions", number}, {"whole number"});
    }
}

TEST_F(Usage, ALimitMayHaveAUnit) {
    const Words limits{"--max-instructions", "20M", "--max-memory", "8MiB", "-o", "p.json"};
    ASSERT_EQ(run(sorting + limits + of_fifty).status, 0);
    EXPECT_EQ(json_of("p.json").at("limits"),
              (nlohmann::json{{"cpu", 20'000'000}, {"memory", 8'388'608}}));
}

TEST_F(Usage, BashCompletesSubcommandsFlagsAndChoices) {
    folder.write("completions", run({"generate", "bash"}).out);
    const auto complete = [&](const Words& typed) {
        const char* script = R"(source ./completions; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _costprof "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}")";
        return run_command({.words = Words{"bash", "-c", script, "bash", "profiler"} + typed,
                            .directory = folder.path()})
            .out;
    };
    EXPECT_EQ(complete({"rep"}), "replay report\n");
    EXPECT_EQ(complete({"--wasm-"}), "--wasm-dir\n");
    EXPECT_EQ(complete({"compare", "--format", "m"}), "markdown\n");
}

}  // namespace
}  // namespace costprof::testing

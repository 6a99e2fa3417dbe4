// A run checks its files first, and leaves each of them whole.

#include "cli/fixture.hpp"

namespace costprof::testing {
namespace {

class Files : public CommandTest {
protected:
    void SetUp() override {
        ASSERT_EQ(run(sorting + Words{"--save-case", "case", "-o", "p.json"} + of_fifty).status, 0);
    }

    void expect_unchanged(const Words& words, const std::string& said) {
        const auto before = contents();
        expect_refusal(words, {said});
        EXPECT_EQ(contents(), before);
    }
};

TEST_F(Files, AnInputIsNeverAnOutput) {
    std::filesystem::create_symlink("p.json", folder / "link.json");
    std::filesystem::create_hard_link(folder / "p.json", folder / "hard.json");
    folder.write("runs/a.json", text_of("p.json"));
    folder.write("own.wasm", as_text(read_file(example("compute"), "module")));
    folder.write("count.json", "5");
    folder.write("part.toml", "[[step]]\nasset = 'USDC'\n");
    folder.write("main.toml", "include = 'part.toml'\n");
    const Words state{"--snapshot", "case/snapshot.json"};
    for (const Words& words : {
             Words{"report", "p.json", "-o", "./p.json"},
             Words{"report", "p.json", "-o", "link.json"},
             Words{"report", "p.json", "-o", "hard.json"},
             Words{"compare", "runs/a.json", "p.json", "-o", "p.json"},
             Words{"compare", "runs", "runs", "-o", "runs/a.json"},
             Words{"replay", "case", "-o", "case/snapshot.json"},
             Words{"replay", "case", "--save-case", "case/"},
             Words{"-w", "own.wasm", "-f", "sort", "--format", "svg", "-o", "own.wasm"} + of_fifty,
             Words{"test", "--network-config", "case/network-config.json", "-o",
                   "case/network-config.json"},
             sorting + state + Words{"-o", "case/snapshot.json"} + of_fifty,
             sorting + state + Words{"--save-case", "case"} + of_fifty,
             sorting + Words{"--scenario", "main.toml", "--save-baseline", "part.toml"} + of_fifty,
             sorting + Words{"-o", "count.json", "--", "--count-file-path", "count.json"},
         }) {
        expect_unchanged(words, "would overwrite");
    }
    expect_unchanged(sorting + Words{"-o", "x.json", "--save-snapshot", "./x.json"} + of_fifty,
                     "would both write");
}

TEST_F(Files, ASnapshotAndABaselineMayBeBroughtUpToDate) {
    const Words saving{"--save-snapshot", "state.json", "--save-baseline", "costs.txt"};
    ASSERT_EQ(run(sorting + saving + of_fifty).status, 0);
    const std::string before = text_of("costs.txt");
    const Words reading{"--snapshot", "state.json", "--baseline", "costs.txt"};
    EXPECT_EQ(run(sorting + saving + reading + Words{"--", "--count", "9"}).status, 0);
    EXPECT_NE(text_of("costs.txt"), before);
}

TEST_F(Files, ACaseThatCannotBeWrittenChangesNothing) {
    const auto before = contents();
    for (const char* name : {"case", "new/case"}) {
        const Finished refused =
            run_under("-f 4", sorting + Words{"--save-case", name, "--", "--count", "9"});
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, ::testing::HasSubstr("cannot write"));
        EXPECT_EQ(contents(), before);
    }
}

TEST_F(Files, AWrongPathIsFoundBeforeAnythingRuns) {
    // If this set-up call ran, the error would be its own.
    const Words failing{"-w", example("failures"), "--before", "always", "-f", "always"};
    expect_unchanged(failing + Words{"--source-root", "none"}, "--source-root none");
    expect_unchanged(failing + Words{"--symbols", "none"}, "--symbols none");
    expect_unchanged(failing + Words{"--save-case", "p.json/case"}, "name another folder");
    expect_unchanged({"test", "--save-case", "p.json"}, "name another folder");
    expect_unchanged({"compare", "p.json", "p.json", "-o", "a.md", "-o", "none/b.md"}, "none/b.md");
    folder.write("late.toml",
                 "[[step]]\ncall = 'explore'\nargs = '(1)'\nprofile = 'first'\n"
                 "[[step]]\ndeploy = 'second'\nwasm = 'none.wasm'\n");
    expect_unchanged({"-w", example("canisters/workload"), "--scenario", "late.toml"},
                     "step 2: cannot read the module 'none.wasm'");
}

}  // namespace
}  // namespace costprof::testing

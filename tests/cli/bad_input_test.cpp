#include "cli/fixture.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using BadInput = CommandTest;

TEST_F(BadInput, AFileThatIsNoModule) {
    const Bytes whole = read_file(example("token"), "module");
    folder.write("empty.wasm", "");
    folder.write("cut.wasm", as_text(whole).substr(0, 700));
    folder.write("text.wasm", "[package]\nname = \"token\"\n");
    expect_refusal({"-w", "none.wasm", "-f", "f"}, {"none.wasm", "check the path"});
    expect_refusal({"-w", "empty.wasm", "-f", "f"}, {"empty.wasm", "is empty"});
    expect_refusal({"-w", "cut.wasm", "-f", "f"}, {"cut.wasm", "again"});
    expect_refusal({"-w", "text.wasm", "-f", "f"}, {"text.wasm", "not a Wasm module"});
    EXPECT_FALSE(has_file("profile.svg"));
}

TEST_F(BadInput, AFeatureThatSorobanForbids) {
    folder.write("real.wasm", as_text(as_contract(wat(R"((module
        (import "x" "3" (func (result i64)))
        (func (export "f") (result i64) (i64.trunc_f64_s (f64.const 1)))))"))));
    expect_refusal({"-w", "real.wasm", "-f", "f"}, {"float"});
}

TEST_F(BadInput, AWrongFunctionOrArgument) {
    const char* signature = "mint(to: Address, amount: i128)";
    expect_refusal(token + Words{"--fn", "trasnfer"}, {"did you mean 'transfer'?"});
    expect_refusal(token + Words{"--", "mint", "--to", "bob"}, {"amount", signature});
    expect_refusal(token + Words{"--", "mint", "--to", "bob", "--amount", "lots"},
                   {"lots", signature});
}

TEST_F(BadInput, AnOutputThatCannotBeWritten) {
    expect_refusal(sorting + Words{"-o", "none/p.svg"} + of_fifty, {"create the folder"});
    expect_refusal(sorting + Words{"-o", "p.png"} + of_fifty, {".svg", "--format"});
}

TEST_F(BadInput, LeavesAnExistingOutputWhole) {
    folder.write("profile.svg", "the last good one");
    expect_refusal(token + Words{"--fn", "none"}, {"none"});
    Command out_of_space = profiler_command(sorting + of_fifty, folder.path());
    out_of_space.words = Words{"sh", "-c", "ulimit -f 4; exec \"$@\"", "sh"} + out_of_space.words;
    const Finished refused = run_command(out_of_space);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ::testing::HasSubstr("cannot write 'profile.svg'"));
    EXPECT_EQ(text_of("profile.svg"), "the last good one");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(BadInput, AScenarioStepThatFailsIsNamed) {
    folder.write("s.toml",
                 "[[step]]\nasset = 'USDC'\n\n[[step]]\ncall = 'USDC.mnt'\nprofile = 'p'");
    expect_refusal({"--scenario", "s.toml"}, {"s.toml:5: step 2", "did you mean 'mint'?"});
}

}  // namespace
}  // namespace costprof::testing

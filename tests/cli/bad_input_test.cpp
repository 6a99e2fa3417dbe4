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
    const Finished refused = run_under("-f 4", sorting + of_fifty);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ::testing::HasSubstr("cannot write 'profile.svg'"));
    EXPECT_EQ(text_of("profile.svg"), "the last good one");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST_F(BadInput, AModuleOverTheLimitIsNotRead) {
    std::filesystem::resize_file(folder.write("huge.wasm", ""), size_t{600} << 20);
    const Finished refused = run({"-w", "huge.wasm", "-f", "f"});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, ::testing::HasSubstr("over the limit of 512 MiB"));
    EXPECT_LT(refused.peak_memory_bytes, size_t{400} << 20);
}

TEST_F(BadInput, RunningOutOfMemoryIsAnError) {
    const std::string cap = "-d 150000";
    if (run_under(cap, {"--version"}).status != 0) GTEST_SKIP() << "a sanitizer needs more";
    std::string numbers = R"({"auth": [0)";
    for (int count = 0; count < 8'000'000; ++count) numbers += ",0";
    folder.write("state.json", numbers + "]}");
    const Words in_the_host{"-w", example("failures"),  "-f", "double_bytes", "--max-memory",
                            "4G", "--max-instructions", "4G"};
    const Words in_a_parser = sorting + Words{"--snapshot", "state.json"} + of_fifty;
    for (const Words& words : {in_the_host, in_a_parser}) {
        const Finished refused = run_under(cap, words);
        EXPECT_EQ(refused.status, 2) << refused.err;
        EXPECT_THAT(refused.err, ::testing::StartsWith("error: out of memory"));
    }
}

TEST_F(BadInput, ACandidFileWithNoService) {
    for (const char* text : {"", "\n", "// generated\n", "type Id = nat;\n"}) {
        folder.write("api.did", text);
        expect_refusal({"-w", example("canisters/workload"), "--did", "api.did", "-f", "explore"},
                       {"api.did", "declares no service"});
    }
}

TEST_F(BadInput, ACandidFileIsReadAsPeopleSaveIt) {
    const std::string service = "service : { explore : (nat32) -> (nat64) query }\r\n";
    std::string wide = "\xff\xfe";
    for (const char letter : service) wide += {letter, '\0'};
    folder.write("part.did", service);
    const Words importing{"import service \"part.did\";\nservice : {}"};
    for (const std::string& text : Words{"\xef\xbb\xbf" + service, wide} + importing) {
        folder.write("api.did", text);
        const Finished finished = run({"-w", example("canisters/workload"), "--did", "api.did",
                                       "-f", "explore", "--", "--help"});
        EXPECT_THAT(finished.out, ::testing::HasSubstr("(nat32) -> (nat64)")) << finished.err;
    }
}

TEST_F(BadInput, TwoModulesOfOneNameInTwoFolders) {
    for (const char* copy : {"old/token.wasm", "my new/compute.wasm"})
        folder.write(copy, as_text(read_file(example("compute"), "module")));
    for (const char* copy : {"my new/token.wasm", "copy/token.wasm"})
        folder.write(copy, as_text(read_file(example("token"), "module")));
    const auto warnings = [&](const std::string& other, const Words& more = {}) {
        const Finished finished =
            run(Words{"--wasm-dir", other, "--wasm-dir", "my new", "-f", "compute.sort"} + more +
                of_fifty);
        EXPECT_EQ(finished.status, 0);
        return finished.err;
    };
    EXPECT_THAT(warnings("old"),
                ::testing::AllOf(::testing::HasSubstr("since old/token.wasm is also called"),
                                 ::testing::HasSubstr("--extra-wasm 'my new/token.wasm'")));
    EXPECT_EQ(warnings("old", {"--extra-wasm", "my new/token.wasm"}), "");
    EXPECT_EQ(warnings("copy"), "");
}

TEST_F(BadInput, ASuggestedCommandQuotesItsPaths) {
    folder.write("my tx.xdr", "");
    std::filesystem::create_directory(folder / "old runs");
    expect_refusal({"replay", "my tx.xdr"}, {"replay --tx 'my tx.xdr'"});
    expect_refusal({"compare", "old runs", "old runs"}, {"--output 'old runs/{name}.json'"});
}

TEST_F(BadInput, AScenarioStepThatFailsIsNamed) {
    folder.write("s.toml",
                 "[[step]]\nasset = 'USDC'\n\n[[step]]\ncall = 'USDC.mnt'\nprofile = 'p'");
    expect_refusal({"--scenario", "s.toml"}, {"s.toml:5: step 2", "did you mean 'mint'?"});
}

}  // namespace
}  // namespace costprof::testing

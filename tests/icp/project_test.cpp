// `--project`, on an icp.yaml and on a dfx.json.

#include <gmock/gmock.h>

#include "icp/harness.hpp"
#include "support/files.hpp"
#include "testing/command.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class ProjectFiles : public ::testing::Test {
protected:
    void copy_example(std::string_view name, const std::string& to) {
        folder.write(to, as_text(read_file(example_canister(name), "module")));
    }

    /// `arg` rejects with the argument of its install.
    void write_echo(const std::string& to) {
        folder.write(to,
                     as_text(wat(canister_text(
                         {"msg_arg_data_size:a", "msg_arg_data_copy aaa:", "msg_reject aa:"}, R"(
            (global $size (mut i32) (i32.const 0))
            (func (export "canister_init")
              (global.set $size (call $msg_arg_data_size))
              (call $msg_arg_data_copy (i32.const 0) (i32.const 0) (global.get $size)))
            (func (export "canister_query arg") (call $msg_reject (i32.const 0) (global.get $size))))"))));
    }

    /// All that it prints.
    std::string run(std::vector<std::string> words) {
        words.insert(words.begin(), {"--project", "app", "-o", "/dev/null"});
        Command command = profiler_command(std::move(words), folder.path());
        command.environment.insert(environment.begin(), environment.end());
        const Finished finished = run_command(command);
        return finished.out + finished.err;
    }

    std::string status_of(const std::string& name) {
        return run({"--", "management.canister_status", "(record { canister_id = " + name + " })"});
    }

    TempDir folder;
    decltype(Command::environment) environment{{"ICP_ENVIRONMENT", std::nullopt},
                                               {"DFX_NETWORK", std::nullopt}};
};

TEST_F(ProjectFiles, AnIcpYamlGivesIdsArgumentsSettingsAndVariables) {
    folder.write("app/icp.yaml",
                 "\xef\xbb\xbf"
                 R"yaml(canisters:
  - services/**/canister.yaml
  - name: relay
    recipe: { type: "@dfinity/motoko@v5.0.0" }
    settings:
      wasm_memory_limit: 1.5 GiB
      environment_variables: { MODE: 007, KEY: { path: key.txt } }
  - name: unbuilt
    recipe: { type: "@dfinity/motoko@v5.0.0" }
  - name: site
    recipe: { type: "@dfinity/static-site@v0.3.1" }
environments:
  - name: staging
    canisters: [counter]
    init_args: { counter: "(opt 5)" }
)yaml");
    folder.write("app/key.txt", "secret\r\n");
    folder.write("app/services/deep/er/canister.yaml",
                 "name: counter\r\ninit_args: (opt 3)\r\nbuild:\r\n  steps:\r\n"
                 "    - {type: pre-built, path: ../counter.wasm}\r\n");
    folder.write("app/.icp/cache/mappings/local.ids.json",
                 R"({"counter": "ryjl3-tyaaa-aaaaa-aaaba-cai"})");
    copy_example("counter", "app/services/deep/counter.wasm");
    copy_example("relay", "app/.icp/cache/artifacts/relay");

    EXPECT_THAT(run({"--", "relay.forward", "(principal \"ryjl3-tyaaa-aaaaa-aaaba-cai\", 1)"}),
                AllOf(HasSubstr("Ok = 4 :"), HasSubstr("not loaded: unbuilt; run `icp build`")));
    EXPECT_THAT(status_of("relay"),
                AllOf(HasSubstr("wasm_memory_limit = 1_610_612_736"), HasSubstr(R"(value = "007")"),
                      HasSubstr(R"(value = "secret")"), HasSubstr("PUBLIC_CANISTER_ID:site"),
                      HasSubstr(R"(value = "ryjl3-tyaaa-aaaaa-aaaba-cai")")));
    environment["ICP_ENVIRONMENT"] = "staging";
    EXPECT_THAT(run({"--", "counter.add", "4"}),
                AllOf(HasSubstr("(9 : nat64)"), Not(HasSubstr("unbuilt"))));
}

TEST_F(ProjectFiles, InitArgumentsComeInEachFormat) {
    write_echo("app/.icp/cache/artifacts/echo");
    folder.write("app/args.bin", "raw bytes");
    folder.write("app/args.hex", "0x66726f6d20686578\n");
    for (const auto& [given, shown] : std::vector<std::pair<std::string, std::string>>{
             {"{path: args.bin, format: bin}", "raw bytes"},
             {"{path: args.hex, format: hex}", "from hex"},
             {"{value: 696e6c696e65, format: hex}", "inline"},
             {R"yaml({value: '("candid")'})yaml", "candid"},
             {"{value: xyz, format: hex}", "canisters[0].init_args takes bytes in hex"},
             {"{value: '()', format: json}", "takes candid, hex or bin"}}) {
        folder.write("app/icp.yaml", "canisters:\n  - name: echo\n    init_args: " + given);
        EXPECT_THAT(run({"--", "arg"}), HasSubstr(shown));
    }
}

TEST_F(ProjectFiles, ADfxJsonDoesToo) {
    folder.write("app/dfx.json", R"json({"canisters": {
        "relay": {"type": "custom", "wasm": "out/relay.wasm", "build": "false",
                  "initialization_values": {"wasm_memory_limit": "2 GiB", "log_visibility": "public"}},
        "work": {"type": "rust", "package": "workload", "candid": "work.did",
                 "specified_id": "rrkah-fqaaa-aaaaa-aaaaq-cai"},
        "echo": {"main": "echo.mo", "init_arg": "(\"from the file\")"},
        "ledger": {"type": "custom", "remote": {"id": {"local": "ryjl3-tyaaa-aaaaa-aaaba-cai"}}},
        "site": {"type": "assets"}}})json");
    folder.write("app/.dfx/local/canister_ids.json",
                 R"({"relay": {"local": "rwlgt-iiaaa-aaaaa-aaaaa-cai"}})");
    folder.write("app/work.did", "service : { sort : (nat32) -> () }");
    copy_example("relay", "app/out/relay.wasm");
    copy_example("workload", "app/.dfx/local/canisters/work/work.wasm");
    write_echo("app/.dfx/local/canisters/echo/echo.wasm");

    EXPECT_THAT(run({"--", "work.sort", "--help"}), HasSubstr("sort : (nat32) -> ()"));
    EXPECT_THAT(run({"--", "arg"}), HasSubstr("from the file"));
    EXPECT_THAT(run({"--init", R"(echo=("from the flag"))", "--", "arg"}),
                HasSubstr("from the flag"));
    EXPECT_THAT(status_of("relay"), AllOf(HasSubstr("wasm_memory_limit = 2_147_483_648"),
                                          HasSubstr("log_visibility = variant { public }"),
                                          HasSubstr("rrkah-fqaaa"), HasSubstr("rwlgt-iiaaa"),
                                          HasSubstr("ryjl3-tyaaa"), Not(HasSubstr("warning"))));
}

TEST_F(ProjectFiles, ABadFileGetsAnErrorThatNamesTheCause) {
    folder.write("app/README", "");
    EXPECT_THAT(run({"--", "any"}), HasSubstr("app has no icp.yaml and no dfx.json"));
    std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 30; ++level)
        bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
    for (const auto& [text, error] : std::vector<std::pair<std::string, std::string>>{
             {"", "lists no canister"},
             {"canisters:\n  - name: a\n - b", "icp.yaml:3: it is not valid YAML"},
             {"canisters: {name: a}", "canisters takes a list"},
             {"canisters: [{recipe: {}}]", "canisters[0].name is missing"},
             {"canisters: [gone]", "leads to no canister.yaml"},
             {"canisters: [{name: a, settings: {wasm_memory_limit: lots}}]",
              "takes a number of bytes"},
             {"canisters: [{name: a}]", "no canister of app is built; run `icp build`"},
             {"canisters: &self [*self]", "nests over 100 deep"},
             {std::string(100'000, '['), "not valid YAML"},
             {bomb, "over 16 MiB"}}) {
        folder.write("app/icp.yaml", text);
        EXPECT_THAT(run({"--", "any"}), HasSubstr(error));
    }
}

}  // namespace
}  // namespace costprof::testing

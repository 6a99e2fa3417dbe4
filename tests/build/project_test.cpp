// Runs `build` on small projects, and checks that profiling then finds their symbols.

#include <gmock/gmock.h>

#include "build/tools.hpp"
#include "support/files.hpp"
#include "symbols/matching/carried.hpp"

namespace costprof::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* tiny_built = "target/profiler/tiny.wasm";
constexpr const char* tiny_released = "target/wasm32v1-none/release/tiny.wasm";

void expect_success(const Finished& finished) {
    EXPECT_EQ(finished.status, 0) << finished.err;
}

void expect_refusal(const Finished& finished, const std::string& text) {
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(text));
}

bool carries_lines(const std::filesystem::path& file) {
    return symbols::carried_symbols(wasm::read_module_file(file)).debug != nullptr;
}

TEST(Project, LeavesTheManifestAndTheReleaseBuildAlone) {
    TinyProject project("soroban-sdk");
    expect_success(project.cargo({"build", "--release", "--target=wasm32v1-none"}));
    const Bytes manifest = read_file(project.folder / "Cargo.toml", "manifest");
    const auto released = load_module(project.folder / tiny_released);

    const Finished finished = project.profiler({"build", "--optimize=false"});
    expect_success(finished);
    EXPECT_THAT(finished.out, HasSubstr("target/profiler/tiny.wasm: contract,"));
    EXPECT_TRUE(carries_lines(project.folder / tiny_built));
    EXPECT_EQ(to_bytes(load_module(project.folder / tiny_built)->code), to_bytes(released->code));
    EXPECT_EQ(read_file(project.folder / "Cargo.toml", "manifest"), manifest);
    EXPECT_EQ(read_file(project.folder / tiny_released, "module"), *released->bytes);
}

TEST(Project, ACanisterMayBeABinTargetAndDfxsProjectIsBuiltWithItsIds) {
    TinyProject project("ic0");
    std::filesystem::remove(project.folder / "src/lib.rs");
    project.folder.write("Cargo.toml",
                         "[package]\nname = 'tiny'\nversion = '0.1.0'\nedition = '2021'\n"
                         "[dependencies]\nic0 = { path = 'sdk' }\n[workspace]\n");
    project.folder.write("src/bin/tool.rs", "fn main() {}");
    project.folder.write("src/bin/my-canister.rs", R"(
        #[link(wasm_import_module = "ic0")]
        extern "C" { fn msg_reject(text: *const u8, size: usize); }
        #[export_name = "canister_query peer"]
        fn peer() {
            let id = env!("CANISTER_ID_THE_LEDGER");
            unsafe { msg_reject(id.as_ptr(), id.len()) }
        }
        fn main() {})");
    project.folder.write("dfx.json", R"({"canisters": {
        "app": {"type": "rust", "package": "tiny", "crate": "my-canister"},
        "the-ledger": {"type": "pull", "id": "ryjl3-tyaaa-aaaaa-aaaba-cai"}}})");
    const Finished finished = project.profiler({"--project", ".", "--", "app.peer"});
    EXPECT_THAT(finished.out, HasSubstr("ryjl3-tyaaa-aaaaa-aaaba-cai")) << finished.err;
    EXPECT_THAT(finished.out, HasSubstr("my-canister.rs:7"));
    EXPECT_THAT(finished.err, HasSubstr("the program tool is left out"));
    EXPECT_TRUE(exists(project.folder / "target/profiler/my-canister.twin"));
}

TEST(Project, TellsTheSdkThatItsSpecWillBeShaken) {
    TinyProject project("soroban-sdk");
    project.folder.write("sdk/src/lib.rs", R"(#![no_std]
        const _: () = assert!(matches!(env!("STELLAR_CLI_VERSION").as_bytes(), [b'3', b'0', b'.', ..]));)");
    expect_success(project.profiler({"build", "--optimize=false"}));
}

TEST(Project, LendsItsSymbolsToTheReleaseBuildUntilTheSourceChanges) {
    TinyProject project("soroban-sdk");
    expect_success(project.profiler({"build", "--optimize=false"}));
    expect_success(project.cargo({"build", "--release", "--target=wasm32v1-none"}));
    EXPECT_THAT(project.profiler({"inspect", tiny_released}).out,
                HasSubstr("Source lines: yes, from the DWARF of target/profiler/tiny.wasm"));

    project.write_source(5);
    expect_success(project.cargo({"build", "--release", "--target=wasm32v1-none"}));
    const std::string verdict = project.profiler({"inspect", tiny_released}).out;
    EXPECT_THAT(verdict, HasSubstr("Source lines: no"));
    EXPECT_THAT(verdict, HasSubstr("target/profiler/tiny.wasm: its code differs"));
}

TEST(Project, BuildsACanisterWithoutBinaryenAndCopiesItsInterface) {
    TinyProject project("ic0");
    project.folder.write("tiny.did", "service : {}");
    project.environment["WASM_OPT"] = project.folder / "absent";
    expect_success(project.profiler({"build", "--out-dir", "out/new"}));
    expect_success(project.cargo({"build", "--release", "--target=wasm32-unknown-unknown"}));

    EXPECT_TRUE(carries_lines(project.folder / "out/new/tiny.wasm"));
    const auto released =
        load_module(project.folder / "target/wasm32-unknown-unknown/release/tiny.wasm");
    EXPECT_EQ(to_bytes(load_module(project.folder / "out/new/tiny.wasm")->code),
              to_bytes(released->code));
    EXPECT_EQ(read_text_file(project.folder / "out/new/tiny.did", "interface"), "service : {}");
}

TEST(Project, KeepsTheProjectsOwnFlagsWhereverTheyAreSet) {
    const std::vector<std::pair<std::string, std::string>> ways{
        {"RUSTFLAGS", "--cfg extra"},
        {"CARGO_ENCODED_RUSTFLAGS",
         "--cfg\x1f"
         "extra"},
        {"CARGO_BUILD_RUSTFLAGS", "--cfg extra"},
        {"CARGO_TARGET_WASM32V1_NONE_RUSTFLAGS", "--cfg extra"},
        {"", "build.rustflags = ['--cfg', 'extra']"},
        {"", "target.wasm32v1-none.rustflags = '--cfg extra'"},
        {"", "target.'cfg(target_family = \"wasm\")'.rustflags = ['--cfg', 'extra']"},
        {"", "build.rustflags = '--cfg extra'\ntarget.'cfg(windows)'.rustflags = ['--cfg', 'no']"}};
    for (const auto& [variable, text] : ways) {
        SCOPED_TRACE(variable + text);
        TinyProject project("soroban-sdk");
        if (variable.empty()) {
            project.folder.write(".cargo/config.toml", text);
        } else {
            project.environment[variable] = text;
        }
        expect_success(project.profiler({"build", "--optimize=false"}));
        EXPECT_NE(load_module(project.folder / tiny_built)->find_export("extra"), nullptr);
        EXPECT_TRUE(carries_lines(project.folder / tiny_built));
    }
}

TEST(Project, TakesPackagesAndFeaturesByName) {
    TinyProject project("soroban-sdk");
    expect_success(
        project.profiler({"build", "--optimize=false", "--package=tiny", "--features=extra"}));
    EXPECT_NE(load_module(project.folder / tiny_built)->find_export("extra"), nullptr);
    expect_refusal(project.profiler({"build", "--package=tinny"}), "did you mean 'tiny'?");
    expect_refusal(project.profiler({"build", "--features=other"}), "has the feature 'other'");
}

TEST(Project, AProfilingProfileMadeByHandWorksOnBothTargets) {
    TinyProject project("soroban-sdk");
    for (const std::string target : {"wasm32v1-none", "wasm32-unknown-unknown"}) {
        expect_success(project.cargo({"build", "--profile=profiling", "--target", target}));
        EXPECT_THAT(project.profiler({"inspect", "target/" + target + "/profiling/tiny.wasm"}).out,
                    HasSubstr("Source lines: yes, from its own DWARF."));
    }
}

TEST(Project, WhatIsMissingComesWithTheCommandThatInstallsIt) {
    TinyProject project("soroban-sdk");
    const auto script = [&](const std::string& name, const std::string& body) {
        const auto file = project.folder.write(name, "#!/bin/sh\n" + body);
        std::filesystem::permissions(file, std::filesystem::perms::owner_all);
        return file.string();
    };

    project.environment["WASM_OPT"] = script("wasm-opt", "echo wasm-opt version 121");
    const Finished newer = project.profiler({"build"});
    expect_refusal(newer, "is version 121");
    expect_refusal(newer, "npm install --global binaryen@116.0.0");
    EXPECT_THAT(newer.err, Not(HasSubstr("Compiling")));

    project.environment["RUSTC"] = script("no-target", R"(
        case $1 in --print=target-libdir) echo /absent ;; *) exec rustc "$@" ;; esac)");
    expect_refusal(project.profiler({"build"}), "rustup target add wasm32v1-none");

    project.environment["RUSTC"] = script("old", R"(
        case $1 in --version) echo rustc 1.81.0 ;; --print=target-libdir) echo /absent ;;
        *) exec rustc "$@" ;; esac)");
    expect_refusal(project.profiler({"build"}), "rustup target add wasm32-unknown-unknown");

    project.environment["TMPDIR"] = project.folder / "absent";
    expect_refusal(project.profiler({"build"}), "set TMPDIR to a writable folder");
    project.environment.erase("TMPDIR");

    project.environment["PATH"] = project.folder.path();
    expect_refusal(project.profiler({"build"}), "`cargo` was not found. Install Rust");
}

TEST(Project, AMissingLinkerComesWithTheCommandThatInstallsIt) {
    TinyProject project("soroban-sdk");
    project.folder.write("build.rs", "not Rust");
    EXPECT_THAT(project.profiler({"build", "--optimize=false"}).err, Not(HasSubstr("apt install")));

    project.folder.write("build.rs", "fn main() {}");
    expect_success(run_command(
        {.words = {"sh", "-c",
                   R"sh(mkdir bin && ln -s "$(command -v cargo)" "$(command -v rustc)" bin)sh"},
         .directory = project.folder.path()}));
    project.environment["PATH"] = project.folder / "bin";
    expect_refusal(project.profiler({"build", "--optimize=false"}), "apt install build-essential");
}

TEST(Project, BadProjectsAreRefusedAndLeaveTheLastModuleWhole) {
    TinyProject project("soroban-sdk");
    expect_success(project.profiler({"build", "--optimize=false"}));
    project.folder.write("src/lib.rs", "not Rust");
    expect_refusal(project.profiler({"build", "--optimize=false"}), "could not build tiny");
    EXPECT_TRUE(carries_lines(project.folder / tiny_built));

    const TempDir empty;
    expect_refusal(project.profiler({"build", empty.path()}), "is not a Cargo project");
    expect_refusal(project.profiler({"build", "Cargo.toml"}), "is not a folder");
    expect_refusal(TinyProject("other-sdk").profiler({"build"}), "has no contract or canister");
}

}  // namespace
}  // namespace costprof::testing

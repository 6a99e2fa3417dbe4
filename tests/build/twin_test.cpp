// What `build` adds to Cargo's work: twins, metadata, and the order of imports.

#include <gmock/gmock.h>

#include "build/tools.hpp"
#include "profile/saved.hpp"
#include "soroban/spec/spec.hpp"
#include "support/files.hpp"

namespace costprof::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

void build_with(TinyProject& project, std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"build", "--optimize=false"});
    const Finished finished = project.profiler(flags);
    ASSERT_EQ(finished.status, 0) << finished.err;
}

TEST(Twins, AreBuiltUnlessTurnedOffAndNeverOutliveTheirModule) {
    TinyProject project("soroban-sdk");
    build_with(project, {});
    EXPECT_NE(load_module(project.folder / "target/profiler/tiny.twin")
                  ->find_export("__costprof_write_panic"),
              nullptr);
    build_with(project, {"--twin=false"});
    EXPECT_FALSE(exists(project.folder / "target/profiler/tiny.twin"));
}

TEST(Twins, KeepTheProfilesChecksAsTheyAre) {
    TinyProject project("soroban-sdk");
    project.folder.write(
        "sdk/src/lib.rs",
        "#![no_std]\n#[cfg(debug_assertions)]\ncompile_error!(\"debug assertions\");");
    build_with(project, {});
    EXPECT_THAT(as_text(read_file(project.folder / "target/profiler/tiny.twin", "twin")),
                HasSubstr("attempt to multiply with overflow"));
}

TEST(Twins, GiveACanistersTrapItsVariables) {
    TinyProject project("ic0");
    project.folder.write("src/lib.rs", R"(
        #[link(wasm_import_module = "ic0")]
        extern "C" { fn trap(text: *const u8, size: usize); }
        fn pick(names: &Vec<String>, index: usize) -> usize {
            names[index].len()
        }
        #[export_name = "canister_update go"]
        extern "C" fn go() {
            std::panic::set_hook(Box::new(|info| {
                let (text, at) = (info.payload().downcast_ref::<String>().unwrap(), info.location().unwrap());
                let text = format!("Panicked at '{text}', {at}");
                unsafe { trap(text.as_ptr(), text.len()) }
            }));
            let names = vec![String::from("ada"), String::from("bo")];
            std::hint::black_box(pick(&names, std::hint::black_box(5)));
        })");
    build_with(project, {});
    const Finished trapped =
        project.profiler({"--wasm", "target/profiler/tiny.wasm", "--fn", "go", "-o", "p.json"});
    ASSERT_EQ(trapped.status, 1) << trapped.err;
    const profile::Failure failure = profile::load(project.folder / "p.json").failure.value();
    const auto& variables = failure.backtrace.at(failure.culprit.value()).variables;
    EXPECT_THAT(variables, Contains(record::Variable{"names", "&Vec<String>", R"(["ada", "bo"])"}));
    EXPECT_THAT(variables, Contains(record::Variable{"index", "usize", "5"}));

    const Finished set_up =
        project.profiler({"--wasm", "target/profiler/tiny.wasm", "--before", "go", "--fn", "go"});
    EXPECT_EQ(set_up.status, 2);
    EXPECT_THAT(set_up.err, HasSubstr("[PANIC: OutOfBounds]"));
    EXPECT_THAT(set_up.err, HasSubstr("names[index].len()"));
}

TEST(Build, TakesAManifestAndMetadata) {
    TinyProject project("soroban-sdk");
    project.folder.write("elsewhere/note", "");
    build_with(project, {"elsewhere", "--twin=false", "--manifest-path", "Cargo.toml", "--meta",
                         "home=a=b"});
    const Bytes module = read_file(project.folder / "target/profiler/tiny.wasm", "module");
    EXPECT_EQ(to_hex(soroban::joined_sections(module, "contractmetav0")),
              "00000000"
              "00000004686f6d65"
              "00000003613d6200");
    EXPECT_THAT(project.profiler({"build", "--meta", "home"}).err, HasSubstr("KEY=VALUE"));
    EXPECT_THAT(project.profiler({"build", "--manifest-path", "absent.toml"}).err,
                HasSubstr("is not a file"));
}

/// A package whose code needs the file that it imports.
void add_importer(TinyProject& project, const std::string& name, const std::string& file,
                  const std::string& more_manifest = "") {
    project.folder.write(name + "/Cargo.toml", fmt::format(R"(
        package = {{ name = "{}", version = "0.1.0", edition = "2021" }}
        lib.crate-type = ["cdylib"]
        dependencies.soroban-sdk.path = "../sdk"
        {})",
                                                           name, more_manifest));
    project.folder.write(name + "/src/lib.rs", fmt::format(R"(#![no_std]
        #[panic_handler]
        fn trap(_: &core::panic::PanicInfo) -> ! {{ core::arch::wasm32::unreachable() }}
        macro_rules! contractimport {{ (file = $file:literal) => {{
            #[no_mangle]
            pub static IMPORTED: usize = include_bytes!(concat!("../", $file)).len();
        }} }}
        contractimport!(file = "{}");
        #[cfg(test)]
        mod test {{ contractimport!(file = "../target/wasm32v1-none/release/a_caller.wasm"); }})",
                                                           file));
}

TEST(Build, BuildsWhatAContractImportsFirst) {
    TinyProject project("soroban-sdk");
    const std::string manifest = read_text_file(project.folder / "Cargo.toml", "manifest");
    project.folder.write(
        "Cargo.toml",
        manifest +
            "members = ['a_caller', 'b_middle']\ndefault-members = ['a_caller', 'b_middle', '.']");
    add_importer(project, "a_caller", "../target/wasm32v1-none/release/b_middle.optimized.wasm");
    add_importer(project, "b_middle", "../target/wasm32v1-none/release/tiny.wasm");
    for (const std::vector<std::string>& flags :
         {std::vector<std::string>{"--twin=false"}, {"--package", "a_caller"}}) {
        std::filesystem::remove_all(project.folder / "target");
        build_with(project, flags);
        EXPECT_TRUE(exists(project.folder / "target/profiler/a_caller.wasm"));
        EXPECT_NE(load_module(project.folder / "target/wasm32v1-none/release/tiny.wasm")
                      ->find_export("scaled"),
                  nullptr);
    }
}

TEST(Build, ReplacesAnImportedFileOnlyIfItWroteIt) {
    TinyProject project("soroban-sdk");
    project.folder.write("Cargo.toml",
                         read_text_file(project.folder / "Cargo.toml", "manifest") +
                             "members = ['caller']\ndefault-members = ['caller', '.']");
    add_importer(project, "caller", "../target/wasm32v1-none/release/tiny.wasm");
    const auto file = project.folder / "target/wasm32v1-none/release/tiny.wasm";
    build_with(project, {"--twin=false"});
    const Bytes first = read_file(file, "module");
    project.write_source(5);
    build_with(project, {"--twin=false"});
    EXPECT_NE(read_file(file, "module"), first);

    ASSERT_EQ(project
                  .cargo({"build", "--release", "--target=wasm32v1-none", "--package=tiny",
                          "--features=extra"})
                  .status,
              0);
    const Bytes own = read_file(file, "module");
    EXPECT_THAT(project.profiler({"build", "--optimize=false", "--twin=false"}).err,
                HasSubstr("tiny.wasm has other functions than this build of tiny"));
    EXPECT_EQ(read_file(file, "module"), own);
}

TEST(Build, BuildsAnImportFromAProjectBesideIt) {
    TinyProject project("soroban-sdk");
    add_importer(project, "apart", "../target/wasm32v1-none/release/tiny.wasm", "[workspace]");
    build_with(project, {"apart", "--twin=false"});
    EXPECT_TRUE(exists(project.folder / "apart/target/profiler/tiny.wasm"));

    add_importer(project, "apart", "../vendor/absent.wasm", "[workspace]");
    EXPECT_THAT(project.profiler({"build", "apart", "--optimize=false"}).err,
                HasSubstr("vendor/absent.wasm, which does not exist"));
}

}  // namespace
}  // namespace costprof::testing

#include "build/tools.hpp"

#include <cstdlib>

#include "support/text.hpp"
#include "testing/command.hpp"

namespace costprof::testing {

std::string wasm_opt() {
    const Finished installed = run_command({.words = {source_path("scripts/install-binaryen")}});
    if (installed.status != 0) throw std::runtime_error("no Binaryen: " + installed.err);
    std::string program(trim(installed.out));
    setenv("WASM_OPT", program.c_str(), 1);
    return program;
}

std::shared_ptr<const wasm::Module> load_module(const std::filesystem::path& file) {
    return wasm::decode(wasm::read_module_file(file));
}

TinyProject::TinyProject(const std::string& sdk) {
    folder.write("Cargo.toml", fmt::format(R"(
        [package]
        name = "tiny"
        version = "0.1.0"
        edition = "2021"
        [lib]
        crate-type = ["cdylib"]
        [features]
        extra = []
        [dependencies]
        {} = {{ path = "sdk" }}
        [profile.release]
        opt-level = "z"
        overflow-checks = true
        strip = "symbols"
        panic = "abort"
        codegen-units = 1
        lto = true
        [profile.profiling]
        inherits = "release"
        debug = true
        strip = false
        [workspace]
    )",
                                           sdk));
    folder.write("sdk/Cargo.toml", fmt::format("[package]\nname = '{}'\nversion = '0.1.0'\n", sdk));
    folder.write("sdk/src/lib.rs", "#![no_std]\n");
    write_source(3);
}

void TinyProject::write_source(int scale) {
    folder.write("src/lib.rs", fmt::format(R"(#![no_std]
        #[panic_handler]
        fn trap(_: &core::panic::PanicInfo) -> ! {{ core::arch::wasm32::unreachable() }}
        #[no_mangle]
        pub extern "C" fn scaled(value: u32) -> u32 {{ value * {} }}
        #[cfg(any(feature = "extra", extra))]
        #[no_mangle]
        pub extern "C" fn extra() {{}}
    )",
                                           scale));
}

Finished TinyProject::profiler(const std::vector<std::string>& arguments) {
    Command command = profiler_command(arguments, folder.path());
    for (const auto& [name, value] : environment) command.environment[name] = value;
    return run_command(command);
}

Finished TinyProject::cargo(const std::vector<std::string>& arguments) {
    Command command{.words = arguments, .directory = folder.path(), .environment = environment};
    command.words.insert(command.words.begin(), "cargo");
    return run_command(command);
}

}  // namespace costprof::testing

#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "support/process.hpp"
#include "testing/paths.hpp"
#include "wasm/module.hpp"

namespace costprof::testing {

/// The path of Binaryen 116's wasm-opt, installed on first use. Also sets `WASM_OPT` to it.
std::string wasm_opt();

std::shared_ptr<const wasm::Module> load_module(const std::filesystem::path& file);

/// A Cargo project of one package, `tiny`, that builds in a second: its SDK is an empty crate.
class TinyProject {
public:
    /// `sdk` is "soroban-sdk" or "ic0".
    explicit TinyProject(const std::string& sdk);

    /// `scale` is a constant in its code.
    void write_source(int scale);
    /// Both run in the project, with `environment`.
    Finished profiler(const std::vector<std::string>& arguments);
    Finished cargo(const std::vector<std::string>& arguments);

    TempDir folder;
    decltype(Command::environment) environment{{"CARGO_TARGET_DIR", std::nullopt}};
};

}  // namespace costprof::testing

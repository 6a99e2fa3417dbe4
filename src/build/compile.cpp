#include "build/compile.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "support/error.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::build {
namespace {

std::vector<std::string> cargo_words(const Request& request, const Project& project,
                                     const Package& package, const std::string& target) {
    std::vector<std::string> words{"cargo", "build", "--lib"};
    // Build only the cdylib: a second crate type would turn off link-time optimisation.
    if (package.product == Product::contract)
        words = {"cargo", "rustc", "--lib", "--crate-type=cdylib"};
    words.insert(words.end(), {"--manifest-path", package.manifest, "--target", target, "--profile",
                               request.profile, "--target-dir",
                               project.target_directory / symbols::build_folder / "cargo",
                               "--message-format=json-render-diagnostics"});
    if (request.locked) words.emplace_back("--locked");
    if (request.all_features) words.emplace_back("--all-features");
    if (request.no_default_features) words.emplace_back("--no-default-features");
    if (!package.features.empty()) words.push_back("--features=" + join(package.features, ","));
    return words;
}

/// A dependency can be a contract too, but Cargo reports the package's own module last.
std::filesystem::path last_module_reported(const std::string& messages) {
    std::filesystem::path module;
    std::istringstream lines(messages);
    for (std::string line; std::getline(lines, line);) {
        const auto message = nlohmann::json::parse(line, nullptr, false);
        if (!message.contains("filenames")) continue;
        for (const std::string file : message["filenames"]) {
            if (file.ends_with(".wasm")) module = file;
        }
    }
    return module;
}

}  // namespace

std::filesystem::path compile(const Request& request, const Project& project,
                              const Package& package, const Toolchain& toolchain) {
    const Finished finished =
        run_rust_tool({.words = cargo_words(request, project, package, toolchain.target),
                       .directory = project.directory,
                       .environment = toolchain.environment,
                       .shares_error = true});
    if (finished.status != 0) {
        throw InputError("Cargo could not build {}; its errors are above", package.name);
    }
    std::filesystem::path module = last_module_reported(finished.out);
    if (module.empty()) {
        throw InputError("Cargo made no module of {}; give it `crate-type = [\"cdylib\"]`",
                         package.name);
    }
    return module;
}

}  // namespace costprof::build

#include "build/compile.hpp"

#include <nlohmann/json.hpp>
#include <sstream>

#include "build/imports.hpp"
#include "build/scratch.hpp"
#include "embedded/panic_text_rs.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/matching/symbol_map.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

/// Builds only the one target: a second crate type would turn off link-time optimisation.
std::vector<std::string> one_target_command(const Package& package) {
    if (!package.bins.empty()) return {"cargo", "rustc", "--bin", package.bins.front()};
    return {"cargo", "rustc", "--lib", "--crate-type=cdylib"};
}

std::vector<std::string> with_cargo_options(std::vector<std::string> words, const Request& request,
                                            const Package& package, const std::string& target,
                                            const fs::path& target_directory) {
    words.insert(words.end(), {"--manifest-path", package.manifest, "--target", target, "--profile",
                               request.profile, "--target-dir", target_directory,
                               "--message-format=json-render-diagnostics"});
    if (request.locked) words.emplace_back("--locked");
    if (request.all_features) words.emplace_back("--all-features");
    if (request.no_default_features) words.emplace_back("--no-default-features");
    if (!package.features.empty()) words.push_back("--features=" + join(package.features, ","));
    return words;
}

/// A dependency can be a contract too, but Cargo reports the package's own module last.
Compiled last_module_reported(const std::string& messages) {
    Compiled module;
    std::istringstream lines(messages);
    for (std::string line; std::getline(lines, line);) {
        const auto message = nlohmann::json::parse(line, nullptr, false);
        if (!message.contains("filenames")) continue;
        for (const std::string file : message["filenames"]) {
            if (!file.ends_with(".wasm")) continue;
            const auto profile = message.value("profile", nlohmann::json::object());
            module = {file, profile.value("opt_level", ""), profile.value("overflow_checks", true)};
        }
    }
    return module;
}

/// Nothing if Cargo fails.
std::optional<Compiled> run_cargo(Command command, const Package& package) {
    command.shares_error = true;
    const Finished finished = run_rust_tool(command);
    if (finished.status != 0) return std::nullopt;
    Compiled module = last_module_reported(finished.out);
    if (module.file.empty()) {
        throw InputError("Cargo made no module of {}; give it `crate-type = [\"cdylib\"]`",
                         package.name);
    }
    return module;
}

/// The object file of bridge/twin/panic_text.rs, from the project's own compiler. Its name changes
/// with its content, which makes Cargo link again.
fs::path panic_text_object(const Project& project, const std::string& target,
                           const fs::path& folder) {
    const Scratch scratch;
    const fs::path source = scratch.path() / "panic_text.rs";
    write_file(source, embedded::panic_text_rs);
    ask_rustc(project, {source, "--edition=2021", "--crate-type=lib", "--emit=obj", "-Copt-level=1",
                        "-Cpanic=abort", "--cap-lints=allow",
                        "--remap-path-prefix=" + scratch.path().string() + "=", "--target", target,
                        "--out-dir", scratch.path()});
    const Bytes object = read_file(scratch.path() / "panic_text.o", "object file");
    const fs::path file = folder / fmt::format("panic_text-{:x}.o", symbols::fingerprint(object));
    std::error_code ignored;
    fs::create_directories(folder, ignored);
    write_file(file, as_text(object));
    return file;
}

/// Unoptimised code needs far more stack.
constexpr std::string_view twin_stack_flag = "-Clink-arg=-zstack-size=16777216";

/// Cargo puts a project's own stack size after ours, and the last one counts. This repeats ours.
fs::path stack_keeping_wrapper(const fs::path& folder) {
    return write_script(folder / "keep-stack",
                        fmt::format("case \"$*\" in *{0}*) exec \"$@\" {0} ;; esac\nexec \"$@\"\n",
                                    twin_stack_flag));
}

}  // namespace

Compiled compile(const Request& request, const Project& project, const Package& package,
                 const Toolchain& toolchain) {
    const std::vector<std::string> command =
        package.product == Product::contract || !package.bins.empty()
            ? one_target_command(package)
            : std::vector<std::string>{"cargo", "build", "--lib"};
    const fs::path folder = project.target_directory / symbols::build_folder / "cargo";
    const auto module =
        run_cargo({.words = with_cargo_options(command, request, package, toolchain.target, folder),
                   .directory = project.directory,
                   .environment = toolchain.environment},
                  package);
    if (!module) {
        throw InputError("Cargo could not build {}; its errors are above{}{}", package.name,
                         missing_imports(package.foreign_imports), missing_linker());
    }
    return *module;
}

fs::path compile_twin(const Request& request, const Project& project, const Package& package,
                      const Toolchain& toolchain) {
    const fs::path folder = project.target_directory / symbols::build_folder / "twin";
    std::vector<std::string> words =
        with_cargo_options(one_target_command(package), request, package, toolchain.target, folder);
    for (const char* setting : {"opt-level=0", "lto=false", "codegen-units=16"}) {
        words.insert(words.end(),
                     {"--config", fmt::format("profile.{}.{}", request.profile, setting)});
    }
    words.insert(words.end(), {"--", std::string(twin_stack_flag)});
    if (package.product == Product::contract) {
        words.insert(words.end(),
                     {"-Clink-arg=" + panic_text_object(project, toolchain.target, folder).string(),
                      "-Clink-arg=--export=__costprof_write_panic",
                      "-Clink-arg=--export=__costprof_panic_text"});
    }
    Command cargo{
        .words = words, .directory = project.directory, .environment = toolchain.twin_environment};
    cargo.environment["RUSTC_WORKSPACE_WRAPPER"] = stack_keeping_wrapper(folder);
    const auto module = run_cargo(cargo, package);
    if (!module) {
        throw InputError("Cargo could not build the debug twin of {}; its errors are above",
                         package.name);
    }
    return module->file;
}

}  // namespace costprof::build

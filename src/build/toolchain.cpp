#include "build/toolchain.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>
#include <sstream>

#include "build/scratch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

constexpr const char* general_target = "wasm32-unknown-unknown";
constexpr const char* contract_target = "wasm32v1-none";
constexpr const char* build_flags_variable = "CARGO_BUILD_RUSTFLAGS";

std::optional<std::string> variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value ? std::optional<std::string>(value) : std::nullopt;
}

/// "1.89.0".
std::string rust_version(const Project& project) {
    std::istringstream words(ask_rustc(project, {"--version"}));
    std::string version;
    words >> version >> version;
    return version;
}

long minor_of(const std::string& version) {
    return version.starts_with("1.") ? std::strtol(version.c_str() + 2, nullptr, 10) : LONG_MAX;
}

/// Picks the same target as the Stellar CLI, and rejects the same Rust versions.
std::string target_for_contracts(const std::string& version) {
    if (version.starts_with("1.82.") || version.starts_with("1.83.") || version == "1.91.0") {
        throw InputError(
            "Rust {} builds contracts that Soroban cannot run. Change it with\n"
            "    rustup update stable",
            version);
    }
    constexpr long first_with_contract_target = 84;
    return minor_of(version) < first_with_contract_target ? general_target : contract_target;
}

/// From Rust 1.79 on, for some releases, any debug information changes what is inlined. An unstable
/// flag undoes that. The wrapper gives it only to Cargo's own compilations, since a build script
/// that could use unstable features would choose other code.
void keep_release_inlining(const Project& project, const std::string& version,
                           Toolchain& toolchain) {
    constexpr long first_affected = 79;
    constexpr long first_unaffected = 89;
    if (minor_of(version) < first_affected || minor_of(version) >= first_unaffected) return;
    const std::string own = environment_variable("RUSTC_WRAPPER");
    toolchain.environment["RUSTC_WRAPPER"] = write_script(
        project.target_directory / symbols::build_folder / "keep-inlining",
        fmt::format("case \"$*\" in *--error-format=json*-Cdebuginfo=1*)\n"
                    "  RUSTC_BOOTSTRAP=1 exec {0} \"$@\" -Zinline-mir-preserve-debug=no ;;\n"
                    "esac\nexec {0} \"$@\"\n",
                    own.empty() ? "" : shell_word(own)));
}

/// A project may pin its toolchain, while rustup takes that of the folder where it is run.
std::string toolchain_option(const Project& project) {
    const fs::path sysroot = ask_rustc(project, {"--print=sysroot"});
    const bool is_rustups = sysroot.parent_path().filename() == "toolchains";
    return is_rustups ? " --toolchain " + shell_word(sysroot.filename()) : "";
}

void check_installed(const Project& project, const std::string& target) {
    const fs::path libraries = ask_rustc(project, {"--print=target-libdir", "--target", target});
    if (std::error_code error; fs::is_empty(libraries, error) || error) {
        throw InputError(
            "the Rust target {0} is not installed. Install it with\n"
            "    rustup target add {0}{1}",
            target, toolchain_option(project));
    }
}

/// Cargo ignores `build.rustflags` if its configuration has flags for the target. Only Cargo knows
/// which `cfg` tables apply, so we find out by checking an empty crate.
bool target_has_own_flags(const Project& project, const std::string& target) {
    const Scratch probe;
    write_file(
        probe.path() / "Cargo.toml",
        "[package]\nname = 'probe'\nversion = '0.0.0'\n[lib]\npath = 'lib.rs'\n[workspace]\n");
    write_file(
        probe.path() / "lib.rs",
        "#![no_std]\n#[cfg(not(probe))]\ncompile_error!(concat!(\"flags \", \"dropped\"));\n");
    const Finished finished = run_rust_tool(
        {.words = {"cargo", "check", "--quiet", "--offline", "--target", target, "--manifest-path",
                   probe.path() / "Cargo.toml", "--target-dir", probe.path() / "target"},
         .directory = project.directory,
         .environment = {{build_flags_variable, "--cfg=probe"}}});
    return finished.err.find("flags dropped") != std::string::npos;
}

std::string target_flags_variable(std::string target) {
    std::ranges::transform(target, target.begin(), [](unsigned char letter) {
        return static_cast<char>(letter == '-' ? '_' : std::toupper(letter));
    });
    return fmt::format("CARGO_TARGET_{}_RUSTFLAGS", target);
}

/// The environment variable to add our flags to. Cargo uses only the first source that has flags.
std::string deciding_variable(const Project& project, const std::string& target) {
    for (const char* name : {"CARGO_ENCODED_RUSTFLAGS", "RUSTFLAGS"}) {
        if (variable(name)) return name;
    }
    return target_has_own_flags(project, target) ? target_flags_variable(target)
                                                 : build_flags_variable;
}

/// The Stellar CLI shortens the paths of dependencies, which can end up in a contract's data.
std::optional<std::string> registry_remapping() {
    const fs::path home =
        variable("CARGO_HOME").value_or(variable("HOME").value_or("") + "/.cargo");
    if (home.string().find_first_of(" \t\n") != std::string::npos) return std::nullopt;
    return fmt::format("--remap-path-prefix={}=",
                       (fs::absolute(home) / "registry" / "src").string());
}

}  // namespace

fs::path write_script(const fs::path& file, const std::string& commands) {
    fs::create_directories(file.parent_path());
    update_file(file, "#!/bin/sh\n" + commands);
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    return file;
}

std::string ask_rustc(const Project& project, std::vector<std::string> words) {
    words.insert(words.begin(), variable("RUSTC").value_or("rustc"));
    const Finished finished = run_rust_tool({.words = words, .directory = project.directory});
    if (finished.status != 0)
        throw InputError("`{}` failed: {}", join(words, " "), trim(finished.err));
    return std::string(trim(finished.out));
}

Toolchain find_toolchain(const Project& project, Product product) {
    const bool contract = product == Product::contract;
    const std::string version = rust_version(project);
    Toolchain toolchain{.target = contract ? target_for_contracts(version) : general_target};
    check_installed(project, toolchain.target);

    const std::string name = deciding_variable(project, toolchain.target);
    std::vector<std::string> flags;
    if (const auto own = variable(name); own && !own->empty()) flags.push_back(*own);
    if (contract && name == build_flags_variable) {
        if (const auto remapping = registry_remapping()) flags.push_back(*remapping);
    }
    flags.emplace_back("-Cstrip=none");
    if (contract) {
        // The SDK builds only for a tool that shakes its spec, and knows one by these.
        toolchain.environment["SOROBAN_SDK_BUILD_SYSTEM_SUPPORTS_SPEC_SHAKING_V2"] = "1";
        toolchain.environment["STELLAR_CLI_VERSION"] = "30.0.0";
    }
    toolchain.twin_environment = toolchain.environment;

    // Level 1 has lines and inlined calls. Level 2 adds variables, and sometimes changes the code.
    const std::string separator = name == "CARGO_ENCODED_RUSTFLAGS" ? "\x1f" : " ";
    toolchain.environment[name] = join(flags, separator) + separator + "-Cdebuginfo=1";
    toolchain.twin_environment[name] = join(flags, separator) + separator + "-Cdebuginfo=2";
    keep_release_inlining(project, version, toolchain);
    return toolchain;
}

}  // namespace costprof::build

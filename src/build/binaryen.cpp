#include "build/binaryen.hpp"

#include <cstdlib>
#include <sstream>

#include "build/scratch.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

/// The version that the Stellar CLI embeds. Other versions give different code and costs.
constexpr std::string_view binaryen_version = "116";

std::vector<fs::path> wasm_opt_candidates() {
    if (const char* chosen = std::getenv("WASM_OPT"); chosen && *chosen != '\0') return {chosen};
    std::vector<fs::path> programs;
    const char* path = std::getenv("PATH");
    std::istringstream folders(path ? path : "");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const fs::path program = fs::path(folder) / "wasm-opt";
        if (std::error_code error; fs::exists(program, error)) programs.push_back(program);
    }
    return programs;
}

/// Parses "wasm-opt version 116 (version_116)". Empty if the program does not run.
std::string version_of_wasm_opt(const fs::path& program) {
    std::istringstream words(run_command({.words = {program.string(), "--version"}}).out);
    std::string version;
    words >> version >> version >> version;
    return version;
}

}  // namespace

Binaryen::Binaryen() {
    std::string found;
    for (const fs::path& program : wasm_opt_candidates()) {
        const std::string version = version_of_wasm_opt(program);
        if (version == binaryen_version) {
            m_program = program.has_parent_path() ? fs::absolute(program) : program;
            return;
        }
        found += fmt::format(" ({} {})", program.string(),
                             version.empty() ? "does not run" : "is version " + version);
    }
    throw InputError(
        "optimising as `stellar contract build` does needs wasm-opt {0}{1}. Install it with\n"
        "    npm install --global binaryen@{0}.0.0\n"
        "or, without npm, on macOS or on Debian and Ubuntu\n"
        "    brew install node && npm install --global binaryen@{0}.0.0\n"
        "    sudo apt install --no-install-recommends npm && "
        "sudo npm install --global binaryen@{0}.0.0\n"
        "or compile it with\n"
        "    cargo install wasm-opt --version 0.{0}.1 --locked\n"
        "or name it in WASM_OPT, or pass {2}=false",
        binaryen_version, found, Setting::optimize);
}

Bytes Binaryen::optimise(ByteView module) const {
    const Scratch scratch;
    return run(module, scratch.path(), {});
}

Binaryen::Mapped Binaryen::optimise_mapped(ByteView module, const LineMap& lines) const {
    const Scratch scratch;
    write_file(scratch.path() / "in.map", write_source_map(lines));
    Bytes optimised =
        run(module, scratch.path(),
            {"--debuginfo", "--input-source-map=in.map", "--output-source-map=out.map"});
    return {std::move(optimised),
            read_source_map(read_text_file(scratch.path() / "out.map", "source map"))};
}

Bytes Binaryen::run(ByteView module, const fs::path& folder,
                    const std::vector<std::string>& more_flags) const {
    write_file(folder / "in.wasm", as_text(module));
    Command command{.words = {m_program.string(), "in.wasm", "--output=out.wasm", "-Oz",
                              "--converge", "--mvp-features", "--enable-mutable-globals",
                              "--enable-sign-ext", "--enable-bulk-memory"},
                    .directory = folder};
    command.words.insert(command.words.end(), more_flags.begin(), more_flags.end());
    const Finished finished = run_command(command);
    if (finished.status != 0) {
        constexpr size_t quoted = 400;
        throw InputError("wasm-opt failed with status {}: {}\nPass {}=false to do without it",
                         finished.status, trim(finished.err).substr(0, quoted), Setting::optimize);
    }
    return read_file(folder / "out.wasm", "optimised module");
}

}  // namespace costprof::build

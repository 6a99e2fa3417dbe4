#include "build/build.hpp"

#include "build/compile.hpp"
#include "build/optimise.hpp"
#include "soroban/spec/release.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/matching/carried.hpp"
#include "wasm/module.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;

fs::path make_out_dir(const Request& request, const Project& project) {
    std::error_code error;
    fs::path folder = request.out_dir;
    if (folder.empty())
        folder = symbols::as_typed(project.target_directory / symbols::build_folder);
    fs::create_directories(folder, error);
    if (error) throw InputError("cannot make the folder {}: {}", folder.string(), error.message());
    return folder;
}

/// dfx embeds a canister's interface in the module. We copy it next to the module instead, where
/// the profiler looks for it.
void copy_candid_file(const Package& package, fs::path module_file) {
    for (const std::string& stem : {package.name, module_file.stem().string()}) {
        const fs::path file = package.manifest.parent_path() / (stem + ".did");
        if (std::error_code error; fs::is_regular_file(file, error)) {
            write_file(module_file.replace_extension("did"),
                       as_text(read_file(file, "Candid file")));
            return;
        }
    }
}

/// `binaryen` is null for a module that is not to be optimised.
Built finish_module(const Package& package, const fs::path& compiled, const fs::path& out_dir,
                    const Binaryen* binaryen) {
    Built built{.file = out_dir / compiled.filename()};
    auto module = wasm::read_module_file(compiled);
    if (const symbols::Carried carried = symbols::carried_symbols(module); !carried.debug) {
        built.warnings.push_back(fmt::format(
            "{} will have no source lines: {}", built.file.string(),
            carried.refusal.empty() ? "the linker left out its debug information. Remove `-s` and "
                                      "`--strip-*` from the project's link arguments."
                                    : carried.refusal));
    }
    if (binaryen) module = std::make_shared<const Bytes>(optimise_with_symbols(module, *binaryen));
    write_file(built.file, as_text(*module));

    const bool contract = package.product == Product::contract;
    if (!contract) copy_candid_file(package, built.file);
    const Bytes bare = contract ? soroban::as_released(*module)
                                : wasm::without_custom_sections(*module, wasm::is_symbol_section);
    built.summary = fmt::format("{}: {}{}, {} bytes without its symbols", built.file.string(),
                                contract ? "contract" : "canister", binaryen ? ", optimised" : "",
                                with_commas(bare.size()));
    return built;
}

}  // namespace

void build_project(const Request& request, const std::function<void(const Built&)>& done) {
    const Project project = read_project(request);

    // Check for missing tools first, because compiling takes minutes.
    std::map<Product, Toolchain> toolchains;
    for (const Package& package : project.packages) {
        if (toolchains.contains(package.product)) continue;
        toolchains[package.product] = find_toolchain(project, package.product);
    }
    std::optional<Binaryen> binaryen;
    if (request.optimize && toolchains.contains(Product::contract)) binaryen.emplace();
    const fs::path out_dir = make_out_dir(request, project);

    for (const Package& package : project.packages) {
        const fs::path compiled = compile(request, project, package, toolchains[package.product]);
        const bool optimised = binaryen && package.product == Product::contract;
        done(finish_module(package, compiled, out_dir, optimised ? &*binaryen : nullptr));
    }
}

}  // namespace costprof::build

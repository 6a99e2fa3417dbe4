#include "build/build.hpp"

#include <nlohmann/json.hpp>
#include <set>

#include "build/compile.hpp"
#include "build/imported_file.hpp"
#include "build/imports.hpp"
#include "build/optimise.hpp"
#include "soroban/spec/release.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/matching/carried.hpp"
#include "symbols/matching/twin_file.hpp"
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

/// `ScMetaEntry`s in XDR.
Bytes meta_entries(const std::vector<std::string>& pairs) {
    Bytes entries;
    for (const std::string& pair : pairs) {
        const size_t equals = pair.find('=');
        if (equals == 0 || equals == std::string::npos) {
            throw InputError("{} '{}': write it as KEY=VALUE", Setting::meta, printable(pair));
        }
        std::ranges::copy(
            soroban::meta_entry(trim(pair.substr(0, equals)), trim(pair.substr(equals + 1))),
            std::back_inserter(entries));
    }
    return entries;
}

/// For the profiler's advice. The section is not uploaded.
Bytes with_settings_noted(Bytes module, const Compiled& compiled, const Package& package) {
    if (package.product == Product::contract &&
        (compiled.opt_level == "0" || !compiled.overflow_checks)) {
        const nlohmann::json settings{{"format_version", 1},
                                      {"opt_level", compiled.opt_level},
                                      {"overflow_checks", compiled.overflow_checks}};
        wasm::append_custom_section(module, wasm::build_settings_section,
                                    as_bytes(settings.dump()));
    }
    return module;
}

void provide_imports(const Project& project, const Package& package, ByteView shipped,
                     Built& built) {
    const fs::path notes = project.target_directory / symbols::build_folder / "imported";
    for (const fs::path& file : package.imported_as) {
        if (provide_import(file, shipped, notes)) {
            built.stands_for.push_back(file);
            continue;
        }
        built.warnings.push_back(fmt::format(
            "{} has other functions than this build of {}, and is imported as it is. If it is out "
            "of date, delete it",
            symbols::as_typed(file).string(), package.name));
    }
}

/// An optimised module holds the one that it was made from, so an earlier run's can be recognised.
std::shared_ptr<const Bytes> optimised(const std::shared_ptr<const Bytes>& compiled,
                                       const fs::path& file, const Binaryen& binaryen) {
    try {
        auto earlier = wasm::read_module_file(file);
        const symbols::Carried carried = symbols::carried_symbols(earlier);
        if (carried.origins && carried.debug && *carried.debug == *compiled) return earlier;
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): there is none, or it is damaged
    }
    return std::make_shared<const Bytes>(optimise_with_symbols(compiled, binaryen));
}

/// `binaryen` is null for a module that is not to be optimised.
Built finish_module(const Project& project, const Package& package, Bytes compiled,
                    const fs::path& file, const Bytes& meta, const Binaryen* binaryen) {
    Built built{.file = file};
    const bool contract = package.product == Product::contract;
    if (contract && !meta.empty()) wasm::append_custom_section(compiled, "contractmetav0", meta);
    auto module = std::make_shared<const Bytes>(std::move(compiled));
    if (const symbols::Carried carried = symbols::carried_symbols(module); !carried.debug) {
        built.warnings.push_back(fmt::format(
            "{} will have no source lines: {}", built.file.string(),
            carried.refusal.empty() ? "the linker left out its debug information. Remove `-s` and "
                                      "`--strip-*` from the project's link arguments."
                                    : carried.refusal));
    }
    if (binaryen) module = optimised(module, file, *binaryen);
    update_file(built.file, as_text(*module));

    if (!contract) copy_candid_file(package, built.file);
    const Bytes bare = contract ? soroban::as_released(*module)
                                : wasm::without_custom_sections(*module, wasm::is_symbol_section);
    provide_imports(project, package, bare, built);
    built.summary = fmt::format("{}: {}{}, {} bytes without its symbols", built.file.string(),
                                contract ? "contract" : "canister", binaryen ? ", optimised" : "",
                                with_commas(bare.size()));
    return built;
}

/// Returns why there is none, if it cannot be built: the module is of use without it.
std::optional<std::string> write_twin(const Request& request, const Project& project,
                                      const Package& package, const Toolchain& toolchain,
                                      ByteView module, const fs::path& module_file) {
    const fs::path file = symbols::twin_path(module_file);
    std::optional<std::string> problem;
    try {
        if (request.twin) {
            const auto twin =
                wasm::read_module_file(compile_twin(request, project, package, toolchain));
            update_file(file,
                        as_text(symbols::encode_twin(symbols::with_pruned_dwarf(*twin), module)));
            return std::nullopt;
        }
    } catch (const InputError& error) {
        problem = fmt::format("{} has no debug twin: {}. Pass {}=false not to try",
                              module_file.string(), error.what(), Setting::twin);
    }
    // An older twin could pass for this build's, if only a panic's message has changed.
    std::error_code ignored;
    fs::remove(file, ignored);
    return problem;
}

bool has_canister_entry(const std::shared_ptr<const Bytes>& module) {
    return std::ranges::any_of(wasm::decode(module)->exports, [](const wasm::Export& entry) {
        return entry.name.starts_with("canister_");
    });
}

// NOLINTBEGIN(misc-no-recursion): each imported file is asked for once
class Builder {
public:
    explicit Builder(const std::function<void(const Built&)>& done) : m_done(done) {}

    void build(const Request& request, const Project& project) {
        const Bytes meta = meta_entries(request.meta);
        // Check for missing tools first, because compiling takes minutes.
        std::map<Product, Toolchain> toolchains;
        for (const Package& package : project.packages) {
            if (toolchains.contains(package.product)) continue;
            Toolchain& toolchain = toolchains[package.product] =
                find_toolchain(project, package.product);
            toolchain.environment.insert(request.environment.begin(), request.environment.end());
            toolchain.twin_environment.insert(request.environment.begin(),
                                              request.environment.end());
        }
        if (request.optimize && toolchains.contains(Product::contract) && !m_binaryen)
            m_binaryen.emplace();
        const fs::path out_dir = make_out_dir(request, project);

        for (const Package& package : project.packages) {
            for (const fs::path& file : package.foreign_imports)
                build_if_missing(file, request, out_dir);
            const Build one{request, project, toolchains[package.product], out_dir, meta};
            if (package.bins.empty()) build_target(one, package);
            for (const std::string& bin : package.bins) {
                Package with_one_bin = package;
                with_one_bin.bins = {bin};
                build_target(one, with_one_bin);
            }
        }
        for (const fs::path& file : project.foreign_imports)
            build_if_missing(file, request, out_dir);
    }

private:
    struct Build {
        const Request& request;
        const Project& project;
        const Toolchain& toolchain;
        const fs::path& out_dir;
        const Bytes& meta;
    };

    void build_target(const Build& build, const Package& package) {
        const auto& [request, project, toolchain, out_dir, meta] = build;
        Compiled compiled;
        try {
            compiled = compile(request, project, package, toolchain);
        } catch (const InputError& error) {
            // A workspace's mocks often look like contracts, and its tools like canisters. They
            // need an operating system.
            const bool may_be_tool =
                !package.bins.empty() && request.packages.empty() &&
                std::ranges::any_of(project.packages,
                                    [](const Package& other) { return other.bins.empty(); });
            if (!may_be_tool && (!request.for_tests || !package.imported_as.empty())) throw;
            return m_done({.warnings = {error.what()}});
        }
        const auto module = wasm::read_module_file(compiled.file);
        if (!package.bins.empty() && !has_canister_entry(module)) {
            return m_done(
                {.warnings = {fmt::format("the program {} is left out: it exports no method",
                                          package.bins.front())}});
        }
        const bool optimises = m_binaryen && package.product == Product::contract;
        Built built = finish_module(
            project, package, with_settings_noted(*module, compiled, package),
            out_dir / compiled.file.filename(), meta, optimises ? &*m_binaryen : nullptr);
        built.package = package.name;
        if (auto problem = write_twin(request, project, package, toolchain, *module, built.file))
            built.warnings.push_back(std::move(*problem));
        m_done(built);
    }

    /// For a file that is imported from another project's target folder.
    void build_if_missing(const fs::path& file, const Request& importer, const fs::path& out_dir) {
        const fs::path folder = project_that_builds(file);
        if (std::error_code error;
            folder.empty() || fs::exists(file, error) || !m_asked.insert(file).second)
            return;
        const Request request{.directory = folder,
                              .out_dir = out_dir,
                              .optimize = importer.optimize,
                              .twin = importer.twin,
                              .locked = importer.locked};
        build(request, read_project_for(request, file));
    }

    const std::function<void(const Built&)>& m_done;
    std::optional<Binaryen> m_binaryen;
    std::set<fs::path> m_asked;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Project build_project(const Request& request, const std::function<void(const Built&)>& done) {
    Project project = read_project(request);
    Builder(done).build(request, project);
    return project;
}

}  // namespace costprof::build

#include <fnmatch.h>

#include <algorithm>

#include "project/canisters.hpp"
#include "project/config.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::project {
namespace {
namespace fs = std::filesystem;

/// The paths that match the pattern's parts from `part` on. `**` is any number of folders.
// NOLINTNEXTLINE(misc-no-recursion): links are not followed under `**`
void add_matches(const fs::path& path, const fs::path::iterator& part, const fs::path& pattern,
                 std::vector<fs::path>& found) {
    if (part == pattern.end()) return found.push_back(path.lexically_normal());
    const auto rest = std::next(part);
    if (part->string().find_first_of("*?[") == std::string::npos)
        return add_matches(path / *part, rest, pattern, found);
    if (*part == "**") add_matches(path, rest, pattern, found);
    std::error_code error;
    for (const auto& entry : fs::directory_iterator(path / ".", error)) {
        if (fnmatch(part->c_str(), entry.path().filename().c_str(), FNM_PERIOD) != 0) continue;
        if (*part != "**") {
            add_matches(entry, rest, pattern, found);
        } else if (entry.is_directory(error) && !entry.is_symlink(error)) {
            add_matches(entry, part, pattern, found);
        }
    }
}

/// An entry of a list is written in place, or is a path or a glob that leads to files.
std::vector<Config> entries_of(const Config& list, const char* file_name) {
    std::vector<Config> entries;
    for (const Config& item : list.items()) {
        if (!item.is_scalar()) {
            entries.push_back(item);
            continue;
        }
        const fs::path pattern = item.text();
        std::vector<fs::path> paths;
        add_matches(item.folder(), pattern.begin(), pattern, paths);
        std::ranges::sort(paths);
        const bool is_glob = item.text().find_first_of("*?[") != std::string::npos;
        for (const fs::path& path : paths) {
            const bool is_yaml = path.extension() == ".yaml" || path.extension() == ".yml";
            const fs::path file = first_file({is_yaml ? path : path / file_name});
            if (!file.empty()) entries.push_back(Config::from_yaml(file));
            if (file.empty() && !is_glob) item.fail(fmt::format("leads to no {}", file_name));
        }
    }
    return entries;
}

void read_settings(const Config& settings, scenario::CanisterOptions& options) {
    read_common_settings(settings, options);
    // The identity that deploys stays a controller.
    if (settings["controllers"]) options.controllers = {"deployer"};
    for (const Config& controller : settings["controllers"].items())
        options.controllers.push_back(controller.text());
    for (const auto& [name, value] : settings["environment_variables"].members()) {
        options.variables[name] =
            !value || value.is_scalar()
                ? value.text_or("")
                : std::string(trim(read_text_file(value["path"].path(), "variable's file")));
    }
}

scenario::Arguments read_init_arguments(const Config& given) {
    using Form = scenario::Arguments::Form;
    if (given.is_scalar()) return {.form = Form::text, .text = given.text()};
    const std::string format = given["format"].text_or("candid");
    if (format == "bin") {
        return {.form = Form::bytes,
                .text = std::string(as_text(read_file(given["path"].path(), "argument file")))};
    }
    const std::string text = given["path"] ? read_text_file(given["path"].path(), "argument file")
                                           : given["value"].text();
    if (format == "candid") return {.form = Form::text, .text = text};
    if (format != "hex") given["format"].fail("takes candid, hex or bin");
    return {.form = Form::bytes, .text = std::string(as_text(given.hex_bytes(text)))};
}

Canister read_canister_entry(const Config& entry, const Config& environment, const fs::path& root) {
    const std::string name = entry["name"].text();
    Canister canister{.module = {.name = name}};
    std::vector<fs::path> modules{root / ".icp/cache/artifacts" / name};
    const std::string recipe = entry["recipe"]["type"].text_or("");
    const Config configuration = entry["recipe"]["configuration"];
    if (recipe.starts_with("@dfinity/rust")) {
        canister.cargo_folder = entry.folder();
        canister.package = configuration["package"].text_or(name);
    }
    if (recipe.starts_with("@dfinity/prebuilt") && configuration["path"])
        modules.push_back(configuration["path"].path());
    for (const Config& step : entry["build"]["steps"].items()) {
        if (step["type"].text() == "pre-built" && step["path"])
            modules.push_back(step["path"].path());
    }
    canister.is_foreign =
        recipe.starts_with("@dfinity/asset-canister") || recipe.starts_with("@dfinity/static-site");
    if (!canister.is_foreign) canister.module.file = first_file(modules);
    if (configuration["candid"]) canister.module.did = first_file({configuration["candid"].path()});

    for (const Config& settings : {entry["settings"], environment["settings"][name]})
        read_settings(settings, canister.module.canister);
    const Config replaced = environment["init_args"][name];
    if (const Config init = replaced ? replaced : entry["init_args"])
        canister.module.init = read_init_arguments(init);
    return canister;
}

}  // namespace

Canisters read_icp_yaml(const fs::path& file) {
    const Config project = Config::from_yaml(file);
    const fs::path root = file.parent_path();
    std::string wanted = environment_variable("ICP_ENVIRONMENT");
    if (wanted.empty()) wanted = "local";
    const std::vector<Config> environments =
        entries_of(project["environments"], "environment.yaml");
    const auto named = std::ranges::find(environments, wanted,
                                         [](const Config& entry) { return entry["name"].text(); });
    if (named == environments.end() && wanted != "local" && wanted != "ic")
        project["environments"].fail(
            fmt::format("has no '{}', which $ICP_ENVIRONMENT names", wanted));
    const Config environment = named != environments.end() ? *named : Config();
    const std::vector<Config> included = environment["canisters"].items();

    Canisters canisters{.tool = "icp"};
    for (const Config& entry : entries_of(project["canisters"], "canister.yaml")) {
        if (included.empty() ||
            std::ranges::count(included, entry["name"].text(), &Config::text) != 0)
            canisters.list.push_back(read_canister_entry(entry, environment, root));
    }
    const std::string mapping = wanted + ".ids.json";
    const fs::path ids =
        first_file({root / ".icp/cache/mappings" / mapping, root / ".icp/data/mappings" / mapping});
    if (ids.empty()) return canisters;
    const Config known = Config::from_json(ids);
    for (Canister& canister : canisters.list)
        canister.module.id = known[canister.module.name].text_or("");
    return canisters;
}

}  // namespace costprof::project

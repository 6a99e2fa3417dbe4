#include "build/project.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>

#include "build/imports.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::build {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

json cargo_metadata(const Request& request) {
    Command command{.words = {"cargo", "metadata", "--no-deps", "--format-version=1"},
                    .directory = request.directory};
    if (!request.manifest.empty()) {
        if (std::error_code error; !fs::is_regular_file(request.manifest, error)) {
            throw InputError("{} {} is not a file; name a Cargo.toml", Setting::manifest_path,
                             request.manifest.string());
        }
        command.words.insert(command.words.end(),
                             {"--manifest-path", fs::absolute(request.manifest)});
    }
    const fs::path& directory = request.manifest.empty() ? request.directory : request.manifest;
    const Finished finished = run_rust_tool(command);
    json metadata = json::parse(finished.out, nullptr, false);
    if (finished.status != 0 || !metadata.contains("packages")) {
        throw InputError("{} is not a Cargo project that can be built: {}", directory.string(),
                         trim(finished.err));
    }
    return metadata;
}

std::optional<Product> product_by_dependency(std::string_view crate) {
    if (crate == "soroban-sdk") return Product::contract;
    if (crate == "ic-cdk" || crate == "ic0") return Product::canister;
    return std::nullopt;
}

std::optional<Product> product_by_direct_dependency(const json& package) {
    for (const json& dependency : package.at("dependencies")) {
        const auto product = product_by_dependency(dependency.at("name").get<std::string>());
        if (product && dependency.at("kind").is_null()) return product;
    }
    return std::nullopt;
}

/// Tells a contract from a canister by the SDK it depends on, directly or through another crate.
std::optional<Product> product_of(const json& package, const Request& request) {
    if (const auto product = product_by_direct_dependency(package)) return product;
    Command tree{.words = {"cargo", "tree", "--edges=normal", "--prefix=none", "--all-features",
                           "--target=wasm32-unknown-unknown", "--target=wasm32v1-none",
                           "--manifest-path", package.at("manifest_path")},
                 .directory = request.directory};
    if (request.locked) tree.words.emplace_back("--locked");
    const Finished finished = run_rust_tool(tree);
    if (finished.status != 0) throw InputError("`cargo tree` failed: {}", trim(finished.err));
    std::istringstream lines(finished.out);
    for (std::string line; std::getline(lines, line);) {
        if (const auto product = product_by_dependency(line.substr(0, line.find(' '))))
            return product;
    }
    return std::nullopt;
}

bool lists(const json& list, const json& item) {
    return std::find(list.begin(), list.end(), item) != list.end();
}

bool builds_cdylib(const json& package) {
    const json& targets = package.at("targets");
    return std::any_of(targets.begin(), targets.end(), [](const json& target) {
        return lists(target.at("crate_types"), "cdylib");
    });
}

/// As with dfx, a canister may be a `bin` target.
std::vector<std::string> canister_bins(const json& package) {
    std::vector<std::string> bins;
    if (builds_cdylib(package) || product_by_direct_dependency(package) != Product::canister)
        return bins;
    for (const json& target : package.at("targets")) {
        if (lists(target.at("kind"), "bin")) bins.push_back(target.at("name"));
    }
    return bins;
}

std::vector<json> named_packages(const json& metadata, const std::vector<std::string>& wanted) {
    std::vector<std::string> names;
    for (const json& package : metadata.at("packages")) names.push_back(package.at("name"));
    std::vector<json> packages;
    for (const std::string& name : wanted) {
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) {
            throw InputError("the project has no package '{}'{}", name, suggestion(name, names));
        }
        packages.push_back(metadata.at("packages").at(found - names.begin()));
    }
    return packages;
}

/// In a member's folder, Cargo's default is that member.
std::vector<json> default_packages(const json& metadata) {
    const json members =
        metadata.value("workspace_default_members", metadata.at("workspace_members"));
    std::vector<json> packages;
    for (const json& package : metadata.at("packages")) {
        if (lists(members, package.at("id"))) packages.push_back(package);
    }
    return packages;
}

std::vector<std::string> requested_features(const Request& request) {
    std::string list = join(request.features, " ");
    std::ranges::replace(list, ',', ' ');
    std::istringstream words(list);
    std::vector<std::string> features;
    for (std::string word; words >> word;) features.push_back(word);
    return features;
}

void hand_out_features(const Request& request, const std::vector<json>& described,
                       std::vector<Package>& packages) {
    for (const std::string& feature : requested_features(request)) {
        bool known = false;
        for (size_t index = 0; index < packages.size(); ++index) {
            if (!described[index].at("features").contains(feature)) continue;
            packages[index].features.push_back(feature);
            known = true;
        }
        if (!known) throw InputError("no package to be built has the feature '{}'", feature);
    }
}

Members importable_members(const json& metadata) {
    Members members{metadata.at("workspace_root").get<std::string>()};
    for (const json& package : metadata.at("packages")) {
        for (const json& target : package.at("targets")) {
            if (!lists(target.at("crate_types"), "cdylib")) continue;
            std::string stem = target.at("name");
            std::ranges::replace(stem, '-', '_');
            members.packages[stem] = {package.at("name"),
                                      package.at("manifest_path").get<std::string>()};
        }
    }
    return members;
}

}  // namespace

Finished run_rust_tool(const Command& command) {
    Finished finished = run_command(command);
    if (finished.status == Finished::not_found) {
        throw InputError(
            "`{}` was not found. Install Rust with\n"
            "    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh",
            command.words.front());
    }
    return finished;
}

std::string missing_linker() {
    if (run_command({.words = {"cc", "--version"}}).status != Finished::not_found) return "";
    return "\nRust links with `cc`, which was not found. On Debian and Ubuntu, install it with\n"
           "    sudo apt install build-essential";
}

Project read_project_for(const Request& request, const fs::path& file) {
    const json metadata = cargo_metadata(request);
    const Members members = importable_members(metadata);
    Project project{request.directory, metadata.at("target_directory").get<std::string>()};
    if (const auto member = members.packages.find(module_stem(file));
        member != members.packages.end()) {
        project.packages = in_import_order({member->second}, members);
        project.packages.back().imported_as.push_back(file);
    }
    return project;
}

std::optional<Project> enclosing_project(const fs::path& directory) {
    try {
        return Project{directory,
                       cargo_metadata({directory}).at("target_directory").get<std::string>()};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Project read_project(const Request& request) {
    if (std::error_code error; !fs::is_directory(request.directory, error)) {
        throw InputError("{} is not a folder; name the one that holds Cargo.toml",
                         request.directory.string());
    }
    const json metadata = cargo_metadata(request);
    Project project{.directory = request.directory,
                    .target_directory = metadata.at("target_directory").get<std::string>()};
    std::vector<json> described;
    const bool named = !request.packages.empty();
    std::vector<fs::path> folders;
    for (json& package :
         named ? named_packages(metadata, request.packages) : default_packages(metadata)) {
        const std::string name = package.at("name");
        folders.push_back(fs::path(package.at("manifest_path").get<std::string>()).parent_path());
        std::vector<std::string> bins = canister_bins(package);
        if (!builds_cdylib(package) && bins.empty() && (!named || request.for_tests)) continue;
        const auto product = product_of(package, request);
        if (request.for_tests && product != Product::contract) continue;
        if (product) {
            project.packages.push_back({.name = name,
                                        .manifest = package.at("manifest_path").get<std::string>(),
                                        .product = *product,
                                        .bins = std::move(bins)});
            described.push_back(std::move(package));
        } else if (named) {
            throw InputError("{} depends on neither soroban-sdk nor ic-cdk", name);
        }
    }
    if (project.packages.empty() && !request.for_tests) {
        throw InputError(
            "{} has no contract or canister: no package has `crate-type = [\"cdylib\"]` "
            "and depends on soroban-sdk or ic-cdk, or has a `bin` target and depends on ic-cdk",
            request.directory.string());
    }
    hand_out_features(request, described, project.packages);
    const Members members = importable_members(metadata);
    for (const auto& [crate, package] : members.packages) project.members[crate] = package.name;
    if (request.for_tests) add_test_imports(folders, members, project);
    project.packages = in_import_order(project.packages, members);
    return project;
}

}  // namespace costprof::build

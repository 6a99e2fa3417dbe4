#include "project/project.hpp"

#include <algorithm>

#include "icp/candid/principal.hpp"
#include "project/canisters.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::project {
namespace {
namespace fs = std::filesystem;

Canisters read_canisters(const fs::path& path) {
    const fs::path file = first_file({path / "icp.yaml", path / "dfx.json", path});
    if (file.empty()) {
        throw InputError("{} has no icp.yaml and no dfx.json; {} takes the folder that holds one",
                         printable(path.string()), Setting::project);
    }
    Canisters canisters = file.extension() == ".json" ? read_dfx_json(file) : read_icp_yaml(file);
    if (canisters.list.empty()) throw InputError("{} lists no canister", printable(file.string()));
    return canisters;
}

/// What dfx tells the compiler, since a canister may embed its peers' ids.
std::map<std::string, std::string> dfx_build_variables(const Canisters& canisters) {
    std::map<std::string, std::string> variables;
    icp::Names names;
    for (const Canister& canister : canisters.list) {
        const scenario::ModuleFile& module = canister.module;
        names.add_canister(module.name, module.id);
        std::string suffix = module.name;
        std::ranges::transform(suffix, suffix.begin(), [](unsigned char letter) {
            return static_cast<char>(letter == '-' ? '_' : std::toupper(letter));
        });
        variables["CANISTER_ID_" + suffix] = icp::to_text(names.resolve(module.name));
        if (!module.did.empty())
            variables["CANISTER_CANDID_PATH_" + suffix] = fs::absolute(module.did);
    }
    return variables;
}

bool is_target(std::string target, const fs::path& module) {
    std::string stem = module.stem();
    for (std::string* name : {&target, &stem}) std::ranges::replace(*name, '-', '_');
    return target == stem;
}

void build_rust_canisters(Canisters& canisters,
                          const std::function<void(const build::Built&)>& on_built) {
    std::map<fs::path, std::vector<Canister*>> by_folder;
    for (Canister& canister : canisters.list) {
        if (canister.module.file.empty() && !canister.package.empty())
            by_folder[canister.cargo_folder].push_back(&canister);
    }
    for (const auto& [folder, wanted] : by_folder) {
        build::Request request{.directory = folder / "."};
        if (canisters.tool == "dfx") request.environment = dfx_build_variables(canisters);
        for (const Canister* canister : wanted) request.packages.push_back(canister->package);
        build::build_project(request, [&](const build::Built& built) {
            on_built(built);
            for (Canister* canister : wanted) {
                if (canister->package != built.package) continue;
                const bool is_named = !canister->target.empty();
                if (is_target(is_named ? canister->target : canister->package, built.file) ||
                    (!is_named && canister->module.file.empty())) {
                    canister->module.file = built.file;
                }
            }
        });
    }
}

}  // namespace

void read_common_settings(const Config& settings, scenario::CanisterOptions& options) {
    if (settings["wasm_memory_limit"])
        options.wasm_memory_limit = settings["wasm_memory_limit"].byte_count();
    if (const Config logs = settings["log_visibility"]) {
        options.has_public_logs = logs.is_scalar() && logs.text() == "public";
        options.log_viewers.clear();
        if (!logs.is_scalar()) {
            for (const Config& viewer : logs["allowed_viewers"].items())
                options.log_viewers.push_back(viewer.text());
        }
    }
}

fs::path first_file(const std::vector<fs::path>& candidates) {
    for (const fs::path& file : candidates) {
        if (std::error_code ignored; fs::is_regular_file(file, ignored))
            return file.lexically_normal();
    }
    return {};
}

std::vector<std::string> add_project(const fs::path& path, scenario::Flags& flags,
                                     const std::function<void(const build::Built&)>& on_built) {
    Canisters canisters = read_canisters(path);
    scenario::ModuleFlags given = flags.modules;
    given.init.clear();
    given.did.clear();
    for (const scenario::ModuleFile& module : scenario::modules_from(given)) {
        for (Canister& canister : canisters.list) {
            if (canister.module.name == module.name) canister.module.file = module.file;
        }
    }
    build_rust_canisters(canisters, on_built);

    std::vector<std::string> missing;
    for (Canister& canister : canisters.list) {
        scenario::ModuleFile& module = canister.module;
        if (!module.file.empty()) {
            flags.modules.of_project.push_back(std::move(module));
            continue;
        }
        flags.options.icp.other_canisters[module.name] = module.id;
        if (!canister.is_foreign) missing.push_back(printable(module.name));
    }
    const std::string fix =
        fmt::format("run `{} build`, or give {} NAME.wasm", canisters.tool, Setting::extra_wasm);
    if (flags.modules.of_project.empty())
        throw InputError("no canister of {} is built; {}", printable(path.string()), fix);
    if (missing.empty()) return {};
    return {fmt::format("not built, and so not loaded: {}; {}", join(missing), fix)};
}

}  // namespace costprof::project

#include "project/canisters.hpp"
#include "project/config.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace costprof::project {
namespace {
namespace fs = std::filesystem;

Canister read_dfx_canister(const std::string& name, const Config& entry, const fs::path& built) {
    Canister canister{.module = {.name = name}};
    scenario::ModuleFile& module = canister.module;
    const std::string type = entry["type"].text_or("motoko");
    canister.is_foreign = type == "assets" || type == "pull";
    if (canister.is_foreign) return canister;
    if (type == "rust") {
        canister.cargo_folder = entry.folder();
        canister.package = entry["package"].text();
        canister.target = entry["crate"].text_or("");
    }
    std::vector<fs::path> modules{built / (name + ".wasm"), built / (name + ".wasm.gz")};
    if (entry["wasm"]) modules.push_back(entry["wasm"].path());
    module.file = first_file(modules);
    std::vector<fs::path> interfaces{built / "constructor.did", built / "service.did"};
    if (entry["candid"]) interfaces.insert(interfaces.begin(), entry["candid"].path());
    module.did = first_file(interfaces);
    if (entry["init_arg"] || entry["init_arg_file"]) {
        module.init = {.form = scenario::Arguments::Form::text,
                       .text = entry["init_arg"] ? entry["init_arg"].text()
                                                 : read_text_file(entry["init_arg_file"].path(),
                                                                  "argument file")};
    }
    read_common_settings(entry["initialization_values"], module.canister);
    return canister;
}

}  // namespace

Canisters read_dfx_json(const fs::path& file) {
    const Config project = Config::from_json(file);
    std::string network = environment_variable("DFX_NETWORK");
    if (network.empty()) network = "local";
    const fs::path output = file.parent_path() / ".dfx" / network;
    const fs::path ids_file =
        first_file({output / "canister_ids.json", file.parent_path() / "canister_ids.json"});
    const Config ids = ids_file.empty() ? Config() : Config::from_json(ids_file);

    Canisters canisters{.tool = "dfx"};
    for (const auto& [name, entry] : project["canisters"].members()) {
        const Config remote = entry["remote"]["id"][network];
        Canister canister = remote ? Canister{.module = {.name = name}, .is_foreign = true}
                                   : read_dfx_canister(name, entry, output / "canisters" / name);
        for (const Config& id : {entry["id"], entry["specified_id"], ids[name][network], remote}) {
            if (id) canister.module.id = id.text();
        }
        canisters.list.push_back(std::move(canister));
    }
    return canisters;
}

}  // namespace costprof::project

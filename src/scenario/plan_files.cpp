#include "scenario/plan_files.hpp"

#include <algorithm>

#include "scenario/file.hpp"
#include "scenario/words.hpp"
#include "support/text.hpp"

namespace costprof::scenario {
namespace {

void add_input(std::vector<InputFile>& files, InputFile file) {
    if (!file.path.empty()) files.push_back(std::move(file));
}

/// The values of `--NAME-file-path FILE`.
void add_argument_files(std::vector<InputFile>& files, const std::vector<std::string>& words) {
    for (size_t at = 0; at < words.size(); ++at) {
        const size_t equals = words[at].find('=');
        if (!words[at].substr(0, equals).ends_with(argument_file_suffix)) continue;
        if (equals != std::string::npos) {
            add_input(files, {words[at].substr(equals + 1), "argument file"});
        } else if (at + 1 < words.size()) {
            add_input(files, {words[at + 1], "argument file"});
        }
    }
}

}  // namespace

std::vector<InputFile> needed_files(const Plan& plan) {
    std::vector<InputFile> files;
    for (const ModuleFile& module : plan.modules)
        add_input(files, {module.did, "Candid interface"});
    for (const Step& step : plan.steps) {
        if (const ModuleFile* module = module_of(step)) {
            add_input(files, {module->file, "module", step.origin});
            add_input(files, {module->did, "Candid interface", step.origin});
        }
    }
    const Options& options = plan.options;
    add_input(files, {options.soroban.network_config, "network settings"});
    add_input(files, {options.icp.upgrade_from, "module"});
    add_input(files, {options.icp.stable_memory, "stable memory"});
    add_input(files, {options.icp.argument_file, "argument file"});
    return files;
}

std::vector<InputFile> input_files(const Plan& plan) {
    std::vector<InputFile> files = needed_files(plan);
    for (const ModuleFile& module : plan.modules) add_input(files, {module.file, "module"});
    for (const auto& file : plan.scenario_files) add_input(files, {file, "scenario"});
    for (const Step& step : plan.steps) {
        if (const auto* call = std::get_if<Call>(&step.action))
            add_argument_files(files, call->arguments.words);
    }
    if (const std::filesystem::path& snapshot = plan.options.snapshot; !snapshot.empty()) {
        add_input(files, {snapshot, "snapshot"});
        // A canister's is a folder.
        for (const char* name :
             {"metadata.json", "wasm_module.bin", "wasm_memory.bin", "stable_memory.bin"})
            add_input(files, {snapshot / name, "snapshot"});
    }
    return files;
}

std::filesystem::path case_folder(const SorobanOptions& options, const std::string& name,
                                  bool is_one_of_several) {
    std::string leaf = printable(name);
    std::ranges::replace_if(leaf, [](char letter) { return letter == '/' || letter == '.'; }, '_');
    std::string folder = options.save_case.string();
    constexpr std::string_view placeholder = "{name}";
    if (const size_t at = folder.find(placeholder); at != std::string::npos) {
        return folder.replace(at, placeholder.size(), leaf);
    }
    return is_one_of_several ? options.save_case / leaf : options.save_case;
}

}  // namespace costprof::scenario

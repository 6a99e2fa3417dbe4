#include "project/canbench.hpp"

#include <sstream>

#include "project/canisters.hpp"
#include "project/config.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::project {
namespace {
namespace fs = std::filesystem;

std::map<std::string, std::string> read_variable_lines(const fs::path& file) {
    std::map<std::string, std::string> variables;
    std::istringstream lines(read_text_file(file, "file of variables"));
    size_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (trim(line).empty()) continue;
        const size_t comma = line.find(',');
        if (comma == std::string::npos)
            throw InputError("{}:{}: write it as NAME,VALUE", printable(file.string()), number);
        variables[std::string(trim(line.substr(0, comma)))] = trim(line.substr(comma + 1));
    }
    return variables;
}

record::Measurement read_measurement(const Config& given) {
    return {.instructions = given["instructions"].number(),
            .heap_increase = given["heap_increase"].number(),
            .stable_memory_increase = given["stable_memory_increase"].number()};
}

void read_results(Canbench& canbench) {
    if (first_file({canbench.results_file}).empty()) return;
    const Config results = Config::from_yaml(canbench.results_file);
    canbench.version = results["version"].text_or("");
    for (const auto& [name, bench] : results["benches"].members()) {
        record::BenchmarkResult& result = canbench.results[name];
        result.total = read_measurement(bench["total"]);
        for (const auto& [scope, measured] : bench["scopes"].members())
            result.scopes[scope] = read_measurement(measured);
    }
}

}  // namespace

fs::path canbench_file(const fs::path& folder) {
    const std::string chosen = environment_variable("CANBENCH_CFG_FILE");
    return (folder / (chosen.empty() ? "canbench.yml" : chosen)).lexically_normal();
}

Canbench read_canbench(const fs::path& folder) {
    const fs::path file = canbench_file(folder);
    if (first_file({file}).empty()) {
        throw InputError("there is no {}; name the folder in which canbench runs",
                         printable(file.string()));
    }
    const Config config = Config::from_yaml(file);
    // Paths are from where canbench runs, wherever the file is.
    const auto in_folder = [&](const std::string& path) {
        return (folder / path).lexically_normal();
    };
    Canbench canbench{
        .build_command = config["build_cmd"].text_or(""),
        .module = in_folder(config["wasm_path"].text()),
        .results_file = in_folder(config["results_path"].text_or("canbench_results.yml"))};
    if (config["init_args"]) {
        const Config hex = config["init_args"]["hex"];
        canbench.init_argument = hex.hex_bytes(hex.text());
    }
    if (config["stable_memory"])
        canbench.stable_memory = in_folder(config["stable_memory"]["file"].text());
    if (config["env_vars"])
        canbench.variables = read_variable_lines(in_folder(config["env_vars"]["file"].text()));
    read_results(canbench);
    return canbench;
}

}  // namespace costprof::project

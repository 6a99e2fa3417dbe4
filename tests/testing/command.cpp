#include "testing/command.hpp"

#include "testing/paths.hpp"

namespace costprof::testing {

Command profiler_command(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    Command command{.words = std::move(arguments), .directory = folder};
    command.words.insert(command.words.begin(), profiler_path());
    for (const char* variable : {"STELLAR_CONTRACT_ID", "STELLAR_NETWORK", "STELLAR_RPC_URL",
                                 "STELLAR_RPC_HEADERS", "STELLAR_NETWORK_PASSPHRASE"}) {
        command.environment[variable] = std::nullopt;
    }
    command.environment["STELLAR_CONFIG_HOME"] = folder / "stellar-config";
    return command;
}

Finished run_profiler(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    return run_command(profiler_command(std::move(arguments), folder));
}

}  // namespace costprof::testing

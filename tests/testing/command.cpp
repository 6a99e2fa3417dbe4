#include "testing/command.hpp"

#include "testing/paths.hpp"

namespace costprof::testing {

Command profiler_command(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    Command command{.words = std::move(arguments), .directory = folder};
    command.words.insert(command.words.begin(), profiler_path());
    for (const std::string name : {"ACCOUNT", "CONFIG_HOME", "CONTRACT_ID", "NETWORK",
                                   "NETWORK_PASSPHRASE", "RPC_HEADERS", "RPC_URL"}) {
        command.environment["STELLAR_" + name] = command.environment["SOROBAN_" + name] =
            std::nullopt;
    }
    command.environment["STELLAR_CONFIG_HOME"] = folder / "stellar-config";
    return command;
}

Finished run_profiler(std::vector<std::string> arguments, const std::filesystem::path& folder) {
    return run_command(profiler_command(std::move(arguments), folder));
}

}  // namespace costprof::testing

#include "cli/stellar_variables.hpp"

#include <sstream>

#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::cli {

void apply_network_variables(scenario::SorobanOptions& options) {
    scenario::RpcOptions& rpc = options.rpc;
    // A network named by a flag must not get another network's address, headers or passphrase.
    if (!rpc.network.empty()) return;
    if (rpc.url.empty()) rpc.url = environment_variable("STELLAR_RPC_URL");
    if (rpc.url.empty()) rpc.network = environment_variable("STELLAR_NETWORK");
    const std::string passphrase = environment_variable("STELLAR_NETWORK_PASSPHRASE");
    if (!options.network_passphrase && !passphrase.empty()) options.network_passphrase = passphrase;
    if (!rpc.headers.empty()) return;
    std::istringstream lines(environment_variable("STELLAR_RPC_HEADERS"));
    for (std::string line; std::getline(lines, line);) {
        if (!trim(line).empty()) rpc.headers.emplace_back(trim(line));
    }
}

void apply_call_variables(scenario::Flags& flags) {
    if (!flags.options.snapshot.empty() || !flags.scenario.empty()) return;
    const scenario::ModuleFlags& modules = flags.modules;
    const bool has_modules =
        !modules.wasm.empty() || !modules.extra_wasm.empty() || !modules.wasm_dirs.empty();
    if (flags.id.empty() && !has_modules) flags.id = environment_variable("STELLAR_CONTRACT_ID");
    if (flags.id.empty()) return;
    scenario::SorobanOptions& options = flags.options.soroban;
    apply_network_variables(options);
    const bool is_live = !options.rpc.url.empty() || !options.rpc.network.empty();
    if (is_live && options.source.empty()) options.source = environment_variable("STELLAR_ACCOUNT");
}

}  // namespace costprof::cli

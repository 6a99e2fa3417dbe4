#include "cli/stellar_variables.hpp"

#include <sstream>

#include "soroban/rpc/http.hpp"
#include "soroban/rpc/stellar_cli.hpp"
#include "support/text.hpp"

namespace costprof::cli {

using soroban::stellar_variable;

void apply_network_variables(scenario::SorobanOptions& options) {
    scenario::RpcOptions& rpc = options.rpc;
    // A network named by a flag must not get another network's address, headers or passphrase.
    if (!rpc.network.empty()) return;
    const std::string url = stellar_variable("RPC_URL");
    if (rpc.url.empty()) rpc.url = url;
    if (rpc.url.empty()) rpc.network = stellar_variable("NETWORK");
    const std::string passphrase = stellar_variable("NETWORK_PASSPHRASE");
    if (!options.network_passphrase && !passphrase.empty()) options.network_passphrase = passphrase;

    // The headers hold an API key. They go only to a URL, and not to another server than their own.
    const bool is_their_server =
        url.empty() || soroban::url_host(url) == soroban::url_host(rpc.url);
    if (!rpc.headers.empty() || rpc.url.empty() || !is_their_server) return;
    std::istringstream lines(stellar_variable("RPC_HEADERS"));
    for (std::string line; std::getline(lines, line);) {
        if (!trim(line).empty()) rpc.headers.emplace_back(trim(line));
    }
}

void apply_call_variables(scenario::Flags& flags) {
    if (!flags.options.snapshot.empty() || !flags.scenario.empty()) return;
    const scenario::ModuleFlags& modules = flags.modules;
    const bool has_modules =
        !modules.wasm.empty() || !modules.extra_wasm.empty() || !modules.wasm_dirs.empty();
    if (flags.id.empty() && !has_modules) flags.id = stellar_variable("CONTRACT_ID");
    if (flags.id.empty()) return;

    scenario::SorobanOptions& options = flags.options.soroban;
    apply_network_variables(options);
    const bool is_live = !options.rpc.url.empty() || !options.rpc.network.empty() ||
                         (!has_modules && soroban::names_network(flags.options));
    if (is_live && options.source.empty()) options.source = soroban::default_identity(options.rpc);
}

}  // namespace costprof::cli

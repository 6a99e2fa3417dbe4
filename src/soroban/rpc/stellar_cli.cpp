#include "soroban/rpc/stellar_cli.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "scenario/toml.hpp"
#include "soroban/xdr/bridge.hpp"
#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/json.hpp"
#include "soroban/xdr/protocols.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

namespace fs = std::filesystem;

struct BuiltInNetwork {
    std::string_view name;
    /// Mainnet has no public server.
    const char* url;
    const char* passphrase;
};

constexpr auto built_in_networks = std::to_array<BuiltInNetwork>({
    {"local", "http://localhost:8000/rpc", "Standalone Network ; February 2017"},
    {"futurenet", "https://rpc-futurenet.stellar.org", "Test SDF Future Network ; October 2022"},
    {"testnet", "https://soroban-testnet.stellar.org", "Test SDF Network ; September 2015"},
    {"mainnet", "", default_network_passphrase},
});

/// The nearest `.env`, from the working directory up.
std::map<std::string, std::string> dotenv_variables() {
    std::map<std::string, std::string> variables;
    std::error_code ignored;
    fs::path folder = fs::current_path(ignored);
    while (!fs::is_regular_file(folder / ".env", ignored)) {
        if (!folder.has_relative_path()) return variables;
        folder = folder.parent_path();
    }
    const std::string text = read_text_file(folder / ".env", "file of variables");
    for (const formats::Variable& variable : formats::dotenv_variables(to_rust(as_bytes(text))))
        variables.emplace(variable.name, variable.value);
    return variables;
}

fs::path stellar_config_folder(const scenario::RpcOptions& options) {
    if (!options.config_dir.empty()) return options.config_dir;
    if (fs::path folder = stellar_variable("CONFIG_HOME"); !folder.empty()) return folder;
    fs::path base = environment_variable("XDG_CONFIG_HOME");
    if (base.empty()) base = fs::path(environment_variable("HOME")) / ".config";
    std::error_code ignored;
    const bool has_only_old =
        !fs::exists(base / "stellar", ignored) && fs::exists(base / "soroban", ignored);
    return base / (has_only_old ? "soroban" : "stellar");
}

/// A name is never a path, so that it cannot lead to an identity's file.
std::optional<fs::path> stellar_config_file(const scenario::RpcOptions& options, const char* folder,
                                            const std::string& file_name) {
    const fs::path file = stellar_config_folder(options) / folder / file_name;
    std::error_code ignored;
    const bool found =
        file_name.find('/') == std::string::npos && fs::is_regular_file(file, ignored);
    return found ? std::optional(file) : std::nullopt;
}

std::vector<std::string> stellar_config_names(const scenario::RpcOptions& options,
                                              const char* folder) {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& file :
         fs::directory_iterator(stellar_config_folder(options) / folder, ignored)) {
        names.push_back(file.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

Json read_stellar_toml(const fs::path& file) {
    return scenario::parse_toml(read_text_file(file, "Stellar CLI's configuration"), file.string());
}

/// Empty unless there is a string at that JSON pointer.
std::string string_at(const Json& document, const char* path) {
    const Json::json_pointer pointer(path);
    return document.contains(pointer) && document[pointer].is_string()
               ? document[pointer].get<std::string>()
               : "";
}

std::string configured_default(const scenario::RpcOptions& options, const char* path) {
    const auto file = stellar_config_file(options, "", "config.toml");
    return file ? string_at(read_stellar_toml(*file), path) : "";
}

std::string default_network_name(const scenario::RpcOptions& options) {
    return configured_default(options, "/defaults/network");
}

Endpoint read_network_file(const fs::path& file) {
    const Json network = read_stellar_toml(file);
    Endpoint endpoint{.url = string_at(network, "/rpc_url"),
                      .passphrase = string_at(network, "/network_passphrase")};
    if (const Json headers = network.value("rpc_headers", Json()); headers.is_array()) {
        for (const Json& pair : headers) {
            endpoint.headers.push_back(string_at(pair, "/0") + ": " + string_at(pair, "/1"));
        }
    }
    return endpoint;
}

Endpoint named_network(const std::string& name, const scenario::RpcOptions& options) {
    if (const auto file = stellar_config_file(options, "network", name + ".toml")) {
        return read_network_file(*file);
    }
    std::vector<std::string> names = stellar_config_names(options, "network");
    for (const BuiltInNetwork& network : built_in_networks) {
        if (network.name == name) {
            return {.url = network.url, .passphrase = network.passphrase};
        }
        names.emplace_back(network.name);
    }
    throw InputError("there is no network named '{}' (`stellar network ls` lists them){}", name,
                     suggestion(name, names));
}

bool is_http_url(const std::string& url) {
    return url.starts_with("http://") || url.starts_with("https://");
}

/// The header is not shown, since it usually holds an API key.
void check_rpc_header(const std::string& header) {
    const size_t colon = header.find(':');
    if (colon == 0 || colon == std::string::npos ||
        header.find_first_of("\r\n") != std::string::npos) {
        throw InputError("an RPC header must be one line, written as 'Name: value'");
    }
}

}  // namespace

std::string stellar_variable(const std::string& name) {
    const std::map<std::string, std::string> from_file = dotenv_variables();
    for (const std::string& variable : {"SOROBAN_" + name, "STELLAR_" + name}) {
        if (const char* value = std::getenv(variable.c_str())) return value;
        if (from_file.contains(variable)) return from_file.at(variable);
    }
    return "";
}

std::string default_identity(const scenario::RpcOptions& options) {
    const std::string account = stellar_variable("ACCOUNT");
    return account.empty() ? configured_default(options, "/defaults/identity") : account;
}

bool names_network(const scenario::Options& options) {
    const scenario::RpcOptions& rpc = options.soroban.rpc;
    return !rpc.url.empty() || !rpc.network.empty() || !default_network_name(rpc).empty();
}

Endpoint find_endpoint(const scenario::SorobanOptions& options) {
    const scenario::RpcOptions& rpc = options.rpc;
    Endpoint endpoint{.url = rpc.url};
    if (rpc.url.empty()) {
        const std::string name = rpc.network.empty() ? default_network_name(rpc) : rpc.network;
        if (name.empty()) {
            throw InputError("name the network with {} NAME or {} URL", Setting::network,
                             Setting::rpc_url);
        }
        endpoint = named_network(name, rpc);
        if (!is_http_url(endpoint.url)) {
            throw InputError("no RPC server is set for {}; give a provider's with {}", name,
                             Setting::rpc_url);
        }
    } else if (!is_http_url(rpc.url)) {
        throw InputError("{} must start with https:// or http://", Setting::rpc_url);
    }
    endpoint.passphrase = options.network_passphrase.value_or(endpoint.passphrase);
    endpoint.headers.insert(endpoint.headers.end(), rpc.headers.begin(), rpc.headers.end());
    std::ranges::for_each(endpoint.headers, check_rpc_header);
    return endpoint;
}

std::optional<std::string> find_alias(const std::string& name, const Hash& network_id,
                                      const scenario::RpcOptions& options) {
    if (name == "native") {
        return address_of(native_asset_preimage(), network_id);
    }
    const auto file = stellar_config_file(options, "contract-ids", name + ".json");
    if (!file) {
        return std::nullopt;
    }
    const Json alias = parse_json(read_text_file(*file, "alias"), "the alias " + file->string());
    const Json ids = alias.contains("ids") ? alias["ids"] : Json();
    for (const auto& id : ids.items()) {
        if (sha256(as_bytes(id.key())) != network_id) {
            continue;
        }
        if (!id.value().is_string() || !is_contract_address(id.value().get<std::string>())) {
            throw InputError("{} holds no contract's address; add the alias again", file->string());
        }
        return id.value().get<std::string>();
    }
    return std::nullopt;
}

std::map<std::string, std::string> aliases_by_address(const Hash& network_id,
                                                      const scenario::RpcOptions& options) {
    std::map<std::string, std::string> aliases;
    for (const std::string& name : stellar_config_names(options, "contract-ids")) {
        try {
            if (const auto contract = find_alias(name, network_id, options)) {
                aliases.emplace(*contract, name);
            }
        } catch (const InputError&) {
            continue;
        }
    }
    return aliases;
}

std::optional<std::string> find_cli_address(const std::string& name, const Hash& network_id,
                                            const scenario::RpcOptions& options) {
    if (auto contract = find_alias(name, network_id, options)) {
        return contract;
    }
    if (name.starts_with('-') || !stellar_config_file(options, "identity", name + ".toml")) {
        return std::nullopt;
    }
    const Finished asked =
        run_command({.words = {"stellar", "keys", "address", name, "--config-dir",
                               stellar_config_folder(options).string()}});
    std::string address(trim(asked.out));
    if (asked.status != 0 || !parse_address(address)) {
        throw InputError(
            "'{0}' is an identity of the Stellar CLI, but `stellar keys address {0}` gave no "
            "address; write its G... address instead",
            name);
    }
    return address;
}

}  // namespace costprof::soroban

#pragma once

// What the Stellar CLI keeps on disk: networks, contract aliases and identities.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenario/plan.hpp"
#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

struct Endpoint {
    std::string url;
    /// "Name: value".
    std::vector<std::string> headers;
    /// Empty if only the server can tell.
    std::string passphrase;
};

/// `STELLAR_NAME`, as the CLI reads it: from the environment, else from `.env`. The older
/// `SOROBAN_NAME` comes first. Empty if it is not set.
std::string stellar_variable(const std::string& name);

/// The account that the CLI sends from: a name, an address or a secret. May be empty.
std::string default_identity(const scenario::RpcOptions& options);

/// Whether a server is named: by a URL, by a network, or by the Stellar CLI's default network.
bool names_network(const scenario::Options& options);

/// The first of those three. Throws `InputError` if there is none.
Endpoint find_endpoint(const scenario::SorobanOptions& options);

/// The strkey of a contract alias on that network, `native` included.
std::optional<std::string> find_alias(const std::string& name, const Hash& network_id,
                                      const scenario::RpcOptions& options);

/// Every alias on that network. A file that cannot be read names nothing.
std::map<std::string, std::string> aliases_by_address(const Hash& network_id,
                                                      const scenario::RpcOptions& options);

/// An alias, else an identity. An identity's file holds its secret key, so it is never opened:
/// `stellar keys address` is asked.
std::optional<std::string> find_cli_address(const std::string& name, const Hash& network_id,
                                            const scenario::RpcOptions& options);

}  // namespace costprof::soroban

#pragma once

// A Stellar RPC server on loopback. It follows the published schemas and limits, and its one
// validator is the reference.

#include <deque>
#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "loopback_server.hpp"
#include "testing/reference.hpp"

namespace costprof::testing {

class MockNetwork {
public:
    using Json = soroban::Json;

    /// Starts from the case's state and settings, on mainnet's passphrase.
    explicit MockNetwork(const soroban::Case& start);

    /// Applies a transaction in a ledger of its own, closes ten more, and returns its hash. If it
    /// fails, `error` must be the failure's `ScError`.
    std::string submit(const Bytes& envelope, const Json& error = {});

    /// Rewrites an entry in the latest ledger, as another transaction would.
    void edit(const Bytes& key, const char* pointer, const Json& value);

    [[nodiscard]] std::string url() const { return m_server.url(); }
    [[nodiscard]] size_t count(const std::string& method) const;
    [[nodiscard]] std::vector<HttpRequest> requests() const;

    // Change these only between runs of the command.
    soroban::Ledger ledger;
    soroban::NetworkConfig config;
    /// Results of `getTransaction`, by hash.
    std::map<std::string, Json> transactions;
    /// What the reference made of the last transaction.
    ReferenceOutcome last_outcome;
    /// Each is given once in place of a true answer to that method.
    std::map<std::string, std::deque<HttpAnswer>> faults;
    bool keeps_diagnostics = true;
    bool serves_ledgers = true;

private:
    HttpAnswer handle(const HttpRequest& request);
    [[nodiscard]] Json result_of(const std::string& method, const Json& params) const;
    [[nodiscard]] Json ledger_entries(const Json& keys) const;
    [[nodiscard]] Json header() const;
    Json apply_changes();

    std::map<uint32_t, Json> m_headers;
    mutable std::mutex m_mutex;
    std::vector<HttpRequest> m_requests;
    LoopbackServer m_server;
};

}  // namespace costprof::testing

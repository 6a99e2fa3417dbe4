#pragma once

// JSON-RPC over HTTP. Every method that we call only reads, so any request may be repeated.

#include <string>

#include "soroban/rpc/http.hpp"
#include "soroban/rpc/stellar_cli.hpp"
#include "soroban/xdr/json.hpp"

namespace costprof::soroban {

class RpcClient {
public:
    RpcClient(const Endpoint& endpoint, double timeout_seconds);

    /// The reply's `result`. A busy server or a cut connection is tried again, after longer and
    /// longer waits. Throws `InputError`.
    Json call(const std::string& method, const Json& params, const StopToken& stop);

    /// "the RPC server at rpc.example".
    [[nodiscard]] const std::string& name() const { return m_name; }

private:
    [[nodiscard]] std::string explain(const HttpReply& reply) const;
    [[nodiscard]] Json parsed_reply(const std::string& method, const std::string& body) const;
    [[nodiscard]] Json result_of(const std::string& method, Json reply) const;

    HttpClient m_http;
    std::string m_name;
    double m_timeout_seconds;
    /// The parts of the URL and the headers, which a server may quote back.
    std::vector<std::string> m_secrets;
    int m_next_id = 1;
};

}  // namespace costprof::soroban

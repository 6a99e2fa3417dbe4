#pragma once

// POST requests through libcurl, which is loaded on first use: with the libraries that it needs,
// it would slow the start of every command.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "support/stop.hpp"

namespace costprof::soroban {

struct HttpReply {
    enum class Transfer : uint8_t {
        complete,
        broken,  ///< refused or cut; worth another try
        timed_out,
        failed,  ///< for good: no such host, a bad certificate, a reply that is too long
    };
    Transfer transfer = Transfer::complete;
    /// Why the transfer is not complete.
    std::string problem;
    long status = 0;
    std::string body;
    double retry_after_seconds = 0;
};

/// Keeps its connection between requests. Redirects are not followed, since headers hold API keys.
class HttpClient {
public:
    HttpClient(const std::string& url, const std::vector<std::string>& headers,
               double timeout_seconds);
    ~HttpClient();

    HttpReply post_json(const std::string& body, const StopToken& stop);

private:
    struct Connection;
    std::unique_ptr<Connection> m_connection;
};

/// "rpc.example:8000": a URL without its password and its path, either of which may be a secret.
std::string url_host(const std::string& url);

}  // namespace costprof::soroban

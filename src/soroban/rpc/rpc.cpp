#include "soroban/rpc/rpc.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

constexpr int most_attempts = 4;
constexpr double first_wait_seconds = 0.25;
constexpr double longest_wait_seconds = 10;
constexpr long http_ok = 200;
constexpr long http_too_many_requests = 429;

bool deserves_retry(const HttpReply& reply) {
    if (reply.transfer != HttpReply::Transfer::complete) {
        return reply.transfer == HttpReply::Transfer::broken;
    }
    return reply.status == http_too_many_requests || reply.status >= 500;
}

/// A method's time-out and its full queue are errors under status 200.
bool says_busy(const Json& reply) {
    constexpr int timed_out = -32001;
    if (!reply.contains("error") || !reply["error"].is_object()) return false;
    const Json& error = reply["error"];
    return error.value("code", Json()) == timed_out ||
           error.value("message", Json()).dump().find("queue limit") != std::string::npos;
}

std::vector<std::string> secrets_of(const Endpoint& endpoint) {
    constexpr size_t shortest = 6;
    std::string text = endpoint.url.substr(endpoint.url.find("://"));
    text.erase(text.find(url_host(endpoint.url)), url_host(endpoint.url).size());
    for (const std::string& header : endpoint.headers) text += header.substr(header.find(':'));
    std::vector<std::string> secrets;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find_first_of(":/?&=@ ", start), text.size());
        if (end - start >= shortest) secrets.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return secrets;
}

void wait_unless_interrupted(double seconds, const StopToken& stop) {
    using Clock = std::chrono::steady_clock;
    const auto end = Clock::now() + std::chrono::duration<double>(seconds);
    while (Clock::now() < end && !stop.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
    }
}

std::string advice_for_status(long status) {
    if (status == http_too_many_requests) {
        return "it limits the rate of requests, so wait or use another server";
    }
    if (status == 401 || status == 403) {
        return "give its API key with " + placeholder(Setting::rpc_header);
    }
    return status >= 500 ? "try later, or use another server"
                         : "check " + placeholder(Setting::rpc_url);
}

}  // namespace

RpcClient::RpcClient(const Endpoint& endpoint, double timeout_seconds)
    : m_http(endpoint.url, endpoint.headers, timeout_seconds),
      m_name("the RPC server at " + printable(url_host(endpoint.url))),
      m_timeout_seconds(timeout_seconds),
      m_secrets(secrets_of(endpoint)) {}

Json RpcClient::call(const std::string& method, const Json& params, const StopToken& stop) {
    Json request = {{"jsonrpc", "2.0"}, {"id", m_next_id++}, {"method", method}};
    if (!params.is_null()) {
        request["params"] = params;
    }
    const std::string body = request.dump();
    double wait = first_wait_seconds;
    for (int attempt = 1;; ++attempt, wait *= 2) {
        const HttpReply reply = m_http.post_json(body, stop);
        if (stop.stop_requested()) {
            throw InputError("interrupted while waiting for {}", m_name);
        }
        if (reply.transfer == HttpReply::Transfer::complete && reply.status == http_ok) {
            Json parsed = parsed_reply(method, reply.body);
            if (!says_busy(parsed)) return result_of(method, std::move(parsed));
            if (attempt == most_attempts)
                throw InputError(
                    "{} failed {} times: {} is overloaded; try later, or use another server",
                    method, attempt, m_name);
        } else if (attempt == most_attempts || !deserves_retry(reply)) {
            throw InputError("{} failed{}: {}", method,
                             attempt > 1 ? fmt::format(" {} times", attempt) : "", explain(reply));
        }
        wait_unless_interrupted(std::clamp(reply.retry_after_seconds, wait, longest_wait_seconds),
                                stop);
    }
}

std::string RpcClient::explain(const HttpReply& reply) const {
    if (reply.transfer == HttpReply::Transfer::timed_out) {
        return fmt::format("{} did not answer within {} s; check {}, or raise {}", m_name,
                           m_timeout_seconds, Setting::rpc_url, Setting::rpc_timeout);
    }
    if (reply.transfer != HttpReply::Transfer::complete) {
        return fmt::format("the connection to {} failed ({}); check {} and your connection", m_name,
                           reply.problem, Setting::rpc_url);
    }
    return fmt::format("{} answered with HTTP {}; {}", m_name, reply.status,
                       advice_for_status(reply.status));
}

Json RpcClient::parsed_reply(const std::string& method, const std::string& body) const {
    try {
        return parse_json(body, fmt::format("the reply to {} from {}", method, m_name));
    } catch (const InputError& error) {
        throw InputError("{}; check that {} names a Stellar RPC server", error.what(),
                         Setting::rpc_url);
    }
}

Json RpcClient::result_of(const std::string& method, Json reply) const {
    if (reply.contains("error") && !reply["error"].is_null()) {
        const Json& error = reply["error"];
        std::string message =
            (error.contains("message") ? error["message"] : error).dump().substr(0, 1000);
        for (const std::string& secret : m_secrets) {
            for (size_t at = 0; (at = message.find(secret, at)) != std::string::npos; ++at)
                message.replace(at, secret.size(), "…");
        }
        throw InputError("{} refused {}: {}", m_name, method, printable(message.substr(0, 300)));
    }
    if (!reply.contains("result") || !reply["result"].is_object()) {
        throw InputError(
            "the reply to {} from {} has no result; check that {} names a Stellar RPC server",
            method, m_name, Setting::rpc_url);
    }
    return std::move(reply["result"]);
}

}  // namespace costprof::soroban

#pragma once

// An HTTP server on a free port of 127.0.0.1, which misbehaves on demand.

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace costprof::testing {

struct HttpRequest {
    std::string head;
    std::string body;
};

struct HttpAnswer {
    enum class Manner : uint8_t { whole, cut_short, silent };
    int status = 200;
    std::string body;
    /// Each ends in CRLF.
    std::string headers;
    Manner manner = Manner::whole;
};

class LoopbackServer {
public:
    /// The handler runs on the server's thread, for one request at a time.
    explicit LoopbackServer(std::function<HttpAnswer(const HttpRequest&)> handler);
    ~LoopbackServer();
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;

    [[nodiscard]] std::string url() const;

private:
    void serve();
    void answer(int connection);

    std::function<HttpAnswer(const HttpRequest&)> m_handler;
    int m_listener;
    uint16_t m_port = 0;
    std::vector<int> m_left_waiting;
    std::atomic<bool> m_stopping = false;
    std::thread m_thread;
};

}  // namespace costprof::testing

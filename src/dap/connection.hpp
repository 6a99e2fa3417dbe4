#pragma once

// The client, on this process's standard input and output. A thread reads, so that a request can
// pause a run, and a client that leaves can end one.

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "dap/framing.hpp"
#include "support/stop.hpp"

namespace costprof::dap {

struct Request {
    int64_t seq = 0;
    std::string command;
    /// Always an object.
    Json arguments;
};

/// Its members may be used on any thread.
class Connection {
public:
    /// Takes both streams for itself. The rest of the process then reads nothing from standard
    /// input, and its standard output goes to standard error. `stop` closes the connection.
    explicit Connection(const StopToken& stop);
    ~Connection();
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;

    /// Stops once the client has left, or has asked to end the session.
    [[nodiscard]] const StopToken& ended() const { return m_ended; }

    /// Whether `next` would return at once.
    [[nodiscard]] bool is_ready() const { return m_is_ready.load(std::memory_order_relaxed); }
    /// Returns `is_ready`.
    bool wait_for(std::chrono::milliseconds most);
    /// Waits for one. Nothing once the client has left.
    std::optional<Request> next();

    /// A null `body` is left out.
    void respond(const Request& request, Json body = {});
    void refuse(const Request& request, std::string_view reason);
    void notify(std::string_view event, Json body = {});
    /// `category` is the protocol's: "console", "important".
    void print(std::string_view text, std::string_view category = "console");

private:
    void read_all();
    void take(const Json& message);
    void send(Json message);

    StopToken m_stop;
    StopToken m_ended;
    int m_input;
    int m_output;

    std::mutex m_writing;
    int64_t m_seq = 0;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Request> m_requests;
    bool m_is_closed = false;
    std::atomic<bool> m_is_ready = false;
    std::thread m_reader;
};

/// While one exists, all that this process and its children print goes to the client's console.
class ForwardedOutput {
public:
    explicit ForwardedOutput(Connection& connection);
    ~ForwardedOutput();
    ForwardedOutput(const ForwardedOutput&) = delete;
    ForwardedOutput& operator=(const ForwardedOutput&) = delete;

private:
    int m_error;
    int m_pipe = -1;
    std::atomic<bool> m_is_done = false;
    std::thread m_forwarder;
};

}  // namespace costprof::dap

#include "dap/connection.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::dap {
namespace {

/// One that the programs that we start do not get.
int private_copy(int descriptor) {
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (copy < 0) {
        throw InputError("cannot use the standard streams: {}; let an editor start this command",
                         std::generic_category().message(errno));
    }
    return copy;
}

/// Waits a moment at most, and so may give no bytes. Nothing at the end of the stream.
std::optional<std::string> read_some(int descriptor) {
    constexpr int milliseconds = 20;
    pollfd wanted{descriptor, POLLIN, 0};
    if (poll(&wanted, 1, milliseconds) <= 0) return "";
    std::array<char, 1 << 16> bytes{};
    const ssize_t count = read(descriptor, bytes.data(), bytes.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) return "";
    if (count <= 0) return std::nullopt;
    return std::string(bytes.data(), static_cast<size_t>(count));
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        pollfd wanted{descriptor, POLLOUT, 0};
        poll(&wanted, 1, -1);
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (count > 0) bytes.remove_prefix(static_cast<size_t>(count));
    }
    return true;
}

Json response_to(const Request& request, bool success) {
    return {{"type", "response"},
            {"request_seq", request.seq},
            {"command", request.command},
            {"success", success}};
}

}  // namespace

Connection::Connection(const StopToken& stop)
    : m_stop(stop.child()),
      m_ended(m_stop.child()),
      m_input(private_copy(STDIN_FILENO)),
      m_output(private_copy(STDOUT_FILENO)) {
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(nothing, STDIN_FILENO);
    close(nothing);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    m_reader = std::thread([this] { read_all(); });
}

Connection::~Connection() {
    m_stop.request_stop();
    m_reader.join();
    close(m_input);
    close(m_output);
}

void Connection::read_all() {
    MessageReader reader;
    while (!m_stop.stop_requested()) {
        const std::optional<std::string> bytes = read_some(m_input);
        if (!bytes) break;
        reader.add(*bytes);
        for (bool may_have_more = true; may_have_more;) {
            try {
                const std::optional<Json> message = reader.next();
                may_have_more = message.has_value();
                if (message) take(*message);
            } catch (const InputError& error) {
                print(fmt::format("Ignored: {}\n", error.what()), "important");
            }
        }
    }
    m_ended.request_stop();
    const std::scoped_lock lock(m_mutex);
    m_is_ready = m_is_closed = true;
    m_changed.notify_all();
}

void Connection::take(const Json& message) {
    const auto member = [&](const char* key) {
        return message.contains(key) ? message.at(key) : Json();
    };
    const Json seq = member("seq");
    if (member("type") != "request" || !seq.is_number_integer() || seq < 1 || seq > INT32_MAX)
        throw InputError("a message is not a request with a positive `seq`");
    const Json command = member("command");
    Request request{seq, command.is_string() ? command.get<std::string>() : "",
                    member("arguments")};
    // Lua and PHP write an empty object as an empty list.
    if (request.arguments.empty()) request.arguments = Json::object();
    if (!command.is_string() || !request.arguments.is_object())
        return refuse(request, "a request has a `command` as text, and `arguments` as an object");
    if (request.command == "disconnect" || request.command == "terminate") m_ended.request_stop();
    const std::scoped_lock lock(m_mutex);
    m_requests.push_back(std::move(request));
    m_is_ready = true;
    m_changed.notify_all();
}

bool Connection::wait_for(std::chrono::milliseconds most) {
    std::unique_lock lock(m_mutex);
    return m_changed.wait_for(lock, most, [this] { return is_ready(); });
}

std::optional<Request> Connection::next() {
    std::unique_lock lock(m_mutex);
    m_changed.wait(lock, [this] { return is_ready(); });
    if (m_requests.empty()) return std::nullopt;
    Request request = std::move(m_requests.front());
    m_requests.pop_front();
    m_is_ready = m_is_closed || !m_requests.empty();
    return request;
}

void Connection::send(Json message) {
    const std::scoped_lock lock(m_writing);
    message["seq"] = ++m_seq;
    if (!write_all(m_output, framed(message))) m_stop.request_stop();
}

void Connection::respond(const Request& request, Json body) {
    Json response = response_to(request, true);
    if (!body.is_null()) response["body"] = std::move(body);
    send(std::move(response));
}

void Connection::refuse(const Request& request, std::string_view reason) {
    Json response = response_to(request, false);
    response["message"] = printable_lines(reason);
    // As a variable, so that braces in it are not taken for one.
    response["body"]["error"] = {{"id", 1},
                                 {"format", "{_reason}"},
                                 {"variables", {{"_reason", response["message"]}}},
                                 {"showUser", request.command == "launch"}};
    send(std::move(response));
}

void Connection::notify(std::string_view event, Json body) {
    Json message{{"type", "event"}, {"event", event}};
    if (!body.is_null()) message["body"] = std::move(body);
    send(std::move(message));
}

void Connection::print(std::string_view text, std::string_view category) {
    notify("output", {{"category", category}, {"output", printable_lines(text)}});
}

ForwardedOutput::ForwardedOutput(Connection& connection) : m_error(private_copy(STDERR_FILENO)) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
    m_pipe = private_copy(ends[0]);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(ends[1], stream);
    for (const int end : ends) close(end);
    m_forwarder = std::thread([this, &connection] {
        std::string text;
        for (;;) {
            // A build may leave a server running that has the pipe, so its end may never come.
            const bool is_last = m_is_done;
            const std::optional<std::string> bytes = read_some(m_pipe);
            if (!bytes || (is_last && bytes->empty())) break;
            text += *bytes;
            const size_t lines = text.rfind('\n') + 1;
            if (lines != 0) connection.print(std::string_view(text).substr(0, lines));
            text.erase(0, lines);
        }
        if (!text.empty()) connection.print(text + "\n");
    });
}

ForwardedOutput::~ForwardedOutput() {
    std::fflush(stdout);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(m_error, stream);
    m_is_done = true;
    m_forwarder.join();
    close(m_pipe);
    close(m_error);
}

}  // namespace costprof::dap

#include "loopback_server.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

namespace costprof::testing {
namespace {

std::optional<HttpRequest> whole_request(const std::string& received) {
    const std::string length_header = "Content-Length: ";
    const size_t head_end = received.find("\r\n\r\n");
    if (head_end == std::string::npos) {
        return std::nullopt;
    }
    HttpRequest request{received.substr(0, head_end), received.substr(head_end + 4)};
    const size_t length_at = request.head.find(length_header) + length_header.size();
    return request.body.size() < std::stoul(request.head.substr(length_at))
               ? std::nullopt
               : std::optional(request);
}

std::optional<HttpRequest> receive_request(int connection) {
    std::string received;
    std::array<char, 65536> chunk{};
    for (ssize_t size = 0; (size = read(connection, chunk.data(), chunk.size())) > 0;) {
        received.append(chunk.data(), size);
        if (auto request = whole_request(received)) {
            return request;
        }
    }
    return std::nullopt;
}

void send_all(int connection, std::string_view text) {
    for (ssize_t sent = 0; !text.empty() && sent >= 0;
         text.remove_prefix(std::max<ssize_t>(sent, 0))) {
        sent = send(connection, text.data(), text.size(), MSG_NOSIGNAL);
    }
}

}  // namespace

LoopbackServer::LoopbackServer(std::function<HttpAnswer(const HttpRequest&)> handler)
    : m_handler(std::move(handler)), m_listener(socket(AF_INET, SOCK_STREAM, 0)) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof(address);
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(m_listener, generic, size) != 0 || listen(m_listener, SOMAXCONN) != 0 ||
        getsockname(m_listener, generic, &size) != 0) {
        throw std::runtime_error("cannot listen on the loopback interface");
    }
    m_port = ntohs(address.sin_port);
    m_thread = std::thread([this] { serve(); });
}

LoopbackServer::~LoopbackServer() {
    m_stopping = true;
    m_thread.join();
    std::ranges::for_each(m_left_waiting, close);
    close(m_listener);
}

std::string LoopbackServer::url() const {
    return fmt::format("http://127.0.0.1:{}", m_port);
}

void LoopbackServer::serve() {
    while (!m_stopping) {
        pollfd waiting{m_listener, POLLIN, 0};
        if (poll(&waiting, 1, 10) > 0) {
            answer(accept(m_listener, nullptr, nullptr));
        }
    }
}

void LoopbackServer::answer(int connection) {
    if (const auto request = receive_request(connection)) {
        const HttpAnswer reply = m_handler(*request);
        if (reply.manner == HttpAnswer::Manner::silent) {
            m_left_waiting.push_back(connection);
            return;
        }
        const size_t size = reply.body.size();
        send_all(
            connection,
            fmt::format(
                "HTTP/1.1 {} Status\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}",
                reply.status, size, reply.headers,
                reply.body.substr(0, reply.manner == HttpAnswer::Manner::whole ? size : size / 2)));
    }
    close(connection);
}

}  // namespace costprof::testing

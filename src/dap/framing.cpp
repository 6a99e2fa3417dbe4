#include "dap/framing.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "support/error.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

namespace costprof::dap {
namespace {

constexpr std::string_view end_of_header = "\r\n\r\n";

/// The rest of a message that was dropped may come before the header's name.
size_t content_length(std::string header) {
    constexpr std::string_view name = "content-length:";
    std::ranges::transform(header, header.begin(), [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
    const size_t found = header.rfind(name);
    if (found == std::string::npos) throw InputError("a message has no Content-Length header");
    const std::string_view rest = std::string_view(header).substr(found + name.size());
    const std::string_view digits = trim(rest.substr(0, rest.find('\r')));
    size_t length = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
    if (error != std::errc() || end != digits.data() + digits.size() ||
        length > MessageReader::max_message_bytes) {
        throw InputError("a message's Content-Length is not a number of at most {}",
                         with_commas(MessageReader::max_message_bytes));
    }
    return length;
}

}  // namespace

std::optional<Json> MessageReader::next() {
    if (!m_length) {
        const size_t end = m_buffer.find(end_of_header);
        if (end == std::string::npos) {
            if (m_buffer.size() <= 2 * max_header_bytes) return std::nullopt;
            m_buffer.erase(0, m_buffer.size() - max_header_bytes);
            throw InputError("a message's header is longer than {} bytes", max_header_bytes);
        }
        std::string header = m_buffer.substr(0, end);
        m_buffer.erase(0, end + end_of_header.size());
        m_length = content_length(std::move(header));
    }
    if (m_buffer.size() < *m_length) return std::nullopt;
    const std::string body = m_buffer.substr(0, *m_length);
    m_buffer.erase(0, body.size());
    m_length.reset();
    return parse_json(body, "a message");
}

std::string framed(const Json& message) {
    const std::string body = message.dump(-1, ' ', false, Json::error_handler_t::replace);
    return fmt::format("Content-Length: {}{}{}", body.size(), end_of_header, body);
}

}  // namespace costprof::dap

#pragma once

// The protocol's messages as bytes: a `Content-Length` header, an empty line, and that much JSON.

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace costprof::dap {

using Json = nlohmann::json;

class MessageReader {
public:
    static constexpr size_t max_header_bytes = 4096;
    static constexpr size_t max_message_bytes = size_t{16} << 20;

    void add(std::string_view bytes) { m_buffer += bytes; }

    /// Nothing until a whole message has come. Throws `InputError` for a malformed one, which is
    /// dropped, so that the next can be read.
    std::optional<Json> next();

private:
    std::string m_buffer;
    /// Of the message whose header has been read.
    std::optional<size_t> m_length;
};

std::string framed(const Json& message);

}  // namespace costprof::dap

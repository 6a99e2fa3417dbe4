#include "support/bytes.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace costprof {
namespace {
constexpr std::string_view base64_alphabet =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
}

std::string to_hex(ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string hex;
    hex.reserve(bytes.size() * 2);
    for (const uint8_t byte : bytes) {
        hex += digits[byte >> 4];
        hex += digits[byte & 15];
    }
    return hex;
}

std::optional<Bytes> from_hex(std::string_view hex) {
    if (hex.size() % 2 != 0) return std::nullopt;
    Bytes bytes(hex.size() / 2);
    for (size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = &hex[2 * i];
        if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2) return std::nullopt;
    }
    return bytes;
}

std::string to_base64(ByteView bytes) {
    std::string text;
    text.reserve((bytes.size() + 2) / 3 * 4);
    for (size_t at = 0; at < bytes.size(); at += 3) {
        const size_t present = std::min<size_t>(3, bytes.size() - at);
        uint32_t group = 0;
        for (size_t i = 0; i < 3; ++i) group = group << 8 | (i < present ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; ++i) {
            text += i <= present ? base64_alphabet[group >> (18 - 6 * i) & 63] : '=';
        }
    }
    return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
    Bytes bytes;
    uint32_t pending = 0;
    unsigned pending_bits = 0;
    bool padded = false;
    for (const char character : text) {
        if (std::isspace(static_cast<unsigned char>(character)) != 0) continue;
        if (character == '=') {
            padded = true;
            continue;
        }
        const size_t digit = base64_alphabet.find(character);
        if (digit == std::string_view::npos || padded) return std::nullopt;
        pending = pending << 6 | static_cast<uint32_t>(digit);
        pending_bits += 6;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            bytes.push_back(static_cast<uint8_t>(pending >> pending_bits));
        }
    }
    if (pending_bits == 6) return std::nullopt;
    return bytes;
}

}  // namespace costprof

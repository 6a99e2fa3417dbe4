#pragma once

#include <string_view>

#include "wasm/module.hpp"

namespace costprof::wasm {

/// A cursor over the binary format's primitives. Every read is bounded, and throws `InputError`.
class Reader {
public:
    /// `origin` is where `bytes` lie in the file, for messages.
    explicit Reader(ByteView bytes, size_t origin = 0) : m_bytes(bytes), m_origin(origin) {}

    [[nodiscard]] uint32_t position() const { return static_cast<uint32_t>(m_position); }
    [[nodiscard]] size_t remaining() const { return m_bytes.size() - m_position; }
    [[nodiscard]] bool done() const { return remaining() == 0; }

    [[nodiscard]] uint8_t peek() const {
        if (done()) fail("unexpected end");
        return m_bytes[m_position];
    }
    uint8_t byte() {
        const uint8_t value = peek();
        ++m_position;
        return value;
    }
    uint32_t u32() { return peek() < 0x80 ? byte() : static_cast<uint32_t>(unsigned_leb(32)); }
    uint64_t unsigned_leb(unsigned bits);
    int64_t signed_leb(unsigned bits);
    ByteView bytes(size_t size);
    /// A length and that much valid UTF-8.
    std::string_view name();
    ValueType value_type();
    /// Reads a vector's length. Fails if it exceeds `limit` or the number of bytes left.
    uint32_t count(uint32_t limit, std::string_view what);

    [[noreturn]] void fail(std::string_view cause) const;

private:
    ByteView m_bytes;
    size_t m_origin;
    size_t m_position = 0;
};

}  // namespace costprof::wasm

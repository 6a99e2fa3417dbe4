#include "wasm/reader.hpp"

#include "support/text.hpp"
#include "wasm/limits.hpp"

namespace costprof::wasm {

uint64_t Reader::unsigned_leb(unsigned bits) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < bits; shift += 7) {
        const uint8_t next = byte();
        value |= uint64_t{next & 0x7fU} << shift;
        if ((next & 0x80) != 0) continue;
        if (bits - shift < 7 && next >> (bits - shift) != 0) fail("integer too large");
        return value;
    }
    fail("integer representation too long");
}

int64_t Reader::signed_leb(unsigned bits) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < bits; shift += 7) {
        const uint8_t next = byte();
        value |= uint64_t{next & 0x7fU} << shift;
        if ((next & 0x80) != 0) continue;
        if (bits - shift < 7) {
            // The unused high bits must all equal the sign bit.
            const unsigned top = next >> (bits - shift - 1);
            if (top != 0 && top != 0x7fU >> (bits - shift - 1)) fail("integer too large");
        }
        if ((next & 0x40) != 0 && shift + 7 < 64) value |= ~uint64_t{0} << (shift + 7);
        return static_cast<int64_t>(value);
    }
    fail("integer representation too long");
}

ByteView Reader::bytes(size_t size) {
    if (size > remaining()) fail("unexpected end");
    m_position += size;
    return m_bytes.subspan(m_position - size, size);
}

std::string_view Reader::name() {
    const ByteView text = bytes(count(limits::name_bytes, "bytes in a name"));
    if (!is_utf8(as_text(text))) fail("a name is not valid UTF-8");
    return as_text(text);
}

ValueType Reader::value_type() {
    const auto type = static_cast<ValueType>(byte());
    if (type_name(type).empty()) {
        fail(fmt::format("unknown value type 0x{:02x}", static_cast<unsigned>(type)));
    }
    return type;
}

uint32_t Reader::count(uint32_t limit, std::string_view what) {
    const uint32_t value = u32();
    if (value > remaining()) fail(fmt::format("unexpected end: no room for {} {}", value, what));
    if (value > limit) fail(fmt::format("{} {}, where the limit is {}", value, what, limit));
    return value;
}

void Reader::fail(std::string_view cause) const {
    throw InputError("invalid Wasm module at byte 0x{:x}: {}", m_origin + m_position, cause);
}

}  // namespace costprof::wasm

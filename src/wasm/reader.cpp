#include "wasm/reader.hpp"

#include "wasm/limits.hpp"

namespace costprof::wasm {
namespace {

bool is_utf8(ByteView text) {
    constexpr std::array<uint32_t, 4> least{0, 0x80, 0x800, 0x10000};
    for (size_t at = 0; at < text.size();) {
        const uint8_t lead = text[at++];
        if (lead < 0x80) continue;
        if (lead < 0xc0 || lead >= 0xf8) return false;
        const size_t more = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
        uint32_t point = lead & (0x3fU >> more);
        for (size_t i = 0; i < more; ++i, ++at) {
            if (at == text.size() || (text[at] & 0xc0) != 0x80) return false;
            point = (point << 6) | (text[at] & 0x3fU);
        }
        const bool surrogate = point >= 0xd800 && point < 0xe000;
        if (point < least[more] || point > 0x10ffff || surrogate) return false;
    }
    return true;
}

}  // namespace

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
            // The sign, and the bits above it, which must repeat it.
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
    if (!is_utf8(text)) fail("a name is not valid UTF-8");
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

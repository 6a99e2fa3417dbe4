// Every number is LEB128:
//   map    = version fingerprint size byte* count origin*
//   origin = offset-step certain place count place*
//   place  = count offset*

#include "symbols/matching/symbol_map.hpp"

#include <limits>

#include "wasm/reader.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

constexpr uint32_t symbol_map_version = 1;
constexpr uint32_t any_count = std::numeric_limits<uint32_t>::max();

void append_place(Bytes& bytes, const Place& place) {
    wasm::append_number(bytes, place.size());
    for (const uint32_t offset : place) wasm::append_number(bytes, offset);
}

Place read_place(wasm::Reader& reader) {
    Place place(reader.count(any_count, "offsets"));
    for (uint32_t& offset : place) offset = reader.u32();
    return place;
}

Origin read_origin(wasm::Reader& reader) {
    Origin origin;
    origin.certain = reader.u32() != 0;
    origin.place = read_place(reader);
    origin.others.resize(reader.count(any_count, "places"));
    for (Place& other : origin.others) other = read_place(reader);
    return origin;
}

}  // namespace

// FNV-1a: this guards against accidents, not against forgery.
uint64_t fingerprint(ByteView code) {
    uint64_t hash = 0xcbf2'9ce4'8422'2325;
    for (const uint8_t byte : code) hash = (hash ^ byte) * 0x100'0000'01b3;
    return hash;
}

Bytes encode_symbol_map(const SymbolMap& map) {
    Bytes bytes;
    wasm::append_number(bytes, symbol_map_version);
    wasm::append_number(bytes, map.code_fingerprint);
    wasm::append_number(bytes, map.original.size());
    bytes.insert(bytes.end(), map.original.begin(), map.original.end());
    wasm::append_number(bytes, map.origins.size());
    uint32_t previous = 0;
    for (const auto& [offset, origin] : map.origins) {
        wasm::append_number(bytes, offset - previous);
        previous = offset;
        wasm::append_number(bytes, origin.certain ? 1 : 0);
        append_place(bytes, origin.place);
        wasm::append_number(bytes, origin.others.size());
        for (const Place& other : origin.others) append_place(bytes, other);
    }
    return bytes;
}

SymbolMap decode_symbol_map(ByteView section) {
    wasm::Reader reader(section);
    if (const uint32_t version = reader.u32(); version != symbol_map_version) {
        throw InputError("its format is version {}, and this program reads version {}", version,
                         symbol_map_version);
    }
    SymbolMap map;
    map.code_fingerprint = reader.unsigned_leb(64);
    map.original = to_bytes(reader.bytes(reader.u32()));
    uint32_t offset = 0;
    for (uint32_t left = reader.count(any_count, "origins"); left > 0; --left) {
        const uint32_t step = reader.u32();
        if (step == 0 || step > any_count - offset) reader.fail("offsets out of order");
        offset += step;
        map.origins.emplace_hint(map.origins.end(), offset, read_origin(reader));
    }
    if (!reader.done()) reader.fail("bytes after the last origin");
    return map;
}

}  // namespace costprof::symbols

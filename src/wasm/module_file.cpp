#define ZLIB_CONST
#include <zlib.h>

#include "support/files.hpp"
#include "wasm/limits.hpp"
#include "wasm/module.hpp"

namespace costprof::wasm {
namespace {

bool is_gzip(ByteView bytes) {
    return bytes.size() >= 3 && bytes[0] == 0x1f && bytes[1] == 0x8b && bytes[2] == 0x08;
}

/// Hands each unpacked piece to `take`.
template <typename Take>
void inflate_pieces(ByteView packed, Take take) {
    constexpr int gzip_window_bits = 16 + MAX_WBITS;
    z_stream stream{};
    if (inflateInit2(&stream, gzip_window_bits) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());

    Bytes piece(size_t{1} << 16);
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = piece.data();
        stream.avail_out = static_cast<uInt>(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw InputError("its gzip stream is truncated or damaged");
        }
        take(ByteView(piece).first(piece.size() - stream.avail_out));
    }
}

/// Measures the output first, so that a decompression bomb is rejected before it uses memory.
Bytes gunzip(ByteView packed) {
    size_t size = 0;
    inflate_pieces(packed, [&](ByteView piece) {
        size += piece.size();
        if (size > limits::module_bytes) {
            throw InputError("it unpacks to more than the limit of {} bytes", limits::module_bytes);
        }
    });
    Bytes unpacked;
    unpacked.reserve(size);
    inflate_pieces(packed, [&](ByteView piece) {
        unpacked.insert(unpacked.end(), piece.begin(), piece.end());
    });
    return unpacked;
}

}  // namespace

std::shared_ptr<const Bytes> unpacked_module(Bytes bytes) {
    if (is_gzip(bytes)) bytes = gunzip(bytes);
    if (bytes.empty()) throw InputError("the file is empty");
    read_sections(bytes);
    return std::make_shared<const Bytes>(std::move(bytes));
}

std::shared_ptr<const Bytes> read_module_file(const std::filesystem::path& path) {
    Bytes bytes = read_file(path, "module", limits::module_bytes);
    try {
        return unpacked_module(std::move(bytes));
    } catch (const InputError& error) {
        throw InputError("{}: {}. Build the contract again, and give the .wasm file that it makes",
                         path.string(), error.what());
    }
}

}  // namespace costprof::wasm

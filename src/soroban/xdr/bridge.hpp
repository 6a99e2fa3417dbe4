#pragma once

// Calling `bridge/formats`, and converting its types.

#include <string>
#include <vector>

#include "bridge/formats.hpp"
#include "support/bytes.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {

/// Returns what `question` returns. An error of the bridge becomes an `InputError`.
template <typename Question>
auto ask_bridge(const Question& question) {
    try {
        return question();
    } catch (const std::exception& error) {
        throw InputError("{}", printable(error.what()));
    }
}

inline rust::Slice<const uint8_t> to_rust(ByteView bytes) {
    return {bytes.data(), bytes.size()};
}

inline rust::Vec<formats::Encoded> to_rust_list(const std::vector<Bytes>& values) {
    rust::Vec<formats::Encoded> list;
    list.reserve(values.size());
    for (const Bytes& value : values) list.push_back(formats::encoded(to_rust(value)));
    return list;
}

inline rust::Slice<const formats::Encoded> slice_of(const rust::Vec<formats::Encoded>& list) {
    return {list.data(), list.size()};
}

inline Bytes from_rust(const rust::Vec<uint8_t>& bytes) {
    return to_bytes({bytes.data(), bytes.size()});
}

inline std::string text_from_rust(const rust::Vec<uint8_t>& bytes) {
    return std::string(as_text({bytes.data(), bytes.size()}));
}

inline std::vector<Bytes> from_rust(const rust::Vec<formats::Encoded>& list) {
    std::vector<Bytes> values;
    values.reserve(list.size());
    for (const formats::Encoded& value : list) values.push_back(from_rust(value.xdr));
    return values;
}

/// The same as `ask_bridge`, for an answer in XDR.
template <typename Question>
Bytes ask_for_xdr(const Question& question) {
    return from_rust(ask_bridge(question));
}

struct Value;
Value from_rust(const formats::Value& value);

}  // namespace costprof::soroban

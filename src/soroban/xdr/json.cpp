#include "soroban/xdr/json.hpp"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "bridge/formats.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The position in the reader's message refers to our copy of the text, not to the user's.
std::string without_position(std::string_view message) {
    constexpr size_t longest = 300;
    return printable(message.substr(0, std::min(message.rfind(" at line 1 column "), longest)));
}

template <typename Integer>
Integer json_integer(const Json& value) {
    const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    Integer number = 0;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data(), end, number);
    if (parsed.ec != std::errc{} || parsed.ptr != end) {
        throw InputError("'{}' is not a whole number in range", printable(text.substr(0, 40)));
    }
    return number;
}

}  // namespace

Json decode_xdr(std::string_view type, ByteView xdr) {
    try {
        const rust::String text =
            formats::xdr_to_json({type.data(), type.size()}, {xdr.data(), xdr.size()});
        return Json::parse(text.data(), text.data() + text.size());
    } catch (const std::exception& error) {
        throw InputError("not a valid {} ({})", type, without_position(error.what()));
    }
}

Bytes encode_xdr(std::string_view type, const Json& value) {
    try {
        const std::string text = value.dump(-1, ' ', false, Json::error_handler_t::replace);
        const auto xdr = formats::xdr_from_json({type.data(), type.size()},
                                                {as_bytes(text).data(), text.size()});
        return {xdr.data(), xdr.data() + xdr.size()};
    } catch (const std::exception& error) {
        throw InputError("not a valid {} ({})", type, without_position(error.what()));
    }
}

int64_t json_int64(const Json& value) {
    return json_integer<int64_t>(value);
}

uint64_t json_uint64(const Json& value) {
    return json_integer<uint64_t>(value);
}

uint32_t json_uint32(const Json& value) {
    return json_integer<uint32_t>(value);
}

std::string union_arm(const Json& value) {
    if (value.is_string()) {
        return value.get<std::string>();
    }
    return value.is_object() && value.size() == 1 ? value.begin().key() : "";
}

}  // namespace costprof::soroban

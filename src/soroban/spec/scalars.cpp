#include "soroban/spec/scalars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/value.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

const std::map<std::string_view, std::string_view>& integer_ranges() {
    static const std::map<std::string_view, std::string_view> ranges{
        {"u32", "0 to 4294967295"},     {"i32", "-2147483648 to 2147483647"},
        {"u64", "0 to 2^64 - 1"},       {"i64", "-2^63 to 2^63 - 1"},
        {"u128", "0 to 2^128 - 1"},     {"i128", "-2^127 to 2^127 - 1"},
        {"u256", "0 to 2^256 - 1"},     {"i256", "-2^255 to 2^255 - 1"},
        {"timepoint", "0 to 2^64 - 1"}, {"duration", "0 to 2^64 - 1"}};
    return ranges;
}

Json written_integer(const Json& written, const std::string& kind) {
    if (!written.is_number_integer() && !written.is_string()) {
        return nullptr;
    }
    std::string digits = written.is_string() ? written.get<std::string>() : written.dump();
    std::erase(digits, '_');
    if (digits.find_first_not_of("-0123456789abcdefABCDEFx") != std::string::npos) {
        return nullptr;
    }
    try {
        return decode_xdr("ScVal", integer_value(kind, digits));
    } catch (const InputError&) {
        return nullptr;
    }
}

Json text_value(const Json& written, const std::string& kind) {
    if (!written.is_string()) {
        return nullptr;
    }
    const auto is_symbol_letter = [](unsigned char letter) {
        return letter == '_' || (letter < 0x80 && std::isalnum(letter) != 0);
    };
    const auto& text = written.get_ref<const std::string&>();
    constexpr size_t longest_symbol = 32;
    const bool is_symbol =
        text.size() <= longest_symbol && std::ranges::all_of(text, is_symbol_letter);
    const bool fits = kind == "symbol" ? is_symbol : is_utf8(text);
    return fits ? Json{{kind, escaped_text(text)}} : Json();
}

std::optional<Bytes> written_bytes(const Json& written, const SpecType& type) {
    if (written.is_string()) {
        std::string hex = written;
        hex.erase(0, hex.starts_with("0x") ? 2 : 0);
        if (const size_t digits = size_t{type.length} * 2;
            hex.size() < digits && digits < 1U << 20) {
            hex.insert(0, digits - hex.size(), '0');
        }
        return from_hex(hex);
    }
    const auto is_byte = [](const Json& item) {
        return item.is_number_integer() && item >= 0 && item <= UINT8_MAX;
    };
    if (written.is_array() && std::all_of(written.begin(), written.end(), is_byte)) {
        return written.get<Bytes>();
    }
    return std::nullopt;
}

}  // namespace

bool is_integer_kind(std::string_view kind) {
    return integer_ranges().contains(kind);
}

bool is_bytes_kind(std::string_view kind) {
    return kind == "bytes" || kind == "bytes_n";
}

Json scalar_value(const Json& written, const SpecType& type) {
    if (is_integer_kind(type.kind)) {
        return written_integer(written, type.kind);
    }
    if (is_bytes_kind(type.kind)) {
        const auto bytes = written_bytes(written, type);
        const bool fits = bytes && (type.kind == "bytes" || bytes->size() == type.length);
        return fits ? Json{{"bytes", to_hex(*bytes)}} : Json();
    }
    if (type.kind == "bool") {
        const bool is_true = written == true || written == "true";
        return is_true || written == false || written == "false" ? Json{{"bool", is_true}} : Json();
    }
    return text_value(written, type.kind);
}

std::string scalar_advice(const SpecType& type) {
    if (is_integer_kind(type.kind)) {
        return fmt::format("a whole number from {}", integer_ranges().at(type.kind));
    }
    if (type.kind == "bytes_n") {
        return fmt::format("{} bytes as hex digits{}", type.length,
                           type.length == Hash().size() ? ", or a loaded module's name" : "");
    }
    static const std::map<std::string_view, std::string> advice{
        {"bytes", "pairs of hex digits"},
        {"bool", "true or false"},
        {"symbol", "up to 32 letters, digits and underscores"},
        {"string", "text in UTF-8"}};
    return advice.at(type.kind);
}

}  // namespace costprof::soroban

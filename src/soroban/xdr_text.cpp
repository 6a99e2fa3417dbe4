// Values and keys in the words of a message.

#include <fmt/core.h>

#include <cctype>
#include <nlohmann/json.hpp>
#include <vector>

#include "soroban/xdr.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

std::string scalar_text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string error_value_text(const Json& error) {
    const std::string type = union_arm(error);
    const Json& code = error.at(type);
    return fmt::format("Error({}, {})", camel_case(type),
                       code.is_string() ? camel_case(scalar_text(code)) : "#" + code.dump());
}

/// The SDK writes a case of an enum as a vector that starts with its name.
std::string vector_value_text(const Json& items) {
    std::vector<std::string> parts;
    for (const Json& item : items) {
        parts.push_back(describe_value(item));
    }
    const bool is_case = !items.empty() && items[0].contains("symbol") && !parts[0].empty() &&
                         std::isupper(static_cast<unsigned char>(parts[0][0])) != 0;
    if (!is_case) {
        return "[" + join(parts) + "]";
    }
    return parts.size() == 1 ? parts[0] : parts[0] + "(" + join(std::span(parts).subspan(1)) + ")";
}

std::string map_value_text(const Json& pairs) {
    std::vector<std::string> parts;
    for (const Json& pair : pairs) {
        parts.push_back(describe_value(pair.at("key")) + ": " + describe_value(pair.at("val")));
    }
    return "{" + join(parts) + "}";
}

std::string data_key_text(const Json& data) {
    const std::string contract = scalar_text(data.at("contract"));
    const Json& key = data.at("key");
    if (key == "ledger_key_contract_instance") {
        return "instance of " + contract;
    }
    if (key.contains("ledger_key_nonce")) {
        return fmt::format("nonce {} of {}", scalar_text(key["ledger_key_nonce"]["nonce"]), contract);
    }
    return fmt::format("{} entry {} of {}", scalar_text(data.at("durability")), describe_value(key),
                       contract);
}

std::string trustline_key_text(const Json& trustline) {
    const Json& asset = trustline.at("asset");
    const std::string kind = union_arm(asset);
    return fmt::format(
        "{} trustline of {}",
        kind.starts_with("credit") ? scalar_text(asset.at(kind).at("asset_code")) : kind,
        scalar_text(trustline.at("account_id")));
}

}  // namespace

std::string camel_case(std::string_view name) {
    std::string text;
    bool starts_word = true;
    for (const char c : name) {
        if (c != '_') {
            text += starts_word ? static_cast<char>(std::toupper(static_cast<unsigned char>(c))) : c;
        }
        starts_word = c == '_';
    }
    return text;
}

std::string describe_value(const Json& value) {
    const std::string type = union_arm(value);
    if (value.is_string()) {
        return type == "void" ? "()" : type;
    }
    const Json& inner = value.at(type);
    if (type == "error") {
        return error_value_text(inner);
    }
    if (type == "vec") {
        return vector_value_text(inner);
    }
    if (type == "map") {
        return map_value_text(inner);
    }
    if (type == "string") {
        return '"' + scalar_text(inner) + '"';
    }
    return (type == "bytes" ? "0x" : "") + scalar_text(inner);
}

std::string describe_key(ByteView key) {
    const Json decoded = decode_xdr("LedgerKey", key);
    const std::string kind = union_arm(decoded);
    const Json& fields = decoded.at(kind);
    if (kind == "contract_data") {
        return data_key_text(fields);
    }
    if (kind == "trustline") {
        return trustline_key_text(fields);
    }
    const std::string name = fields.size() == 1 ? scalar_text(fields.front()) : fields.dump();
    return (kind == "contract_code" ? "code" : kind) + " " + name;
}

}  // namespace costprof::soroban

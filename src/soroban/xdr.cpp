#include "soroban/xdr.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

#include "bridge/formats.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// Above what XDR allows, and low enough for the JSON library, which recurses.
constexpr size_t max_json_depth = 600;

bool nests_too_deep(std::string_view text) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size() && depth <= max_json_depth; ++i) {
        const char c = text[i];
        if (c == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += c == '\\' ? 1 : 0;
        } else if (c == '[' || c == '{') {
            ++depth;
        } else if ((c == ']' || c == '}') && depth > 0) {
            --depth;
        }
    }
    return depth > max_json_depth;
}

/// The position in the reader's message is one in our own copy of the text, so it only misleads.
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

Json parse_json(std::string_view text, std::string_view what) {
    if (trim(text).empty()) {
        throw InputError("{} is empty", what);
    }
    if (nests_too_deep(text)) {
        throw InputError("{} nests more than {} levels deep", what, max_json_depth);
    }
    try {
        return Json::parse(text);
    } catch (const Json::exception& error) {
        throw InputError("{} is not valid JSON: {}", what, json_problem(error));
    }
}

std::string json_problem(const std::exception& error) {
    const std::string_view message = error.what();
    return printable(trim(message.substr(message.find(']') + 1, 200)));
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

Hash sha256(ByteView bytes) {
    return formats::sha256({bytes.data(), bytes.size()});
}

Hash parse_hash(std::string_view hex, std::string_view what) {
    const auto bytes = from_hex(trim(hex));
    Hash hash{};
    if (!bytes || bytes->size() != hash.size()) {
        throw InputError("{} must be 32 bytes, written as 64 hex digits", what);
    }
    std::ranges::copy(*bytes, hash.begin());
    return hash;
}

Bytes entry_key(ByteView entry) {
    return json_entry_key(decode_xdr("LedgerEntry", entry));
}

Bytes json_entry_key(const Json& entry) {
    static const std::map<std::string, std::vector<std::string>> key_fields = {
        {"account", {"account_id"}},
        {"trustline", {"account_id", "asset"}},
        {"offer", {"seller_id", "offer_id"}},
        {"data", {"account_id", "data_name"}},
        {"claimable_balance", {"balance_id"}},
        {"liquidity_pool", {"liquidity_pool_id"}},
        {"contract_data", {"contract", "key", "durability"}},
        {"contract_code", {"hash"}},
        {"ttl", {"key_hash"}},
    };
    const std::string kind = union_arm(entry.at("data"));
    const Json& data = entry.at("data").at(kind);
    Json key;
    if (kind == "config_setting") {
        key[kind]["config_setting_id"] = union_arm(data);
    } else {
        for (const std::string& field : key_fields.at(kind)) {
            key[kind][field] = data.at(field);
        }
    }
    return encode_xdr("LedgerKey", key);
}

Bytes code_key(const Hash& code_hash) {
    return encode_xdr("LedgerKey", {{"contract_code", {{"hash", to_hex(code_hash)}}}});
}

Bytes instance_key(std::string_view contract) {
    return encode_xdr("LedgerKey", {{"contract_data",
                                     {{"contract", contract},
                                      {"key", "ledger_key_contract_instance"},
                                      {"durability", "persistent"}}}});
}

KeyKind key_kind(ByteView key) {
    // A key starts with its type, and a data key ends with its durability: 32 bits, big-endian.
    constexpr uint8_t contract_data = 6;
    constexpr uint8_t contract_code = 7;
    const uint8_t type = key.size() > 3 ? key[3] : 0;
    if (type == contract_data) {
        return key.back() == 0 ? KeyKind::temporary_data : KeyKind::persistent_data;
    }
    return type == contract_code ? KeyKind::code : KeyKind::classic;
}

bool is_nonce(ByteView key) {
    return key_kind(key) == KeyKind::temporary_data &&
           decode_xdr("LedgerKey", key)["contract_data"]["key"].contains("ledger_key_nonce");
}

}  // namespace costprof::soroban

// Ledger keys in the words of a message.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "soroban/world/show.hpp"
#include "soroban/xdr.hpp"

namespace costprof::soroban {
namespace {

std::string scalar_text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

std::string data_key_text(const Json& data) {
    const std::string contract = scalar_text(data.at("contract"));
    const Json& key = data.at("key");
    if (key == "ledger_key_contract_instance") {
        return "instance of " + contract;
    }
    if (key.contains("ledger_key_nonce")) {
        return fmt::format("nonce {} of {}", scalar_text(key["ledger_key_nonce"]["nonce"]),
                           contract);
    }
    return fmt::format("{} entry {} of {}", scalar_text(data.at("durability")),
                       show_json_value(key), contract);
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

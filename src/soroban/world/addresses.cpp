#include "soroban/world/addresses.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/world/envelope.hpp"
#include "soroban/world/strkey.hpp"
#include "soroban/world/test_key.hpp"
#include "support/error.hpp"

namespace costprof::soroban {

Json module_preimage(const std::string& name) {
    return {{"address",
             {{"address", TestKey(default_source_name).address()},
              {"salt", to_hex(sha256(as_bytes(name)))}}}};
}

bool is_native_asset(const std::string& code) {
    return code == "XLM" || code == "native";
}

Json asset_preimage(const std::string& code, const std::string& issuer) {
    constexpr size_t short_code = 4;
    constexpr size_t long_code = 12;
    if (is_native_asset(code)) {
        return {{"asset", "native"}};
    }
    const auto is_allowed = [](unsigned char letter) {
        return letter < 0x80 && std::isalnum(letter) != 0;
    };
    if (code.empty() || code.size() > long_code || !std::ranges::all_of(code, is_allowed)) {
        throw InputError("'{}' cannot name an asset; give 1 to 12 letters and digits", code);
    }
    const char* kind = code.size() <= short_code ? "credit_alphanum4" : "credit_alphanum12";
    return {{"asset", {{kind, {{"asset_code", code}, {"issuer", issuer}}}}}};
}

std::string address_of(const Json& preimage, const Hash& network_id) {
    return contract_address(sha256(
        encode_xdr("HashIdPreimage",
                   {{"contract_id",
                     {{"network_id", to_hex(network_id)}, {"contract_id_preimage", preimage}}}})));
}

}  // namespace costprof::soroban

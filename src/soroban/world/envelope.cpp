#include "soroban/world/envelope.hpp"

#include <nlohmann/json.hpp>

namespace costprof::soroban {

Bytes account_id(const std::string& address) {
    return encode_xdr("AccountId", address);
}

Bytes make_envelope(ByteView source_account, ByteView host_function, const std::vector<Bytes>& auth,
                    const DeclaredResources& resources) {
    constexpr uint32_t base_fee = 100;
    const Json invocation{{"host_function", decode_xdr("HostFunction", host_function)},
                          {"auth", Json::array()}};
    const Json operation{{"source_account", nullptr},
                         {"body", {{"invoke_host_function", invocation}}}};
    const Json transaction{{"source_account", decode_xdr("AccountId", source_account)},
                           {"fee", base_fee},
                           {"seq_num", "1"},
                           {"cond", "none"},
                           {"memo", "none"},
                           {"operations", Json::array({operation})},
                           {"ext", "v0"}};
    const Json signature{{"hint", to_hex(source_account.last(4))},
                         {"signature", to_hex(Bytes(64))}};
    const Json envelope{{"tx", {{"tx", transaction}, {"signatures", Json::array({signature})}}}};
    return rewrite_transaction(encode_xdr("TransactionEnvelope", envelope), auth, resources);
}

}  // namespace costprof::soroban

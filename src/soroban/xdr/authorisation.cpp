#include "soroban/xdr/authorisation.hpp"

#include "soroban/xdr/bridge.hpp"

namespace costprof::soroban {

std::string authorisation_signer(ByteView entry) {
    return std::string(ask_bridge([&] { return formats::authorisation_signer(to_rust(entry)); }));
}

bool awaits_signature(ByteView entry) {
    return ask_bridge([&] { return formats::awaits_signature(to_rust(entry)); });
}

Hash authorisation_payload(ByteView entry, const Hash& network_id, uint32_t expiry) {
    return ask_bridge(
        [&] { return formats::authorisation_payload(to_rust(entry), network_id, expiry); });
}

Bytes with_signature(ByteView entry, uint32_t expiry, ByteView signature) {
    return ask_for_xdr(
        [&] { return formats::with_signature(to_rust(entry), expiry, to_rust(signature)); });
}

std::vector<AuthorisedCall> authorised_calls(ByteView entry) {
    std::vector<AuthorisedCall> calls;
    for (const auto& call : ask_bridge([&] { return formats::authorised_calls(to_rust(entry)); })) {
        calls.push_back({call.depth, std::string(call.contract), text_from_rust(call.function)});
        for (const formats::Value& argument : call.arguments)
            calls.back().arguments.push_back(from_rust(argument));
    }
    return calls;
}

}  // namespace costprof::soroban

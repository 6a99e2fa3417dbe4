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

}  // namespace costprof::soroban

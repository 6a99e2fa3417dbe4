#include "icp/system/certificate.hpp"

#include <nlohmann/json.hpp>

namespace costprof::icp::ic0 {
namespace {
using nlohmann::json;

json tree_leaf(const Bytes& value) {
    return {3, json::binary(value)};
}

json labelled_tree(ByteView label, json tree) {
    return {2, json::binary(to_bytes(label)), std::move(tree)};
}

Bytes to_leb128(uint64_t number) {
    Bytes bytes;
    for (; number >= 0x80; number >>= 7) bytes.push_back(static_cast<uint8_t>(number | 0x80));
    bytes.push_back(static_cast<uint8_t>(number));
    return bytes;
}

}  // namespace

Bytes unsigned_certificate(const Canister& canister, uint64_t time) {
    json data = labelled_tree(as_bytes("certified_data"), tree_leaf(canister.state.certified_data));
    data = labelled_tree(as_bytes("canister"), labelled_tree(canister.id, data));
    const json tree = {1, data, labelled_tree(as_bytes("time"), tree_leaf(to_leb128(time)))};
    Bytes encoded{0xd9, 0xd9, 0xf7};  // the self-described CBOR tag
    json::to_cbor({{"tree", tree}, {"signature", json::binary(Bytes(48))}}, encoded);
    return encoded;
}

ByteView mainnet_root_key() {
    static const Bytes key = *from_hex(
        "308182301d060d2b0601040182dc7c0503010201060c2b0601040182dc7c05030201036100"
        "814c0e6ec71fab583b08bd81373c255c3c371b2e84863c98a4f1e08b74235d14fb5d9c0cd546d9685f913a0c"
        "0b2cc5341583bf4b4392e467db96d65b9bb4cb717112f8472e0d5a4d14505ffd7484b01291091c5f87b98883"
        "463f98091a0baaae");
    return key;
}

}  // namespace costprof::icp::ic0

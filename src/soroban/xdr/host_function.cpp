#include "soroban/xdr/host_function.hpp"

#include "soroban/xdr/bridge.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {

Bytes deployer_preimage(const std::string& deployer, const Hash& salt) {
    return ask_for_xdr([&] { return formats::deployer_preimage(deployer, salt); });
}

Bytes credit_asset_preimage(const std::string& code, const std::string& issuer) {
    return ask_for_xdr([&] { return formats::asset_preimage(code, issuer); });
}

Bytes native_asset_preimage() {
    return ask_for_xdr([&] { return formats::asset_preimage("", ""); });
}

std::string address_of(ByteView preimage, const Hash& network_id) {
    return contract_address(
        ask_bridge([&] { return formats::contract_id(to_rust(preimage), network_id); }));
}

Bytes call_function(const std::string& contract, std::string_view function,
                    const std::vector<Bytes>& arguments) {
    return ask_for_xdr([&] {
        return formats::call_function(contract, to_rust(as_bytes(function)),
                                      slice_of(to_rust_list(arguments)));
    });
}

Bytes upload_function(ByteView module) {
    return ask_for_xdr([&] { return formats::upload_function(to_rust(module)); });
}

Bytes create_contract_function(ByteView preimage, const Hash& code_hash,
                               const std::vector<Bytes>& arguments) {
    return ask_for_xdr([&] {
        return formats::create_contract_function(to_rust(preimage), code_hash,
                                                 slice_of(to_rust_list(arguments)));
    });
}

Bytes create_asset_function(ByteView preimage) {
    return ask_for_xdr([&] { return formats::create_asset_function(to_rust(preimage)); });
}

}  // namespace costprof::soroban

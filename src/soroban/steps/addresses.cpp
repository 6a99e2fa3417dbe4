#include "soroban/steps/addresses.hpp"

#include <algorithm>

#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/test_key.hpp"
#include "support/error.hpp"

namespace costprof::soroban {

Bytes module_preimage(const std::string& name) {
    return deployer_preimage(TestKey(default_source_name).address(), sha256(as_bytes(name)));
}

Bytes asset_preimage(const std::string& code, const std::string& issuer) {
    constexpr size_t longest_code = 12;
    if (code == "XLM" || code == "native") return native_asset_preimage();
    const auto is_allowed = [](unsigned char letter) {
        return letter < 0x80 && std::isalnum(letter) != 0;
    };
    if (code.empty() || code.size() > longest_code || !std::ranges::all_of(code, is_allowed)) {
        throw InputError("'{}' cannot name an asset; give 1 to 12 letters and digits", code);
    }
    return credit_asset_preimage(code, issuer);
}

}  // namespace costprof::soroban

#include "soroban/xdr/secrets.hpp"

#include "soroban/xdr/bridge.hpp"
#include "support/secrets.hpp"

namespace costprof::soroban {

std::optional<std::string> account_of_secret(std::string_view text) {
    if (!looks_like_secret(text)) return std::nullopt;
    std::string address(formats::account_of_secret(to_rust(as_bytes(trim(text)))));
    if (address.empty()) {
        throw InputError(
            "an account is given as a secret key or a seed phrase, but it is not a valid one; give "
            "its G address instead");
    }
    return address;
}

}  // namespace costprof::soroban

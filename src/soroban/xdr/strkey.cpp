#include "soroban/xdr/strkey.hpp"

#include <algorithm>

#include "bridge/formats.hpp"

namespace costprof::soroban {

std::optional<ParsedAddress> parse_address(std::string_view text) {
    const auto key = formats::strkey_key({as_bytes(text).data(), text.size()});
    if (key.empty()) {
        return std::nullopt;
    }
    ParsedAddress address;
    std::copy(key.begin(), key.end(), address.key.begin());
    if (text.starts_with('C') || text.starts_with('W')) {
        address.kind = AddressKind::contract;
    } else if (text.starts_with('M')) {
        address.kind = AddressKind::muxed_account;
    }
    return address;
}

bool is_contract_address(std::string_view text) {
    return text.starts_with('C') && parse_address(text);
}

bool looks_like_strkey(std::string_view text) {
    constexpr size_t longer_than_any_name = 40;
    return text.size() >= longer_than_any_name && std::ranges::all_of(text, [](char letter) {
               return (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9');
           });
}

std::string account_address(const Hash& public_key) {
    return std::string(formats::account_strkey(public_key));
}

std::string contract_address(const Hash& id) {
    return std::string(formats::contract_strkey(id));
}

std::string short_address(std::string_view address) {
    constexpr size_t kept = 4;
    if (address.size() <= 2 * kept) {
        return std::string(address);
    }
    return std::string(address.substr(0, kept)) + "…" +
           std::string(address.substr(address.size() - kept));
}

}  // namespace costprof::soroban

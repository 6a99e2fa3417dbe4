#pragma once

// Stellar's addresses as text.

#include <optional>
#include <string>
#include <string_view>

#include "soroban/xdr/hash.hpp"

namespace costprof::soroban {

enum class AddressKind : uint8_t { account, contract, muxed_account };

struct ParsedAddress {
    AddressKind kind = AddressKind::account;
    /// An account's public key, or a contract's id.
    Hash key{};
};

/// Nothing unless the text is a G, C, M or W address with the right checksum. The last is a muxed
/// contract.
std::optional<ParsedAddress> parse_address(std::string_view text);
bool is_contract_address(std::string_view text);
/// Whether it was surely meant as a strkey, valid or not: a long run of capitals and digits.
bool looks_like_strkey(std::string_view text);

std::string account_address(const Hash& public_key);
std::string contract_address(const Hash& id);

/// "CDLZ…CYSC".
std::string short_address(std::string_view address);

}  // namespace costprof::soroban

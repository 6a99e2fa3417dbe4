#include "soroban/steps/missing_entries.hpp"

#include <fmt/core.h>

#include "soroban/ledger/accounts.hpp"
#include "soroban/spec/key_text.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/keys.hpp"
#include "support/setting.hpp"
#include "support/text.hpp"

namespace costprof::soroban {

MissingEntries::Found MissingEntries::find(const Bytes& key, const NameTable& names,
                                           const chain::Session& session) const {
    const KeyParts parts = key_kind(key) == KeyKind::classic ? read_key(key) : KeyParts{};
    const bool is_test_account = names.test_keys().contains(parts.owner);
    if (network && !(has_snapshot && is_test_account)) {
        if (auto fetched = network(key, session)) return {std::move(fetched)};
    }
    if (parts.owner.empty()) return {};

    // A real account gets nothing that it lacks on the network.
    const bool is_made_up =
        is_test_account || (!network && !is_strict && names.is_mentioned(parts.owner));
    if (has_snapshot && !network && !is_test_account) {
        const char* assumed =
            parts.asset.empty() ? "it is taken to hold a billion XLM" : "it is taken to be empty";
        session.warn(fmt::format(
            "the snapshot lacks the {}, so {}. From 25.2 on, `stellar snapshot create` leaves out "
            "accounts, "
            "trustlines and code; {} NAME fetches them",
            describe_key(key), is_made_up ? assumed : "the call finds none", Setting::network));
    }
    if (!is_made_up) return {};
    return {test_account_entry(key, [](const std::string& /*address*/) { return true; }), true};
}

std::vector<std::string> describe_made_up(const Case& run, const std::set<Bytes>& made_up,
                                          const NameTable& names) {
    std::map<std::string, std::set<std::string>> owners;
    for (const auto& [key, entry] : run.ledger.entries) {
        if (!made_up.contains(key)) continue;
        const KeyParts parts = read_key(key);
        owners[parts.asset].insert(show_address(parts.owner, names.shown()));
    }
    std::vector<std::string> phrases;
    for (const auto& [asset, holders] : owners) {
        constexpr size_t most_named = 8;
        phrases.push_back(fmt::format(
            "the {}{} of {}", asset.empty() ? "account" : printable(asset) + " trustline",
            holders.size() == 1 ? "" : "s",
            first_few(std::vector(holders.begin(), holders.end()), most_named)));
    }
    return phrases;
}

}  // namespace costprof::soroban

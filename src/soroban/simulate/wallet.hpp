#pragma once

// A custom account that is to sign, and the ways in which test accounts can sign for it.

#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "soroban/ledger/state.hpp"
#include "soroban/simulate/signatures.hpp"
#include "soroban/xdr/authorisation.hpp"

namespace costprof::soroban {

struct WalletSignature {
    Json value;
    /// Unsigned entries for the addresses that the wallet asks in its turn.
    std::vector<Bytes> delegated;
};

class Wallet {
public:
    /// Equal for all the wallets of a call.
    struct Signers {
        const std::map<std::string, TestKey>& test_keys;
        const std::set<std::string>& withheld;
    };

    Wallet(std::string own_address, const LedgerState& state, Signers signers);

    /// Nothing if it is no test account's, or is withheld. A passkey may have its id after it.
    std::optional<StoredKey> key_for(std::string_view public_key);
    /// False if it is withheld.
    bool can_ask(const std::string& signer);
    /// The test accounts' keys that occur anywhere in its storage, in their order.
    std::vector<StoredKey> stored_keys();

    /// Adds a choice for each signer alone, then for the first two, the first three and so on.
    template <typename Signer, typename Sign>
    void offer(const std::vector<Signer>& signers, const Sign& sign) {
        for (const Signer& signer : signers) choices.emplace_back([=] { return sign({signer}); });
        for (size_t count = 2; count <= signers.size(); ++count) {
            choices.emplace_back([=] {
                return sign({signers.begin(), signers.begin() + static_cast<ptrdiff_t>(count)});
            });
        }
    }

    const std::string address;
    /// By the key as text, such as "SignerData(0)": its key and its value.
    std::map<std::string, std::pair<Value, Value>> storage;

    /// In the order to try them.
    std::vector<std::function<WalletSignature()>> choices;
    /// Whether it has a signer that no test account can sign for.
    bool lacks_a_key = false;
    /// The addresses of its signers that are withheld.
    std::set<std::string> withheld;

private:
    std::vector<LedgerEntry> m_entries;
    Signers m_signers;
};

// Each adds choices if `__check_auth` takes its kind of signature, and returns whether it does.

/// kalepail/passkey-kit's wallet.
bool offer_passkey_kit(Wallet& wallet, const std::vector<SpecField>& signature, const Spec& spec,
                       const Hash& payload);

/// OpenZeppelin's smart account.
bool offer_smart_account(Wallet& wallet, const std::vector<SpecField>& signature, ByteView entry,
                         const Hash& payload);

}  // namespace costprof::soroban

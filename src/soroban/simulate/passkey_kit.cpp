// The wallet stores each signer under `Secp256r1(id)`, `Ed25519(key)` or `Policy(address)`. It
// takes a map from those keys to a signature of the same case.

#include <algorithm>

#include "soroban/simulate/wallet.hpp"

namespace costprof::soroban {
namespace {

struct KitSigner {
    std::string kind;
    /// The credential's id, the public key or the policy's address.
    std::string name;
    std::optional<StoredKey> key;
};

std::pair<Json, Json> kit_signature(const KitSigner& signer, const Hash& payload) {
    const Json tag{{"symbol", signer.kind}};
    const auto with = [&](const Json& value) { return Json{{"vec", Json::array({tag, value})}}; };
    if (!signer.key) return {with({{"address", signer.name}}), {{"vec", Json::array({tag})}}};
    const TestKey& account = signer.key->account;
    return {with(bytes_value(as_bytes(signer.name))),
            with(signer.key->is_passkey
                     ? WebAuthnAssertion(account, payload).as_struct("client_data_json")
                     : bytes_value(account.sign(payload)))};
}

bool is_kit_signature(const std::vector<SpecField>& signature, const Spec& spec) {
    if (signature.size() != 1 || signature[0].type.kind != "map") return false;
    const auto key = spec.types.find(signature[0].type.parts.front().name);
    return key != spec.types.end() &&
           std::ranges::count(key->second.cases, "Secp256r1", &SpecCase::name) != 0;
}

}  // namespace

bool offer_passkey_kit(Wallet& wallet, const std::vector<SpecField>& signature, const Spec& spec,
                       const Hash& payload) {
    if (!is_kit_signature(signature, spec)) return false;
    std::vector<KitSigner> signers;
    std::vector<KitSigner> policies;
    for (const auto& [text, stored] : wallet.storage) {
        const auto& [key, value] = stored;
        if (key.items.size() != 2 || value.items.size() < 2) continue;
        KitSigner signer{key.items[0].text, key.items[1].text};
        if (signer.kind == "Policy" && wallet.can_ask(signer.name)) policies.push_back(signer);
        if (signer.kind == "Ed25519") signer.key = wallet.key_for(signer.name);
        if (signer.kind == "Secp256r1") signer.key = wallet.key_for(value.items[1].text);
        if (signer.key) signers.push_back(std::move(signer));
    }
    signers.insert(signers.end(), policies.begin(), policies.end());
    wallet.offer(signers, [payload](const std::vector<KitSigner>& chosen) {
        std::vector<std::pair<Json, Json>> entries;
        entries.reserve(chosen.size());
        for (const KitSigner& signer : chosen) entries.push_back(kit_signature(signer, payload));
        return WalletSignature{{{"vec", Json::array({map_value(entries)})}}};
    });
    return true;
}

}  // namespace costprof::soroban

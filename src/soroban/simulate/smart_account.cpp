// The account stores rules under `ContextRuleData(id)`, and their signers under `SignerData(id)`.
// It takes a rule for each authorised call, and signatures of the payload together with those
// rules.

#include <algorithm>

#include "soroban/simulate/wallet.hpp"

namespace costprof::soroban {
namespace {

struct AccountRule {
    uint32_t id = 0;
    /// `Default`, `CallContract(address)` or `CreateContract(hash)`.
    std::vector<Value> scope;
    std::vector<Value> signer_ids;

    [[nodiscard]] bool covers(const AuthorisedCall& call) const {
        if (scope.size() < 2) return true;
        return scope[0].is_symbol("CallContract") ? scope[1].text == call.contract
                                                  : call.contract.empty();
    }
};

/// `External(verifier, key)`, or without a key, `Delegated(address)`.
struct AccountSigner {
    std::string address;
    std::string key_data;
    std::optional<StoredKey> key;
};

/// The newest first, since those are the narrower ones.
std::vector<AccountRule> rules_of(const Wallet& wallet) {
    std::vector<AccountRule> rules;
    for (const auto& [text, stored] : wallet.storage) {
        const auto& [key, value] = stored;
        const Value* scope = value.field("context_type");
        const Value* signers = value.field("signer_ids");
        if (scope != nullptr && signers != nullptr && key.items.size() == 2 &&
            key.items[1].type() == "u32")
            rules.push_back({json_uint32(key.items[1].text), scope->items, signers->items});
    }
    std::ranges::sort(rules, std::greater(), &AccountRule::id);
    return rules;
}

std::optional<AccountSigner> account_signer(Wallet& wallet, const std::string& id) {
    const auto stored = wallet.storage.find("SignerData(" + id + ")");
    const Value* signer =
        stored == wallet.storage.end() ? nullptr : stored->second.second.field("signer");
    if (signer == nullptr || signer->items.size() < 2) return std::nullopt;
    AccountSigner found{signer->items[1].text};
    if (signer->items.size() == 2)
        return wallet.can_ask(found.address) ? std::optional(found) : std::nullopt;
    found.key_data = signer->items[2].text;
    found.key = wallet.key_for(found.key_data);
    return found.key ? std::optional(found) : std::nullopt;
}

/// The account asks a delegated signer to authorise `__check_auth(digest)`.
Bytes delegated_entry(const std::string& account, const std::string& signer, const Hash& digest) {
    const uint32_t nonce = uint32_t{digest[0]} << 24 | digest[1] << 16 | digest[2] << 8 | digest[3];
    const Json call{{"contract_address", account},
                    {"function_name", "__check_auth"},
                    {"args", Json::array({bytes_value(digest)})}};
    const Json credentials{{"address", signer},
                           {"nonce", nonce},
                           {"signature_expiration_ledger", 0},
                           {"signature", "void"}};
    return encode_xdr(
        "SorobanAuthorizationEntry",
        {{"credentials", {{"address", credentials}}},
         {"root_invocation",
          {{"function", {{"contract_fn", call}}}, {"sub_invocations", Json::array()}}}});
}

WalletSignature account_payload(const std::string& account, const Json& rule_ids,
                                const std::vector<AccountSigner>& signers, const Hash& payload) {
    Bytes preimage = to_bytes(payload);
    std::ranges::copy(encode_xdr("ScVal", rule_ids), std::back_inserter(preimage));
    const Hash digest = sha256(preimage);

    WalletSignature signature;
    std::vector<std::pair<Json, Json>> entries;
    for (const auto& [address, key_data, key] : signers) {
        Json name =
            Json::array({{{"symbol", key ? "External" : "Delegated"}}, {{"address", address}}});
        Bytes proof;
        if (key) {
            name.push_back(bytes_value(as_bytes(key_data)));
            proof =
                key->is_passkey
                    ? encode_xdr("ScVal",
                                 WebAuthnAssertion(key->account, digest).as_struct("client_data"))
                    : key->account.sign(digest);
        } else {
            signature.delegated.push_back(delegated_entry(account, address, digest));
        }
        entries.emplace_back(Json{{"vec", std::move(name)}}, bytes_value(proof));
    }
    signature.value = map_value({{Json{{"symbol", "context_rule_ids"}}, rule_ids},
                                 {Json{{"symbol", "signers"}}, map_value(entries)}});
    return signature;
}

/// Uses `preferred` for the calls that it covers, and the oldest rule that fits for the others.
void offer_rule(Wallet& wallet, const std::vector<AccountRule>& rules, const AccountRule& preferred,
                const std::vector<AuthorisedCall>& calls, const Hash& payload) {
    Json ids = Json::array();
    std::set<std::string> signer_ids;
    for (const AuthorisedCall& call : calls) {
        const AccountRule* chosen = &preferred;
        for (const AccountRule& rule : rules) {
            if (!preferred.covers(call) && rule.covers(call)) chosen = &rule;
        }
        ids.push_back({{"u32", chosen->id}});
        for (const Value& id : chosen->signer_ids) signer_ids.insert(id.text);
    }
    std::vector<AccountSigner> signers;
    for (const std::string& id : signer_ids) {
        if (auto signer = account_signer(wallet, id)) signers.push_back(std::move(*signer));
    }
    const auto sign = [account = wallet.address, rule_ids = Json{{"vec", ids}},
                       payload](const std::vector<AccountSigner>& chosen) {
        return account_payload(account, rule_ids, chosen, payload);
    };
    // A rule may have policies alone.
    if (signer_ids.empty()) wallet.choices.emplace_back([sign] { return sign({}); });
    wallet.offer(signers, sign);
}

}  // namespace

bool offer_smart_account(Wallet& wallet, const std::vector<SpecField>& signature, ByteView entry,
                         const Hash& payload) {
    if (std::ranges::count(signature, "context_rule_ids", &SpecField::name) == 0) return false;
    const std::vector<AccountRule> rules = rules_of(wallet);
    const std::vector<AuthorisedCall> calls = authorised_calls(entry);
    for (const AccountRule& rule : rules) {
        if (std::ranges::any_of(calls,
                                [&](const AuthorisedCall& call) { return rule.covers(call); }))
            offer_rule(wallet, rules, rule, calls, payload);
    }
    return true;
}

}  // namespace costprof::soroban

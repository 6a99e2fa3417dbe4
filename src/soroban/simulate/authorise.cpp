#include "soroban/simulate/authorise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/ledger/accounts.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/accepting_check.hpp"
#include "soroban/simulate/signatures.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {
namespace {

/// What becomes of a contract that must sign and cannot.
enum class Unsigned : uint8_t { is_kept, is_replaced, gets_accepting_check };

/// Signs the authorisations of one simulation.
class AuthSigner {
public:
    AuthSigner(SignedSimulation recorded, LedgerState& state, const NameTable& names,
               bool mocks_auth, Unsigned if_unsigned)
        : m_simulation(std::move(recorded)),
          m_state(state),
          m_names(names),
          m_mocks_auth(mocks_auth),
          m_if_unsigned(if_unsigned) {}

    SignedSimulation sign_all() {
        for (Bytes& entry : m_simulation.found.auth) {
            entry = signed_entry(entry);
        }
        return std::move(m_simulation);
    }

    /// Whether a contract is among the signers, and whether one of those got no valid signature.
    bool has_custom_account = false;
    bool has_unsigned_account = false;

private:
    Bytes signed_entry(const Bytes& entry) {
        constexpr uint32_t ledgers_valid = 100;
        const std::string signer = authorisation_signer(entry);
        if (signer.empty()) return entry;
        const LedgerInfo& info = m_state.ledger.info;
        const uint32_t expiry = info.sequence + std::min(ledgers_valid, info.max_entry_ttl - 1);
        const Hash payload = authorisation_payload(entry, info.network_id, expiry);
        const Json signature = is_contract_address(signer) ? sign_for_contract(signer, payload)
                                                           : sign_for_account(signer, payload);
        return with_signature(entry, expiry, encode_xdr("ScVal", signature));
    }

    Json sign_for_account(const std::string& address, const Hash& payload) {
        const Bytes key = account_key(address);
        LedgerEntry& account = m_simulation.ledger.entries[key];
        account = m_state.find(key).value_or(funded_account(address));
        const auto own = m_names.test_keys().find(address);
        const bool has_key = own != m_names.test_keys().end();
        const TestKey signer = has_key ? own->second : TestKey("(stand-in)");
        if (!has_key) {
            account = make_entry(with_signer(*account.xdr, signer.public_key()));
            note(address,
                 "its key is not known, so a stand-in signer was added to the account; the "
                 "cost is that of one signature, and each further signer would add as much");
        }
        // A simulation that fails never gets as far as reading the account.
        DeclaredResources& resources = m_simulation.found.resources;
        if (std::ranges::count(resources.footprint(), key) == 0) {
            resources.read_only.push_back(key);
        }
        return account_signature(signer, payload);
    }

    Json sign_for_contract(const std::string& address, const Hash& payload) {
        has_custom_account = true;
        const auto executable = find_executable(m_state, address);
        if (executable && executable->is_asset) {
            return m_mocks_auth ? without_signature(address) : "void";
        }
        const Bytes code = executable ? find_code(m_state, executable->code_hash) : Bytes{};
        if (code.empty()) {
            return stand_in(address, "it has no code");
        }
        const Spec spec = read_spec(code);
        const SpecFunction* check = spec.find_function("__check_auth");
        if (check == nullptr || check->inputs.size() < 2 ||
            type_name(check->inputs[1].type) == "()") {
            // A mock's stub has no spec, and accepts anything itself.
            return m_mocks_auth && !spec.functions.empty() ? without_signature(address) : "void";
        }
        Json signature = custom_signature(check->inputs[1].type, spec, keys_in(address), payload);
        return signature.is_null() ? without_signature(address) : signature;
    }

    Json without_signature(const std::string& address) {
        has_unsigned_account = true;
        if (m_if_unsigned == Unsigned::is_kept) return "void";
        if (m_if_unsigned == Unsigned::gets_accepting_check && add_accepting_check(address))
            return "void";
        return stand_in(address, "no test account can sign for it");
    }

    bool add_accepting_check(const std::string& address) {
        const Hash own = find_executable(m_state, address).value().code_hash;
        const Bytes code = find_code(m_state, own);
        const auto changed = code.empty() ? std::nullopt : with_accepting_check(code);
        if (!changed) return false;
        const Hash hash = upload_code(m_state, *changed);
        m_state.ledger.entries.at(code_key(hash)).live_until =
            m_state.find(code_key(own)).value().live_until;
        m_simulation.ledger.entries[instance_key(address)] =
            instance_running(m_state, address, hash);
        m_simulation.added_checks.push_back({address, own, hash});
        note(address,
             "its signature is mocked, so its module was given a `__check_auth` that accepts "
             "anything; the cost lacks a signature's check");
        return true;
    }

    /// The test accounts whose public key a contract has stored, in the order of those keys.
    [[nodiscard]] std::vector<TestKey> keys_in(const std::string& contract) const {
        const std::vector<LedgerEntry> entries = entries_of(m_state.ledger, contract);
        std::vector<TestKey> keys;
        for (const auto& known : m_names.test_keys()) {
            const TestKey& key = known.second;
            // Look for the key with the length prefix of `Bytes`: an address holds the same key.
            const std::string stored =
                std::string("\0\0\0\x20", 4) + std::string(as_text(key.public_key()));
            if (std::ranges::any_of(entries, [&](const LedgerEntry& entry) {
                    return as_text(*entry.xdr).find(stored) != std::string_view::npos;
                })) {
                keys.push_back(key);
            }
        }
        std::ranges::sort(keys, {}, &TestKey::public_key);
        return keys;
    }

    Json stand_in(const std::string& address, std::string_view reason) {
        const Hash code = upload_code(m_state, accepting_account());
        m_simulation.ledger.entries[instance_key(address)] =
            instance_running(m_state, address, code);
        note(address, fmt::format("{}, so a stand-in account that accepts anything was used; the "
                                  "cost lacks a signature's check",
                                  reason));
        return "void";
    }

    void note(const std::string& address, std::string_view text) {
        const std::string line = fmt::format("{} authorises the call, but {}",
                                             show_address(address, m_names.shown()), text);
        if (std::ranges::count(m_simulation.notes, line) == 0) {
            m_simulation.notes.push_back(line);
        }
    }

    SignedSimulation m_simulation;
    LedgerState& m_state;
    const NameTable& m_names;
    bool m_mocks_auth;
    Unsigned m_if_unsigned;
};

/// A custom account's `__check_auth` runs, and shows what it reads, only once it has a signature.
SignedSimulation checked(SignedSimulation simulation, SimulationRequest request,
                         const LedgerState& state) {
    request.enforced_auth = simulation.found.auth;
    simulation.found = simulate(request, simulation.ledger, state);
    return simulation;
}

}  // namespace

SignedSimulation simulate_and_sign(const SimulationRequest& request, LedgerState& state,
                                   const NameTable& names) {
    SignedSimulation recorded{.ledger = {.info = state.ledger.info}};
    recorded.found = simulate(request, recorded.ledger, state);
    if (request.enforced_auth) {
        return recorded;
    }
    AuthSigner signer(recorded, state, names, request.mocks_auth, Unsigned::is_kept);
    SignedSimulation as_signed = signer.sign_all();
    if (!signer.has_custom_account) {
        return as_signed;
    }
    as_signed = checked(std::move(as_signed), request, state);
    if (as_signed.found.error == recorded.found.error || !signer.has_unsigned_account) {
        return as_signed;
    }
    // A stand-in will not do for an account that the call also runs as a contract.
    for (const Unsigned remedy : {Unsigned::is_replaced, Unsigned::gets_accepting_check}) {
        SignedSimulation replaced =
            checked(AuthSigner(recorded, state, names, request.mocks_auth, remedy).sign_all(),
                    request, state);
        if (replaced.found.error == recorded.found.error) return replaced;
        if (!request.mocks_auth) break;
    }
    return as_signed;
}

}  // namespace costprof::soroban

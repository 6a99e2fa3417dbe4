#include "soroban/simulate/authorise.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/ledger/accounts.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/accepting_check.hpp"
#include "soroban/simulate/signatures.hpp"
#include "soroban/simulate/signer_command.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/simulate/wallet.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/setting.hpp"

namespace costprof::soroban {
namespace {

/// What becomes of a contract that must sign and cannot.
enum class Unsigned : uint8_t { is_kept, is_replaced, gets_accepting_check };

/// What all attempts to sign one simulation share.
struct SigningTask {
    const SignedSimulation& recorded;
    const Signing& signing;
    /// The transaction's source.
    std::string source;
    LedgerState& state;
    const NameTable& names;
};

/// Signs the authorisations of one simulation. A null signature leaves its entry out.
class AuthSigner {
public:
    /// `picks` has the choice of each wallet that signs; the first, where it ends.
    AuthSigner(const SigningTask& task, Unsigned if_unsigned, std::vector<size_t> picks)
        : m_simulation(task.recorded),
          m_task(task),
          m_state(task.state),
          m_if_unsigned(if_unsigned),
          m_picks(std::move(picks)) {}

    SignedSimulation sign_all() {
        // Wallets can be each other's signers.
        constexpr size_t most_delegated = 64;
        m_unsigned = std::exchange(m_simulation.found.auth, {});
        const size_t most = m_unsigned.size() + most_delegated;
        for (size_t index = 0; index < std::min(m_unsigned.size(), most); ++index)
            sign(Bytes(m_unsigned[index]));
        for (const std::string& signer : m_task.signing.withheld) {
            m_simulation.notes.push_back(fmt::format(
                "{}'s authorisation is withheld{}", name_of(signer),
                m_withheld.contains(signer) ? "" : ", but the call does not ask for it"));
        }
        return std::move(m_simulation);
    }

    /// The picks to try next; nothing after the last.
    [[nodiscard]] std::optional<std::vector<size_t>> next_picks() const {
        std::vector<size_t> picks = m_picks;
        picks.resize(m_choice_counts.size());
        for (size_t index = 0; index < picks.size(); ++index) {
            if (++picks[index] < m_choice_counts[index]) return picks;
            picks[index] = 0;
        }
        return std::nullopt;
    }

    /// Whether the call may take another path than it did unsigned.
    bool needs_checking = false;
    /// Whether a contract may have got no valid signature.
    bool has_unsigned_account = false;

private:
    void sign(const Bytes& entry) {
        constexpr uint32_t ledgers_valid = 100;
        const std::string address = authorisation_signer(entry);
        const std::string& signer = address.empty() ? m_task.source : address;
        if (m_task.signing.withheld.contains(signer)) {
            m_withheld.insert(signer);
            needs_checking = true;
            return;
        }
        if (address.empty()) return m_simulation.found.auth.push_back(entry);

        const LedgerInfo& info = m_state.ledger.info;
        const uint32_t expiry = info.sequence + std::min(ledgers_valid, info.max_entry_ttl - 1);
        SignerCommand::Question question{with_signature(entry, expiry, encode_xdr("ScVal", "void")),
                                         authorisation_payload(entry, info.network_id, expiry),
                                         info.network_id};
        const Json signature = is_contract_address(signer) ? sign_for_contract(signer, question)
                                                           : sign_for_account(signer, question);
        needs_checking |= is_contract_address(signer) || signature.is_null();
        if (!signature.is_null())
            m_simulation.found.auth.push_back(
                with_signature(entry, expiry, encode_xdr("ScVal", signature)));
    }

    /// Null if the user gave no command for that signer.
    Json sign_by_command(const std::string& address, const SignerCommand::Question& question) {
        const auto command = m_task.signing.commands.find(address);
        if (command == m_task.signing.commands.end()) return nullptr;
        needs_checking = true;
        return decode_xdr("ScVal", command->second->sign(question, m_state.session.stop));
    }

    Json sign_for_account(const std::string& address, const SignerCommand::Question& question) {
        if (Json signature = sign_by_command(address, question); !signature.is_null())
            return signature;
        const auto own = m_task.names.test_keys().find(address);
        const bool has_key = own != m_task.names.test_keys().end();
        if (!has_key && !m_task.signing.allows_stand_ins)
            return refuse_stand_in(address, "its key is not known");

        const Bytes key = account_key(address);
        const auto known = m_state.find(key);
        LedgerEntry& account = m_simulation.ledger.entries[key] =
            known.value_or(funded_account(address));
        if (!known) add_once(m_simulation.made_up, "the account " + name_of(address));
        const TestKey signer = has_key ? own->second : TestKey("(stand-in)");
        if (!has_key) {
            account = make_entry(with_signer(*account.xdr, signer.public_key()));
            add_once(m_simulation.made_up, "a stand-in signer for " + name_of(address));
            note(address,
                 "its key is not known, so a stand-in signer was added to the account; the "
                 "cost is that of one signature, and each further signer would add as much");
        }
        // A simulation that fails never gets as far as reading the account.
        DeclaredResources& resources = m_simulation.found.resources;
        if (std::ranges::count(resources.footprint(), key) == 0) {
            resources.read_only.push_back(key);
        }
        return account_signature(signer, question.payload);
    }

    Json sign_for_contract(const std::string& address, SignerCommand::Question& question) {
        const bool is_mocked = m_task.signing.is_mocked;
        const auto executable = find_executable(m_state, address);
        if (executable && executable->is_asset)
            return is_mocked ? without_signature(address) : Json();
        const Bytes code = executable ? find_code(m_state, executable->code_hash) : Bytes{};
        if (code.empty()) return stand_in(address, "it has no code");

        question.spec = read_spec(code);
        const SpecFunction* check = question.spec.find_function("__check_auth");
        const bool takes_signature = check != nullptr && check->inputs.size() >= 2 &&
                                     type_name(check->inputs[1].type) != "()";
        if (takes_signature) question.type = check->inputs[1].type;
        if (Json signature = sign_by_command(address, question); !signature.is_null())
            return signature;
        if (takes_signature) return sign_for_wallet(address, question);
        // A mock's stub has no spec, and accepts anything itself.
        if (is_mocked && !question.spec.functions.empty()) return without_signature(address);
        const bool is_account = as_text(code).find("__check_auth") != std::string_view::npos;
        return is_account ? Json("void") : Json();
    }

    Json sign_for_wallet(const std::string& address, const SignerCommand::Question& question) {
        Wallet wallet(address, m_state, {m_task.names.test_keys(), m_task.signing.withheld});
        const auto named = question.spec.types.find(question.type.name);
        const auto fields =
            named == question.spec.types.end() ? std::vector<SpecField>() : named->second.fields;
        if (!offer_passkey_kit(wallet, fields, question.spec, question.payload) &&
            !offer_smart_account(wallet, fields, question.entry, question.payload)) {
            const Json value = custom_signature(question.type, question.spec, wallet.stored_keys(),
                                                question.payload);
            if (!value.is_null())
                wallet.choices.emplace_back([value] { return WalletSignature{value}; });
        }
        m_withheld.insert(wallet.withheld.begin(), wallet.withheld.end());
        // A stand-in must not undo what the user withheld.
        const bool may_stand_in =
            wallet.withheld.empty() && (wallet.lacks_a_key || wallet.choices.empty());
        has_unsigned_account |= may_stand_in;
        if (may_stand_in && (wallet.choices.empty() || m_if_unsigned != Unsigned::is_kept))
            return without_signature(address);
        if (wallet.choices.empty()) return nullptr;

        const size_t turn = m_choice_counts.size();
        m_choice_counts.push_back(wallet.choices.size());
        WalletSignature signature =
            wallet.choices[turn < m_picks.size() ? m_picks[turn] % wallet.choices.size() : 0]();
        std::ranges::move(signature.delegated, std::back_inserter(m_unsigned));
        return std::move(signature.value);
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
        add_once(m_simulation.made_up, "a signature check for " + name_of(address));
        note(address,
             "its signature is mocked, so its module was given a `__check_auth` that accepts "
             "anything; the cost lacks a signature's check");
        return true;
    }

    Json stand_in(const std::string& address, std::string_view reason) {
        if (!m_task.signing.allows_stand_ins) return refuse_stand_in(address, reason);
        const Hash code = upload_code(m_state, accepting_account());
        m_simulation.ledger.entries[instance_key(address)] =
            instance_running(m_state, address, code);
        add_once(m_simulation.made_up,
                 fmt::format("a stand-in for {}, which checks no signature", name_of(address)));
        note(address, fmt::format("{}, so a stand-in account that accepts anything was used; the "
                                  "cost lacks a signature's check",
                                  reason));
        return "void";
    }

    Json refuse_stand_in(const std::string& address, std::string_view reason) {
        add_once(
            m_simulation.notes,
            fmt::format(
                "{} must authorise the call, but {}, and {} allows no stand-in; {} can sign for it",
                name_of(address), reason, Setting::strict, Setting::signer));
        return nullptr;
    }

    void note(const std::string& address, std::string_view text) {
        add_once(m_simulation.notes,
                 fmt::format("{} authorises the call, but {}", name_of(address), text));
    }

    static void add_once(std::vector<std::string>& lines, std::string line) {
        if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
    }

    [[nodiscard]] std::string name_of(const std::string& address) const {
        return show_address(address, m_task.names.shown());
    }

    SignedSimulation m_simulation;
    const SigningTask& m_task;
    LedgerState& m_state;
    Unsigned m_if_unsigned;
    std::vector<size_t> m_picks;
    std::vector<size_t> m_choice_counts;
    std::vector<Bytes> m_unsigned;
    /// Those of the withheld signers that the call asks for.
    std::set<std::string> m_withheld;
};

/// A custom account's `__check_auth` runs, and shows what it reads, only once it has a signature.
SignedSimulation checked(SignedSimulation simulation, SimulationRequest request,
                         const LedgerState& state) {
    request.enforced_auth = simulation.found.auth;
    simulation.found = simulate(request, simulation.ledger, state);
    return simulation;
}

struct SigningResult {
    SignedSimulation simulation;
    bool is_accepted = false;
    bool has_unsigned_account = false;
};

/// Tries the wallets' choices until the call ends as it did unsigned. Else it has the last, which
/// has the most signers.
SigningResult best_signing(const SigningTask& task, const SimulationRequest& request,
                           Unsigned if_unsigned) {
    constexpr int most_attempts = 100;
    SigningResult result;
    std::optional<std::vector<size_t>> picks(std::in_place);
    for (int attempt = 0; picks && !result.is_accepted && attempt < most_attempts; ++attempt) {
        AuthSigner signer(task, if_unsigned, *picks);
        result.simulation = signer.sign_all();
        if (signer.needs_checking)
            result.simulation = checked(std::move(result.simulation), request, task.state);
        result.is_accepted = result.simulation.found.error == task.recorded.found.error;
        result.has_unsigned_account = signer.has_unsigned_account;
        picks = task.state.session.stopped() ? std::nullopt : signer.next_picks();
    }
    return result;
}

}  // namespace

SignedSimulation simulate_and_sign(const SimulationRequest& request, const Signing& signing,
                                   LedgerState& state, const NameTable& names) {
    SignedSimulation recorded{.ledger = {.info = state.ledger.info}};
    recorded.found = simulate(request, recorded.ledger, state);
    if (request.enforced_auth) return recorded;

    const SigningTask task{recorded, signing, account_of_id(request.source_account), state, names};
    SigningResult own = best_signing(task, request, Unsigned::is_kept);
    if (own.is_accepted || !own.has_unsigned_account) return std::move(own.simulation);

    SigningResult replaced = best_signing(task, request, Unsigned::is_replaced);
    // A stand-in will not do for an account that the call also runs as a contract.
    if (!replaced.is_accepted && signing.is_mocked)
        replaced = best_signing(task, request, Unsigned::gets_accepting_check);
    const bool is_meant_to_fail = !signing.allows_stand_ins || !signing.withheld.empty();
    return std::move(replaced.is_accepted || is_meant_to_fail ? replaced.simulation
                                                              : own.simulation);
}

}  // namespace costprof::soroban

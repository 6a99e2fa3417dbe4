#include "soroban/replay/input.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/replay/local_code.hpp"
#include "soroban/replay/past_state.hpp"
#include "soroban/rpc/live.hpp"
#include "soroban/rpc/node.hpp"
#include "soroban/simulate/signing_options.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/authorisation.hpp"
#include "soroban/xdr/secrets.hpp"
#include "soroban/xdr/strkey.hpp"
#include "soroban/xdr/test_key.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

constexpr uint32_t last_protocol_of_old_metadata = 22;

std::optional<Hash> as_transaction_hash(const std::string& text) {
    std::error_code ignored;
    const bool is_hex =
        !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    if (!is_hex || std::filesystem::exists(text, ignored)) {
        return std::nullopt;
    }
    return parse_hash(text, fmt::format("there is no file {}, and a transaction's hash", text));
}

/// A validator seeds each transaction from its ledger's transaction set and its place in it.
Hash validator_seed(const Hash& transaction_set_hash, uint32_t application_order) {
    Bytes preimage = to_bytes(transaction_set_hash);
    append_xdr(preimage, uint64_t{application_order - 1});
    return sha256(preimage);
}

/// From transactions that networks recorded under those protocols.
std::string_view measured_gap(uint32_t protocol) {
    if (protocol > newest_protocol) return "";
    return protocol <= last_protocol_of_old_metadata
               ? ". For protocol 22 its CPU was measured 59% low"
               : ". For protocol 26 its CPU was measured 2 to 5% low, and for 22, 59% low";
}

class InputLoader {
public:
    InputLoader(const Replay& request, const chain::Session& session)
        : m_request(request), m_options(request.options), m_session(session) {
        m_input.state.session = session;
    }

    ReplayInput load() {
        const bool is_saved_case = !m_request.case_folder.empty();
        if (is_saved_case) {
            read_saved_case();
        } else {
            read_submission();
            read_state_or_explain();
            rewind_to_transaction();
        }
        const std::vector<ReplacingModule> modules = load_replacing_modules(m_request, m_input);
        settle_options(modules);
        if (!is_saved_case) {
            warn(absent_entries(ledger(), resources(), m_input.receipt));
        }
        for (const Bytes& key : resources().footprint()) {
            ledger().entries.try_emplace(key);
        }
        for (const ReplacingModule& module : modules) {
            replace_code(m_input, module, m_request.resimulate);
        }
        name_contracts();
        settle_signing();
        return std::move(m_input);
    }

private:
    Ledger& ledger() { return m_input.state.ledger; }
    DeclaredResources& resources() { return m_input.transaction.resources; }

    void warn(const std::vector<std::string>& warnings) const {
        for (const std::string& warning : warnings) m_session.warn(warning);
    }

    void read_saved_case() {
        if (!m_options.snapshot.empty()) {
            throw InputError("a saved case has its own state; leave out {}, or use {}",
                             Setting::snapshot, Setting::tx);
        }
        Case saved = load_case(m_request.case_folder);
        m_input.envelope = std::move(saved.transaction);
        m_input.transaction = read_transaction(m_input.envelope);
        m_input.state = {std::move(saved.ledger),
                         std::move(saved.config),
                         saved.prng_seed,
                         saved.max_memory,
                         {},
                         m_session};
        m_input.knows_seed = true;
    }

    void read_submission() {
        const auto hash = as_transaction_hash(m_request.transaction);
        if (hash) {
            m_node = std::make_shared<RpcNode>(m_options.soroban, m_session.stop);
        }
        Submission submission = hash ? m_node->transaction(*hash, m_session.stop)
                                     : load_submission(m_request.transaction);
        m_input.transaction = read_transaction(submission.envelope);
        m_input.envelope = std::move(submission.envelope);
        m_input.receipt = std::move(submission.receipt);
    }

    /// A failure's recorded events explain it even without its state.
    void read_state_or_explain() {
        try {
            read_state();
        } catch (const InputError& error) {
            if (!m_input.receipt || m_input.receipt->failure.empty()) throw;
            throw InputError("{}\nIts recorded events say how it failed:\n  {}", error.what(),
                             join(m_input.receipt->failure, "\n  "));
        }
    }

    void read_state() {
        const bool has_snapshot = !m_options.snapshot.empty();
        if (!m_node && !has_snapshot) {
            if (!names_network(m_options)) {
                throw InputError(
                    "the transaction needs state to run on; give {} NAME, {} URL or {} FILE",
                    Setting::network, Setting::rpc_url, Setting::snapshot);
            }
            m_node = std::make_shared<RpcNode>(m_options.soroban, m_session.stop);
        }
        if (m_node) {
            m_input.state = read_live_state(m_node, m_options, m_session);
        }
        if (has_snapshot) {
            Ledger saved = load_snapshot(m_options.snapshot).ledger;
            ledger() = {m_node ? ledger().info : saved.info, std::move(saved.entries)};
            m_input.state.remote.reset();
            m_input.state.source = snapshot_complement(ledger().info, m_options.soroban);
            for (const Bytes& key : resources().footprint()) {
                if (auto entry = m_input.state.find(key))
                    ledger().entries.emplace(key, std::move(*entry));
            }
        } else {
            ledger().entries = m_node->entries(resources().footprint(), m_session.stop);
        }
    }

    void rewind_to_transaction() {
        LedgerInfo& info = ledger().info;
        if (!m_input.receipt) {
            return;
        }
        const Receipt& receipt = *m_input.receipt;
        info.sequence = receipt.ledger;
        info.timestamp = receipt.close_time;
        if (receipt.has_old_metadata) {
            info.protocol = std::min(info.protocol, last_protocol_of_old_metadata);
        }
        if (const auto past =
                m_node ? m_node->past_ledger(receipt.ledger, m_session) : std::nullopt) {
            info.protocol = past->protocol;
            info.base_reserve = past->base_reserve;
            m_input.knows_seed = receipt.application_order != 0;
            if (m_input.knows_seed) {
                m_input.state.prng_seed =
                    validator_seed(past->transaction_set_hash, receipt.application_order);
            }
        }
        warn(rewind(ledger(), resources(), receipt));
    }

    /// The nearest host is the likeliest to charge as the transaction's own did.
    void settle_options(const std::vector<ReplacingModule>& modules) {
        const uint32_t own = ledger().info.protocol;
        const uint32_t nearest = std::clamp(own, oldest_protocol, newest_protocol);
        ledger().info.protocol = nearest;
        const auto notice = apply_options(m_input.state, m_options, protocol_needed(modules));
        if (own != nearest) {
            warn(
                {fmt::format("the transaction is of protocol {}, which is not linked; it runs on "
                             "protocol {}, so its figures may differ from the network's{}",
                             own, ledger().info.protocol, measured_gap(own))});
        } else if (notice) {
            warn({*notice});
        }
        m_input.knows_seed |= m_options.soroban.prng_seed.has_value();
        if (m_options.max_instructions) {
            resources().instructions = static_cast<uint32_t>(instruction_ceiling(m_options));
        }
    }

    /// After any local builds: by alias, then by an asset's symbol.
    void name_contracts() {
        auto& names = m_input.names.addresses;
        if (m_node) {
            names.merge(aliases_by_address(ledger().info.network_id, m_options.soroban.rpc));
        }
        for (const std::string& contract : contracts_in(ledger())) {
            const auto symbol = asset_symbol(ledger(), contract);
            const auto has_it = [&](const auto& named) { return named.second == symbol; };
            if (symbol && std::ranges::none_of(names, has_it)) {
                names.emplace(contract, *symbol);
            }
        }
    }

    [[nodiscard]] std::string signer_address(const std::string& name) const {
        if (parse_address(name)) return name;
        if (auto address = account_of_secret(name)) return *address;
        if (auto address =
                find_cli_address(name, m_input.state.ledger.info.network_id, m_options.soroban.rpc))
            return *address;
        // A saved case may be of test accounts.
        const std::string test_account = TestKey(name).address();
        const Transaction& transaction = m_input.transaction;
        if (account_of_id(transaction.source_account) == test_account ||
            std::ranges::count(transaction.auth, test_account, authorisation_signer) != 0) {
            return test_account;
        }
        throw InputError("no signer of the transaction is called '{}'; give its G or C address",
                         printable(name));
    }

    void settle_signing() {
        const auto address_of = [this](const std::string& name) { return signer_address(name); };
        Signing& signing = m_input.signing = signing_from(m_options, address_of);
        withhold(signing, m_options.soroban.no_auth, address_of);
        Transaction& transaction = m_input.transaction;
        if (transaction.auth.empty()) return;
        for (const std::string& withheld : signing.withheld) {
            const size_t dropped = std::erase_if(transaction.auth, [&](const Bytes& entry) {
                const std::string signer = authorisation_signer(entry);
                return withheld ==
                       (signer.empty() ? account_of_id(transaction.source_account) : signer);
            });
            m_input.notes.push_back(fmt::format(
                "{}'s authorisation is withheld{}", show_address(withheld, m_input.names),
                dropped == 0 ? ", but the transaction has none" : ""));
        }
    }

    const Replay& m_request;
    const scenario::Options& m_options;
    const chain::Session& m_session;
    std::shared_ptr<RpcNode> m_node;
    ReplayInput m_input;
};

}  // namespace

ReplayInput load_replay_input(const Replay& request, const chain::Session& session) {
    return InputLoader(request, session).load();
}

}  // namespace costprof::soroban

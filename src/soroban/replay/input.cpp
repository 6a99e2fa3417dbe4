#include "soroban/replay/input.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/ledger/snapshot.hpp"
#include "soroban/replay/local_code.hpp"
#include "soroban/replay/past_state.hpp"
#include "soroban/rpc/live.hpp"
#include "soroban/rpc/node.hpp"
#include "support/error.hpp"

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
            read_state();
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
            m_input.state.source = {};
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
                m_node ? m_node->past_ledger(receipt.ledger, m_session.stop) : std::nullopt) {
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
                             "protocol {}, so its figures may differ from the network's",
                             own, ledger().info.protocol)});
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

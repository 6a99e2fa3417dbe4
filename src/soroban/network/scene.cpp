#include "soroban/network/scene.hpp"

#include <algorithm>

#include "soroban/network/live.hpp"
#include "soroban/network/local_code.hpp"
#include "soroban/network/node.hpp"
#include "soroban/network/past_state.hpp"
#include "soroban/snapshot.hpp"
#include "soroban/world/entries.hpp"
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

class SceneLoader {
public:
    SceneLoader(const Replay& request, const record::Sink& sink)
        : m_request(request), m_options(request.options), m_sink(sink) {}

    ReplayScene load() {
        const bool is_saved_case = !m_request.case_folder.empty();
        if (is_saved_case) {
            read_saved_case();
        } else {
            read_submission();
            read_state();
            go_back_in_time();
        }
        const std::vector<ReplacingModule> modules = load_replacing_modules(m_request, m_scene);
        settle_options(modules);
        if (!is_saved_case) {
            warn(absent_entries(ledger(), resources(), m_scene.receipt));
        }
        for (const Bytes& key : resources().footprint()) {
            ledger().entries.try_emplace(key);
        }
        for (const ReplacingModule& module : modules) {
            replace_code(m_scene, module, m_request.resimulate);
        }
        name_contracts();
        return std::move(m_scene);
    }

private:
    Ledger& ledger() { return m_scene.chain.ledger; }
    DeclaredResources& resources() { return m_scene.transaction.resources; }

    void warn(const std::vector<std::string>& warnings) const {
        if (m_sink.warn) {
            std::ranges::for_each(warnings, m_sink.warn);
        }
    }

    void read_saved_case() {
        if (!m_options.snapshot.empty()) {
            throw InputError("a saved case has its own state; leave out --snapshot, or use --tx");
        }
        Case saved = load_case(m_request.case_folder);
        m_scene.envelope = std::move(saved.transaction);
        m_scene.transaction = read_transaction(m_scene.envelope);
        m_scene.chain = {std::move(saved.ledger), std::move(saved.config), saved.prng_seed};
        m_scene.knows_seed = true;
    }

    void read_submission() {
        const auto hash = as_transaction_hash(m_request.transaction);
        if (hash) {
            m_node = std::make_shared<RpcNode>(m_options.soroban);
        }
        Submission submission =
            hash ? m_node->transaction(*hash) : load_submission(m_request.transaction);
        m_scene.transaction = read_transaction(submission.envelope);
        m_scene.envelope = std::move(submission.envelope);
        m_scene.receipt = std::move(submission.receipt);
    }

    void read_state() {
        const bool has_snapshot = !m_options.snapshot.empty();
        if (!m_node && !has_snapshot) {
            if (!names_network(m_options)) {
                throw InputError(
                    "the transaction needs state to run on; give --network NAME, --rpc-url URL "
                    "or --snapshot FILE");
            }
            m_node = std::make_shared<RpcNode>(m_options.soroban);
        }
        if (m_node) {
            LiveState live = read_live_state(m_node, m_options, m_sink);
            m_scene.chain = {{live.info}, std::move(live.config), {}, std::move(live.source)};
        }
        if (has_snapshot) {
            Ledger saved = load_snapshot(m_options.snapshot).ledger;
            ledger() = {m_node ? ledger().info : saved.info, std::move(saved.entries)};
            m_scene.chain.source = {};
        } else {
            ledger().entries = m_node->entries(resources().footprint());
        }
    }

    void go_back_in_time() {
        LedgerInfo& info = ledger().info;
        if (!m_scene.receipt) {
            return;
        }
        const Receipt& receipt = *m_scene.receipt;
        info.sequence = receipt.ledger;
        info.timestamp = receipt.close_time;
        if (receipt.has_old_metadata) {
            info.protocol = std::min(info.protocol, last_protocol_of_old_metadata);
        }
        if (const auto past = m_node ? m_node->past_ledger(receipt.ledger) : std::nullopt) {
            info.protocol = past->protocol;
            info.base_reserve = past->base_reserve;
            m_scene.knows_seed = receipt.application_order != 0;
            if (m_scene.knows_seed) {
                m_scene.chain.prng_seed =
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
        const auto notice = apply_options(m_scene.chain, m_options, protocol_needed(modules));
        if (own != nearest) {
            warn(
                {fmt::format("the transaction is of protocol {}, which is not linked; it runs on "
                             "protocol {}, so its figures may differ from the network's",
                             own, ledger().info.protocol)});
        } else if (notice) {
            warn({*notice});
        }
        m_scene.knows_seed |= m_options.soroban.prng_seed.has_value();
        if (m_options.max_instructions) {
            resources().instructions = static_cast<uint32_t>(instruction_ceiling(m_options));
        }
    }

    /// After any local builds: by alias, then by an asset's symbol.
    void name_contracts() {
        auto& names = m_scene.names.addresses;
        if (m_node) {
            names.merge(aliases_by_address(ledger().info.network_id, m_options.soroban.rpc));
        }
        for (const std::string& contract : contracts_in(ledger())) {
            const auto symbol = asset_symbol(m_scene.chain, contract);
            const auto has_it = [&](const auto& named) { return named.second == symbol; };
            if (symbol && std::ranges::none_of(names, has_it)) {
                names.emplace(contract, *symbol);
            }
        }
    }

    const Replay& m_request;
    const scenario::Options& m_options;
    const record::Sink& m_sink;
    std::shared_ptr<RpcNode> m_node;
    ReplayScene m_scene;
};

}  // namespace

ReplayScene load_scene(const Replay& request, const record::Sink& sink) {
    return SceneLoader(request, sink).load();
}

}  // namespace costprof::soroban

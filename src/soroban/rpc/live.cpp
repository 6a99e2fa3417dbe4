#include "soroban/rpc/live.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <set>

#include "soroban/ledger/snapshot.hpp"
#include "soroban/spec/key_text.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// Fetches each entry once, when a simulation finds that it needs it.
class OnDemandEntries final : public RemoteEntries {
public:
    OnDemandEntries(std::shared_ptr<RpcNode> node, uint32_t sequence)
        : m_node(std::move(node)), m_sequence(sequence) {}

    bool is_fetched(const Bytes& key) override {
        const std::lock_guard lock(m_mutex);
        return m_known.contains(key);
    }

    void fetch(std::span<const Bytes> keys, const chain::Session& session) override {
        const std::lock_guard lock(m_mutex);
        for (auto& [key, entry] : m_node->entries(keys, session.stop))
            m_known.emplace(key, std::move(entry));
        for (const Bytes& key : keys) m_known.try_emplace(key);
    }

    std::optional<LedgerEntry> find(const Bytes& key, const chain::Session& session) {
        if (!is_fetched(key)) fetch({&key, 1}, session);
        const std::lock_guard lock(m_mutex);
        const std::optional<LedgerEntry>& entry = m_known.at(key);
        if (!entry || !m_used.insert(key).second) return entry;
        if (is_archived(key, *entry, m_sequence)) {
            session.warn(fmt::format("the {} is archived; the cost includes restoring it",
                                     describe_key(key)));
        } else if (entry_last_modified(*entry->xdr) > m_sequence) {
            session.warn(fmt::format("the {} changed after ledger {}, which the other state is of",
                                     describe_key(key), m_sequence));
        }
        return entry;
    }

private:
    std::mutex m_mutex;
    std::shared_ptr<RpcNode> m_node;
    uint32_t m_sequence;
    std::map<Bytes, std::optional<LedgerEntry>> m_known;
    std::set<Bytes> m_used;
};

class SnapshotComplement {
public:
    SnapshotComplement(const LedgerInfo& snapshot, scenario::SorobanOptions options)
        : m_snapshot(snapshot), m_options(std::move(options)) {}

    std::optional<LedgerEntry> find(const Bytes& key, const chain::Session& session) {
        const KeyKind kind = key_kind(key);
        if (kind != KeyKind::classic && kind != KeyKind::code) return std::nullopt;
        const std::lock_guard lock(m_mutex);
        if (!m_entries) {
            const auto node = std::make_shared<RpcNode>(m_options, session.stop);
            if (sha256(as_bytes(node->passphrase())) != m_snapshot.network_id) {
                throw InputError(
                    "the snapshot is not of the network '{}'; name its own, or leave out {} and {}",
                    printable(node->passphrase()), Setting::network, Setting::rpc_url);
            }
            m_entries.emplace(node, m_snapshot.sequence);
        }
        return m_entries->find(key, session);
    }

private:
    LedgerInfo m_snapshot;
    scenario::SorobanOptions m_options;
    std::mutex m_mutex;
    std::optional<OnDemandEntries> m_entries;
};

}  // namespace

LedgerState read_live_state(const std::shared_ptr<RpcNode>& node, const scenario::Options& options,
                            const chain::Session& session) {
    const std::filesystem::path& settings = options.soroban.network_config;
    LedgerState state{
        .ledger = {.info = node->latest_ledger(session.stop)},
        .config = settings.empty() ? node->settings(session) : load_network_config(settings),
        .session = session};
    fill_missing_lifetimes(state.ledger.info, state.config);
    // Copies of the source share one cache.
    const auto entries = std::make_shared<OnDemandEntries>(node, state.ledger.info.sequence);
    state.source = std::bind_front(&OnDemandEntries::find, entries);
    state.remote = entries;
    return state;
}

EntrySource snapshot_complement(const LedgerInfo& snapshot,
                                const scenario::SorobanOptions& options) {
    if (options.rpc.url.empty() && options.rpc.network.empty()) return {};
    return std::bind_front(&SnapshotComplement::find,
                           std::make_shared<SnapshotComplement>(snapshot, options));
}

}  // namespace costprof::soroban

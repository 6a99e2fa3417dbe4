#include "soroban/rpc/live.hpp"

#include <fmt/core.h>

#include <map>
#include <mutex>

#include "soroban/ledger/snapshot.hpp"
#include "soroban/spec/key_text.hpp"

namespace costprof::soroban {
namespace {

/// Fetches entries one at a time, as a simulation finds that it needs them.
class OnDemandEntries {
public:
    OnDemandEntries(std::shared_ptr<RpcNode> node, uint32_t sequence)
        : m_node(std::move(node)), m_sequence(sequence) {}

    std::optional<LedgerEntry> find(const Bytes& key, const chain::Session& session) {
        const std::lock_guard lock(m_mutex);
        auto known = m_known.find(key);
        if (known == m_known.end()) known = m_known.emplace(key, fetch(key, session)).first;
        return known->second;
    }

private:
    std::optional<LedgerEntry> fetch(const Bytes& key, const chain::Session& session) {
        const auto entries = m_node->entries({&key, 1}, session.stop);
        const auto found = entries.find(key);
        if (found == entries.end()) return std::nullopt;
        const LedgerEntry& entry = found->second;
        if (is_archived(key, entry, m_sequence)) {
            session.warn(fmt::format("the {} is archived; the cost includes restoring it",
                                     describe_key(key)));
        } else if (entry_last_modified(*entry.xdr) > m_sequence) {
            session.warn(fmt::format("the {} changed while state was being read, after ledger {}",
                                     describe_key(key), m_sequence));
        }
        return entry;
    }

    std::mutex m_mutex;
    std::shared_ptr<RpcNode> m_node;
    uint32_t m_sequence;
    std::map<Bytes, std::optional<LedgerEntry>> m_known;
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
    state.source = std::bind_front(&OnDemandEntries::find, std::make_shared<OnDemandEntries>(
                                                               node, state.ledger.info.sequence));
    return state;
}

}  // namespace costprof::soroban

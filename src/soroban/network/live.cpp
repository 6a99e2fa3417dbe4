#include "soroban/network/live.hpp"

#include <fmt/core.h>

#include <map>

#include "soroban/network/node.hpp"
#include "soroban/snapshot.hpp"

namespace costprof::soroban {
namespace {

/// Fetches entries one at a time, as a dry run finds that it needs them.
class OnDemandEntries {
public:
    OnDemandEntries(std::shared_ptr<RpcNode> node, uint32_t sequence, const record::Sink& sink)
        : m_node(std::move(node)), m_sequence(sequence), m_warn(sink.warn) {}

    std::optional<LedgerEntry> operator()(const Bytes& key) {
        auto known = m_known.find(key);
        if (known == m_known.end()) {
            known = m_known.emplace(key, fetch(key)).first;
        }
        return known->second;
    }

private:
    std::optional<LedgerEntry> fetch(const Bytes& key) {
        const auto entries = m_node->entries({&key, 1});
        const auto found = entries.find(key);
        if (found == entries.end()) {
            return std::nullopt;
        }
        const LedgerEntry& entry = found->second;
        if (m_warn && is_archived(key, entry, m_sequence)) {
            m_warn(fmt::format("the {} is archived; the cost includes restoring it",
                               describe_key(key)));
        } else if (m_warn && last_modified(entry) > m_sequence) {
            m_warn(fmt::format("the {} changed while state was being read, after ledger {}",
                               describe_key(key), m_sequence));
        }
        return entry;
    }

    std::shared_ptr<RpcNode> m_node;
    uint32_t m_sequence;
    std::function<void(const std::string&)> m_warn;
    std::map<Bytes, std::optional<LedgerEntry>> m_known;
};

}  // namespace

LiveState open_network(const scenario::Options& options, const record::Sink& sink) {
    return read_live_state(std::make_shared<RpcNode>(options.soroban), options, sink);
}

LiveState read_live_state(const std::shared_ptr<RpcNode>& node, const scenario::Options& options,
                          const record::Sink& sink) {
    const std::filesystem::path& settings = options.soroban.network_config;
    LiveState state{
        .info = node->latest_ledger(),
        .config = settings.empty() ? node->settings(sink) : load_network_config(settings),
        .passphrase = node->passphrase()};
    fill_missing_lifetimes(state.info, state.config);
    // Shared, so that copies of the source remember together.
    state.source = [entries = std::make_shared<OnDemandEntries>(node, state.info.sequence, sink)](
                       const Bytes& key) { return (*entries)(key); };
    return state;
}

}  // namespace costprof::soroban

#pragma once

#include <deque>
#include <map>
#include <memory>
#include <tuple>
#include <unordered_map>

#include "engine/machine.hpp"
#include "engine/translate/translate.hpp"

namespace costprof::engine {

/// A function reached by one call path: its node in the record, and its counters.
struct Context : record::Counts {
    /// The context that owns these counters. Its address is stored in the cell before them.
    static Context& of(const Cell* counters) { return *std::bit_cast<Context*>(counters[-1]); }

    [[nodiscard]] std::vector<record::InstructionCost> instruction_costs() const override;
    [[nodiscard]] std::vector<record::LoopCount> loops() const override;

    std::shared_ptr<const Program> program;
    const Body* body = nullptr;
    uint32_t function = 0;
    record::NodeId node = record::root_node;
    record::ContractId contract = record::no_contract;
    uint64_t cpu_per_fuel = 1;
    /// Null where the host made the call.
    Context* caller = nullptr;
    std::vector<Cell> cells;
    Tally tally;
};

/// Builds the calling-context tree and bounds its size. A recursive call reuses the context of the
/// earlier call. Once the tree is full, new call paths share one context per function, under a
/// special overflow node.
class ContextTree {
public:
    static constexpr size_t max_contexts = 100'000;
    static constexpr size_t max_counters = size_t{16} << 20;

    /// Without a record, each function has one context.
    explicit ContextTree(record::Record* record) : m_record(record) {}

    /// For a call by the host.
    Link& entry(const Function& function, const Placement& placement);
    /// For the call `op`, in the context that `counters` belong to.
    Link& link(Cell* counters, const Op& op, const Function& function);

    [[nodiscard]] Link** recent_links() { return m_recent_links.data(); }

    /// Brings the call counts of the contexts and their nodes up to date.
    void publish();

private:
    /// `is_fold` marks a recursive call, which leads back to an existing context.
    struct Edge {
        Link link;
        bool is_fold = false;
    };
    using EntryKey = std::tuple<record::NodeId, record::CodeOffset, record::ContractId,
                                const Program*, uint32_t>;
    using SiteKey = std::pair<const Cell*, uint32_t>;
    struct SiteHash {
        size_t operator()(const SiteKey& key) const {
            return std::bit_cast<uintptr_t>(key.first) * 61 + key.second;
        }
    };

    Link& add_link(Context& callee, bool is_fold);
    Context& new_context(const Function& function, const Placement& placement, Context* caller);
    Context& add_context(const Function& function, const Placement& placement, Context* caller);

    record::Record* m_record;
    std::vector<std::shared_ptr<Context>> m_contexts;
    size_t m_counter_count = 0;
    std::deque<Edge> m_edges;
    std::map<EntryKey, Link*> m_entries;
    std::map<EntryKey, Context*> m_shared_contexts;
    std::unordered_map<SiteKey, Link*, SiteHash> m_links;
    std::array<Link*, Core::recent_link_count> m_recent_links{};
};

}  // namespace costprof::engine

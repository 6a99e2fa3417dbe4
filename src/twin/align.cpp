#include "twin/align.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "twin/replay.hpp"

namespace costprof::twin {

namespace {

using record::NodeId;
using record::Position;

/// How far a twin runs past the last host call of an invocation that was cut. It takes up to 15
/// times the shipped code's instructions to reach the same line.
int64_t fuel_past_cut(const record::Record& shipped) {
    constexpr uint64_t instructions_per_cpu_unit = 4;
    constexpr uint64_t most = 200'000'000;
    return static_cast<int64_t>(std::min(shipped.totals.cpu * instructions_per_cpu_unit, most));
}

class Aligner {
public:
    Aligner(const record::Record& shipped, record::Alignment& alignment, const StopToken& stop)
        : m_alignment(alignment),
          m_machine(&alignment.twins),
          m_fuel_past_cut(fuel_past_cut(shipped)) {
        m_machine.set_fuel(max_twin_instructions);
        m_machine.set_poll([&stop] { return !stop.stop_requested(); });
    }

    void skip(const LoggedInvocation& logged) {
        add_path(logged);
        m_alignment.invocations.emplace_back();
    }

    /// Nothing if the twin followed; else as `Aligned::difference`.
    std::optional<std::string> follow(const LoggedInvocation& logged,
                                      std::shared_ptr<const engine::Program> twin) {
        record::Record& record = m_alignment.twins;
        const NodeId top = record.native_child(record::root_node, record::NodeKind::site,
                                               std::to_string(add_path(logged)));
        record::Alignment::Invocation& aligned = m_alignment.invocations.emplace_back();
        int64_t held_back = 0;
        const auto limit_after = [&](size_t calls_made) {
            if (!logged.is_cut() || calls_made != logged.calls.size()) return;
            held_back = std::max<int64_t>(m_machine.fuel() - m_fuel_past_cut, 0);
            m_machine.set_fuel(m_machine.fuel() - held_back);
        };
        limit_after(0);
        Replay replay(std::move(twin), logged);
        const engine::Outcome outcome = replay.run(
            m_machine, {top, record::no_offset, logged.placement.contract, 0}, [&](uint32_t call) {
                const record::StackFrame at = m_machine.position();
                aligned.host_calls.push_back({at.node, at.offset});
                limit_after(call + 1);
                return true;
            });
        m_machine.set_fuel(m_machine.fuel() + held_back);

        if (std::string difference = replay.difference(outcome); !difference.empty()) {
            return m_machine.fuel() < 0 ? "" : difference;
        }
        if (has_too_many_paths()) return "";
        // The entry function's node was made right after the node that it is under.
        aligned.entry = top + 1;
        record.node(aligned.entry).is_cut |= logged.is_cut();
        if (logged.trap == engine::Trap::unreachable)
            aligned.exit = {outcome.stack.back().node, outcome.stack.back().offset};
        return std::nullopt;
    }

private:
    /// Numbers the invocation's call path. Those with the same one share their nodes.
    size_t add_path(const LoggedInvocation& logged) {
        size_t outer = 0;
        Position site;
        if (logged.caller) {
            const auto [invocation, call] = *logged.caller;
            outer = m_paths[invocation];
            const std::vector<Position>& sites = m_alignment.invocations[invocation].host_calls;
            if (!sites.empty()) site = sites[call];
        }
        const engine::Placement& at = logged.placement;
        const Path path{outer, site, {at.parent, at.call_site}, at.contract, logged.function};
        return m_paths.emplace_back(
            m_numbers.try_emplace(path, m_numbers.size() + 1).first->second);
    }

    /// The engine then puts new ones under a node of its own.
    bool has_too_many_paths() {
        const auto& nodes = m_alignment.twins.nodes();
        const auto added = std::span(nodes).subspan(std::exchange(m_nodes_seen, nodes.size()));
        return std::ranges::count(added, record::NodeKind::overhead, &record::Node::kind) != 0;
    }

    using Path = std::tuple<size_t, Position, Position, record::ContractId, std::string>;

    record::Alignment& m_alignment;
    engine::Machine m_machine;
    int64_t m_fuel_past_cut;
    std::map<Path, size_t> m_numbers;
    /// By invocation.
    std::vector<size_t> m_paths;
    size_t m_nodes_seen = 0;
};

}  // namespace

Aligned align(const HostLog& log, const record::Record& shipped, const Programs& twins,
              const StopToken& stop) {
    Aligned aligned;
    Aligner aligner(shipped, aligned.alignment, stop);
    for (const LoggedInvocation& logged : log.invocations()) {
        const auto twin = twins.find(logged.placement.contract);
        if (twin == twins.end()) {
            aligner.skip(logged);
        } else if (auto difference = aligner.follow(logged, twin->second)) {
            return {.failed = twin->first, .difference = std::move(*difference)};
        }
    }
    record::Record& record = aligned.alignment.twins;
    for (NodeId id = 1; id < record.nodes().size(); ++id) record.node(id).in_twin = true;
    return aligned;
}

}  // namespace costprof::twin

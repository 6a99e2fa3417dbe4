#include "build/tracing/inlining.hpp"

#include <deque>

namespace costprof::build {
namespace {

constexpr size_t max_chains = 20'000;
constexpr size_t out_of_reach = std::numeric_limits<uint32_t>::max();

/// The steps from `from` to `to` on a way that passes no check but `from` itself.
size_t straight_distance(const Listing& listing, StepId from, StepId to) {
    if (from == to) return 0;
    const size_t limit = listing.bodies[listing[from].function].size();
    size_t shortest = out_of_reach;
    for (StepId step : listing[from].successors) {
        size_t length = 1;
        while (step != to && listing[step].successors.size() == 1 && length < limit) {
            step = listing[step].successors.front();
            ++length;
        }
        if (step == to) shortest = std::min(shortest, length);
    }
    return shortest;
}

/// Binaryen makes one function of all these before it inlines them.
bool only_traps(const Listing& listing, uint32_t function, size_t depth_left = 8) {
    for (const StepId id : listing.bodies[function].steps()) {
        const Step& step = listing[id];
        if (step.opcode == wasm::Opcode::unreachable) return true;
        if (step.is_call())
            return depth_left > 0 && only_traps(listing, step.index, depth_left - 1);
        if (step.is_check()) break;
    }
    return false;
}

}  // namespace

InlinedCalls::InlinedCalls(const Descent& descent, const std::vector<bool>& survives)
    : m_descent(descent) {
    const Listing& original = descent.original;
    std::set<uint32_t> contributors;
    for (const StepId step : descent.body.steps()) {
        const StepId source = descent.sources[step];
        if (source != no_step) contributors.insert(original[source].function);
    }

    std::deque<std::pair<uint32_t, Path>> pending{{descent.ancestor, {}}};
    for (size_t count = 0; !pending.empty() && count < max_chains; ++count, pending.pop_front()) {
        const auto& [function, chain] = pending.front();
        m_chains[function].push_back(chain);
        for (const StepId call : original.bodies[function].steps()) {
            if (!original[call].is_call() || descent.kept.contains(call)) continue;
            const uint32_t callee = original[call].index;
            if (survives[callee] && !contributors.contains(callee)) continue;
            Path longer{call};
            longer.insert(longer.end(), chain.begin(), chain.end());
            const auto recurs = [&](StepId outer) { return original[outer].function == callee; };
            if (std::ranges::none_of(longer, recurs)) pending.emplace_back(callee, longer);
        }
    }
}

std::vector<Path> InlinedCalls::paths_to(StepId source) const {
    const Listing& original = m_descent.original;
    const uint32_t home = original[source].function;
    const bool is_any_trap = home != m_descent.ancestor && only_traps(original, home);
    std::vector<Path> paths;
    for (const auto& [function, chains] : m_chains) {
        if (is_any_trap ? !only_traps(original, function) : function != home) continue;
        for (const Path& chain : chains) {
            const bool is_nested_trap =
                is_any_trap && !chain.empty() && only_traps(original, original[chain[0]].function);
            if (is_nested_trap) continue;
            Path& path = paths.emplace_back(chain);
            path.insert(path.begin(), function == home ? source : original.bodies[function].first);
        }
    }
    return paths;
}

Lineage InlinedCalls::lineage_of(StepId step) {
    const StepId source = m_descent.sources[step];
    const std::vector<Path> candidates = paths_to(source);
    if (candidates.empty()) return {.paths = {{source}}, .guessed = true};
    if (candidates.size() == 1) return {.paths = candidates};

    Lineage lineage;
    for (const Path& before : paths_before(step)) {
        std::multimap<size_t, const Path*> nearest;
        for (const Path& path : candidates) {
            const size_t length = distance(before, path);
            if (length < out_of_reach) nearest.emplace(length, &path);
        }
        for (const auto& [length, path] : nearest) {
            if (m_taken.contains(*path)) continue;
            lineage.add(*path);
            // Which way of a check leads here is not known: Binaryen inverts conditions.
            if (!m_descent.original[before.front()].is_check()) break;
        }
    }
    if (lineage.paths.empty()) return {.guessed = true};
    if (lineage.paths.size() == 1 && m_descent.shipped[step].is_call()) {
        m_taken.insert(lineage.paths.front());
    }
    return lineage;
}

/// Those of the nearest traced instruction on each way that leads to the step.
std::vector<Path> InlinedCalls::paths_before(StepId step) const {
    std::vector<Path> paths;
    std::set<StepId> pending{step};
    while (!pending.empty()) {
        const StepId current = pending.extract(std::prev(pending.end())).value();
        const Lineage& lineage = m_descent.lineages[current];
        if (current != step && !lineage.paths.empty() && !m_descent.shipped[current].is_marker()) {
            paths.insert(paths.begin(), lineage.paths.begin(), lineage.paths.end());
            continue;
        }
        for (const StepId earlier : m_descent.shipped[current].predecessors) {
            if (earlier < current) pending.insert(earlier);
        }
    }
    if (paths.empty()) paths.push_back({m_descent.original.bodies[m_descent.ancestor].first});
    return paths;
}

/// Along the function in which the paths part, and then down each call of `to`.
size_t InlinedCalls::distance(const Path& from, const Path& to) const {
    const Listing& original = m_descent.original;
    auto [left, right] = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend());
    if (right == to.rend()) return out_of_reach;
    size_t length = 0;
    if (left != from.rend()) {
        if (original[*left].function != original[*right].function) return out_of_reach;
        length = straight_distance(original, *left, *right++);
    }
    for (; right != to.rend(); ++right) {
        const StepId entry = original.bodies[original[*right].function].first;
        length += straight_distance(original, entry, *right);
    }
    return length;
}

}  // namespace costprof::build

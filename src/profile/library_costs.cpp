#include "profile/library_costs.hpp"

#include <array>

namespace costprof::profile {
namespace {
using symbols::Service;

/// By `Service`.
constexpr auto service_names = std::to_array<std::string_view>(
    {"", "", "allocator", "Candid decoding", "Candid encoding", "garbage collector"});

/// A frame needs a two-hundredth of the whole cost, and a function also a twentieth of its
/// caller's.
constexpr uint64_t least_of_caller = 20;
constexpr uint64_t least_of_call = 200;

}  // namespace

LibraryCosts::LibraryCosts(diagnose::SymbolizedRecord& symbolized)
    : m_symbolized(symbolized), m_entered(symbolized.record().nodes().size()) {
    for (record::NodeId id = 1; id < m_entered.size(); ++id) {
        const record::Node& node = symbolized.node(id);
        if (symbolized.is_wasm(id) && !symbolized.is_entry(id))
            m_entered[id] = path_at(node.parent, node.call_site);
    }
}

LibraryCosts::Path LibraryCosts::path_at(record::NodeId node, record::CodeOffset offset) const {
    Path path = m_entered[node];
    // An entry function has a frame already.
    const size_t shown = m_symbolized.is_entry(node) ? 1 : 0;
    for (const symbols::SourceFrame& frame :
         std::span(m_symbolized.inline_stack(node, offset)).subspan(shown)) {
        const symbols::Function& function = *frame.function;
        if (function.role != symbols::Role::library) {
            // Decoding calls the code that a macro derived, and goes on in it.
            const bool is_in_candid =
                path.service == Service::decoding || path.service == Service::encoding;
            if (frame.is_own() || !is_in_candid) path = {};
        } else if (path.service == Service::none && function.service != Service::glue) {
            path.service = function.service;
            if (path == Path{}) path.function = function.name;
        }
    }
    return path;
}

void LibraryCosts::add(record::NodeId node, const record::InstructionCost& cost, StackId stack) {
    const Path path = path_at(node, cost.offset);
    if (path == Path{}) return;
    Share& share = m_shares[{stack, path}];
    share.cpu += cost.billed;
    share.priced_cpu += cost.billed * m_symbolized.node(node).cpu_price;
    share.unexecuted += cost.unexecuted;
}

std::vector<LibraryCosts::Share> LibraryCosts::notable(const std::vector<Stack>& stacks) const {
    std::vector<uint64_t> inclusive(stacks.size());
    std::map<FrameId, uint64_t> of_caller;
    for (size_t id = stacks.size(); id-- > 0;) {
        inclusive[id] += stacks[id].self.cpu;
        if (id != root_stack) inclusive[stacks[id].parent] += inclusive[id];
        of_caller[stacks[id].frame] += inclusive[id];
    }
    const auto names_of = [](const Path& path) {
        return std::array{path.function, service_names.at(static_cast<size_t>(path.service))};
    };
    std::map<std::pair<FrameId, std::string_view>, uint64_t> of_callee;
    for (const auto& [key, share] : m_shares) {
        for (const std::string_view name : names_of(key.second))
            of_callee[{stacks[key.first].frame, name}] += share.cpu;
    }

    const uint64_t least = inclusive[root_stack] / least_of_call;
    std::vector<Share> shares;
    for (auto [key, share] : m_shares) {
        share.stack = key.first;
        const FrameId caller = stacks[share.stack].frame;
        const auto [function, service] = names_of(key.second);
        const auto add_if_over = [&](std::string_view name, uint64_t cpu) {
            if (!name.empty() && of_callee.at({caller, name}) >= cpu) share.frames.push_back(name);
        };
        add_if_over(function, std::max(least, of_caller.at(caller) / least_of_caller));
        add_if_over(service, key.second.service == Service::collector ? 0 : least);
        if (!share.frames.empty()) shares.push_back(std::move(share));
    }
    return shares;
}

}  // namespace costprof::profile

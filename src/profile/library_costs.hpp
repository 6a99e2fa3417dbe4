#pragma once

// A canister does in Wasm what a contract leaves to the host, so most of its cost is often in
// libraries. Those calls get a frame under the line that made them, if they are worth one.

#include <map>
#include <string_view>
#include <vector>

#include "diagnose/symbolized_record.hpp"
#include "profile/profile.hpp"

namespace costprof::profile {

class LibraryCosts {
public:
    /// Part of a stack's own cost, and the one or two frames that it belongs under.
    struct Share {
        StackId stack = root_stack;
        std::vector<std::string_view> frames;
        uint64_t cpu = 0;
        /// `cpu`, times the price of the nodes that it came from.
        uint64_t priced_cpu = 0;
        uint64_t unexecuted = 0;
    };

    explicit LibraryCosts(diagnose::SymbolizedRecord& symbolized);

    /// The instruction's cost has been added to that stack.
    void add(record::NodeId node, const record::InstructionCost& cost, StackId stack);
    [[nodiscard]] std::vector<Share> notable(const std::vector<Stack>& stacks) const;

private:
    /// What has been entered since the project's innermost frame.
    struct Path {
        /// The first function; empty if it is the service.
        std::string_view function;
        symbols::Service service = symbols::Service::none;

        auto operator<=>(const Path&) const = default;
    };

    [[nodiscard]] Path path_at(record::NodeId node, record::CodeOffset offset) const;

    diagnose::SymbolizedRecord& m_symbolized;
    /// By node: the path at its call.
    std::vector<Path> m_entered;
    std::map<std::pair<StackId, Path>, Share> m_shares;
};

}  // namespace costprof::profile

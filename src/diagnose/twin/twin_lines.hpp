#pragma once

// Gives each instruction of the shipped code a place that the debug twin ran. The shipped DWARF
// proposes frames and lines. The twin's tree confirms or corrects them, and its host calls decide.

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "diagnose/certainty.hpp"
#include "diagnose/runaway.hpp"
#include "diagnose/twin/call_choice.hpp"
#include "diagnose/twin/source_tree.hpp"

namespace costprof::diagnose {

struct LineMatch {
    SourcePlace place;
    /// Shipped frames under `place`: own ones that the twin did not run, which are billed though
    /// skipped; and a library's, if those are kept.
    symbols::InlineStack rest;
    Certainty certainty = Certainty::certain;
    /// Whether the shipped DWARF named another function, here or in a caller.
    bool is_renamed = false;

    bool operator==(const LineMatch&) const = default;
};

class TwinLines {
public:
    TwinLines(SymbolizedRecord& symbolized, bool keeps_library_frames);

    /// Whether the node is shipped code, or a site in it, of an invocation that has a twin.
    [[nodiscard]] bool covers(record::NodeId node) const { return m_nodes[node].root != nullptr; }
    /// The rest take such a node.
    [[nodiscard]] const SourceCall& root_of(record::NodeId node) const {
        return *m_nodes[node].root;
    }
    /// For an instruction that was billed or ran, or the function's `begin`.
    const LineMatch& match(record::NodeId node, record::CodeOffset offset);
    /// For a position that was worked out from the node's instructions, such as a loop's head.
    LineMatch match(record::NodeId node, const symbols::InlineStack& frames);

    /// Where a twin could not show a failure, replaces the shipped frames and loop that name
    /// functions which did not run.
    void correct(Diagnosis& found, std::optional<Runaway>& runaway);

    [[nodiscard]] SourceTree& tree() { return m_tree; }
    /// Whether the shipped code of the contract ran the function as a Wasm function of its own.
    [[nodiscard]] bool is_called(record::ContractId contract,
                                 const symbols::Function& function) const;

private:
    struct NodeState {
        const SourceCall* root = nullptr;
        /// Made by the node and its callees; and the same by the instruction that led to them.
        HostCalls host_calls;
        std::map<record::CodeOffset, HostCalls> host_calls_at;
        /// The instructions that call functions with own code.
        std::set<record::CodeOffset> own_callees;
        std::map<record::CodeOffset, LineMatch> matches;
        /// What instructions that ran have shown a function to stand for, from a given call.
        std::map<std::pair<const SourceCall*, const symbols::Function*>, const SourceCall*> renamed;
    };

    void collect_host_calls();
    [[nodiscard]] bool has_own_code(record::NodeId node);
    void match_instructions(record::NodeId node);
    LineMatch match_instruction(record::NodeId node, record::CodeOffset offset, bool ran);
    LineMatch follow(record::NodeId node, const symbols::InlineStack& frames,
                     const HostCalls& host_calls, bool ran);
    CallChoice call_for(record::NodeId node, const SourcePlace& caller, const ShippedFrame& frame,
                        bool ran);
    bool is_stub(record::NodeId node);

    SymbolizedRecord& m_symbolized;
    bool m_keeps_library_frames;
    SourceTree m_tree;
    std::vector<NodeState> m_nodes;
    std::set<std::pair<record::ContractId, FunctionKey>> m_called;
};

/// The twin's frames from its entry function down to the place.
Stack stack_to(SymbolizedRecord& symbolized, Activation innermost);

}  // namespace costprof::diagnose

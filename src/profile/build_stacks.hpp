#pragma once

// Turns the calling-context tree into stacks of source frames and lines, keeping all of its cost.

#include <optional>
#include <unordered_map>
#include <vector>

#include "diagnose/runaway.hpp"
#include "profile/build_frames.hpp"
#include "profile/library_costs.hpp"

namespace costprof::profile {

class StackTable {
public:
    /// Fills the profile's stacks. The runaway, if any, gets a frame around its cost.
    StackTable(diagnose::SymbolizedRecord& symbolized, FrameTable& frames, Profile& profile,
               std::optional<diagnose::Runaway> runaway);

    /// Adds a label frame, which has no cost, under the stack where a failure arose.
    StackId add_label(const diagnose::Stack& stack, const record::Failure& failure,
                      const Frame& label);

private:
    /// A stack and its innermost frame.
    struct Cursor {
        StackId stack = root_stack;
        FrameAtLine last;
    };

    struct Key {
        StackId parent;
        FrameId frame;
        Location at;
        bool uncertain;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        size_t operator()(const Key& key) const;
    };

    void add_cost(StackId stack, const record::Node& node, Cost cost);
    void add_library_frames();
    void spread_instruction_fee();
    void add_native(record::NodeId id);
    void add_function(record::NodeId id);
    Cursor caller_of(record::NodeId id);
    Cursor cursor_of(const diagnose::Activation& last, const record::Failure& failure);
    Cursor descend(Cursor cursor, const std::vector<FrameAtLine>& visible);
    std::vector<FrameAtLine> frames_at(record::NodeId node, record::CodeOffset offset,
                                       const symbols::InlineStack& inline_stack);
    [[nodiscard]] bool is_in_runaway(record::NodeId node, record::CodeOffset offset) const;
    std::vector<FrameAtLine> with_runaway_frame(const std::vector<FrameAtLine>& own);

    // For nodes that have a twin, in build_twin_stacks.cpp.
    void add_twinned_function(record::NodeId id);
    void add_twin_counts(const Cursor& caller, const diagnose::SourceCall& call);
    Cursor twin_cursor(record::NodeId node, record::CodeOffset offset);
    Cursor twin_cursor(record::NodeId node, record::CodeOffset offset,
                       const std::vector<FrameAtLine>& frames);

    diagnose::SymbolizedRecord& m_symbolized;
    FrameTable& m_frames;
    std::vector<Stack>& m_stacks;
    /// By stack: its CPU, times the price of the nodes that it came from.
    std::vector<uint64_t> m_priced_cpu;
    std::optional<diagnose::Runaway> m_runaway;
    /// For canisters, unless all frames are shown anyway.
    std::optional<LibraryCosts> m_library_costs;
    std::unordered_map<Key, StackId, KeyHash> m_ids;
    /// By node: the stack of its caller and, for a node without Wasm, its own stack. A function
    /// that has a twin has the caller of its whole invocation, and a site its own stack.
    std::vector<Cursor> m_callers;
    std::vector<Cursor> m_natives;
    /// By node: whether the runaway called it, within one invocation.
    std::vector<bool> m_called_by_runaway;
};

}  // namespace costprof::profile

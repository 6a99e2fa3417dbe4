#pragma once

// Turns the calling-context tree into stacks of source frames and lines, keeping all of its cost.

#include <optional>
#include <unordered_map>
#include <vector>

#include "diagnose/runaway.hpp"
#include "profile/build_frames.hpp"

namespace costprof::profile {

class StackTable {
public:
    /// Fills the profile's stacks. The runaway, if any, gets a frame around its cost.
    StackTable(diagnose::SymbolizedRecord& symbolized, FrameTable& frames, Profile& profile,
               std::optional<diagnose::Runaway> runaway);

    /// Adds a label frame, which has no cost, under the stack where a failure arose.
    StackId add_label(const diagnose::Stack& stack, const Frame& label);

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

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        size_t operator()(const Key& key) const;
    };

    void add_native(record::NodeId id);
    void add_function(record::NodeId id);
    Cursor caller_of(record::NodeId id);
    Cursor descend(Cursor cursor, const std::vector<FrameAtLine>& visible);
    std::vector<FrameAtLine> frames_at(record::NodeId node, record::CodeOffset offset,
                                       const symbols::InlineStack& inline_stack);
    std::vector<FrameAtLine> frames_in_runaway(record::NodeId node,
                                               const symbols::InlineStack& inline_stack);

    diagnose::SymbolizedRecord& m_symbolized;
    FrameTable& m_frames;
    std::vector<Stack>& m_stacks;
    std::optional<diagnose::Runaway> m_runaway;
    std::unordered_map<Key, StackId, KeyHash> m_ids;
    /// By node: the stack of its caller and, for a node without Wasm, its own stack.
    std::vector<Cursor> m_callers;
    std::vector<Cursor> m_natives;
};

}  // namespace costprof::profile

#pragma once

#include <span>
#include <vector>

#include "record/failure.hpp"
#include "symbols/frame.hpp"

namespace costprof::diagnose {

/// A frame of the call stack. `inline_stack` is empty unless it is a Wasm function.
struct Activation {
    record::NodeId node = record::root_node;
    /// In the shipped code, even if the node is a twin's.
    record::CodeOffset offset = record::no_offset;
    record::CodeOffset last_branch = record::no_offset;
    symbols::InlineStack inline_stack;
    /// For each frame of `inline_stack`, as far as they are known.
    std::vector<std::span<const record::Variable>> variables;
};

using Stack = std::vector<Activation>;

}  // namespace costprof::diagnose

#pragma once

#include <vector>

#include "engine/counting/flow.hpp"
#include "engine/op.hpp"

namespace costprof::engine {

/// A translated function.
struct Body {
    std::vector<Op> ops;
    /// By operation: its node in `flow`. A fused operation uses the node of the part that can trap
    /// or branch.
    std::vector<uint32_t> flow_nodes;
    Flow flow;
    /// The operation at which a call starts, and the fuel that the call pays on entry.
    uint32_t entry = 0;
    uint32_t entry_cost = 0;
    /// In cells, from the frame pointer up.
    uint32_t frame_size = 0;
    bool has_tail_calls = false;

    [[nodiscard]] uint32_t flow_node_of(const Op* op) const { return flow_nodes[op - ops.data()]; }
    [[nodiscard]] record::CodeOffset offset_of(const Op* op) const {
        return op == nullptr ? record::no_offset : flow.nodes[flow_node_of(op)].offset;
    }
};

Body translate(const wasm::Module& module, const Schedule& schedule,
               std::span<const StopPoint* const> stop_points, uint32_t function);

}  // namespace costprof::engine

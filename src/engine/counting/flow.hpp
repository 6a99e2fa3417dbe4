#pragma once

// Derives how often each instruction ran and was billed from a function's few counters.
//
// Only taken conditional branches and backward jumps are counted. Control flow is structured, so
// one pass in code order gives the rest. The "flow" is how often control reaches a point: the flow
// into a node is the flow out of the one before.

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "record/record.hpp"

namespace costprof::engine {

struct FlowNode {
    enum class Kind : uint8_t {
        instruction,  ///< an instruction; its `cost` is part of charge `argument`
        charge,       ///< makes charge `argument`; `cost` is the part not due to instructions
        surcharge,    ///< counter `argument` holds the instruction's size-dependent cost
        branch,       ///< a conditional branch; counter `argument` is how often it was taken
        jump,         ///< a forward jump to label `argument`
        stop,         ///< no flow continues to the next node
        label,        ///< jumps to label `argument` arrive here
        loop,         ///< a label at the head of a loop; `cost` is the offset of its `end`
    };

    Kind kind = Kind::instruction;
    record::CodeOffset offset = record::no_offset;
    uint32_t argument = 0;
    uint32_t cost = 0;
};

struct Flow {
    struct Edge {
        uint32_t counter = 0;
        uint32_t label = 0;
    };

    std::vector<FlowNode> nodes;
    std::vector<Edge> counted_edges;
    uint32_t label_count = 0;
    uint32_t charge_count = 0;
    uint32_t counter_count = 0;
};

/// The point at which a trap stopped a frame.
struct Cut {
    uint32_t node = 0;
    /// Whether the node itself ran. False for a charge that was not made.
    bool after = true;

    auto operator<=>(const Cut&) const = default;
};

/// What was counted in one calling context.
struct Tally {
    uint64_t calls = 0;
    std::span<const uint64_t> counters;
    /// How many frames stopped at each point.
    std::map<Cut, uint64_t> cuts;
};

struct Expansion {
    std::vector<record::InstructionCost> instructions;
    std::vector<record::LoopCount> loops;
};

Expansion expand(const Flow& flow, const Tally& tally, uint64_t cpu_per_fuel);

}  // namespace costprof::engine

#pragma once

// How a function's few counters determine how often each instruction ran and was paid for.
//
// Only taken conditional branches and backward jumps are counted. Control flow is structured, so
// one pass in code order gives the rest: the flow into a step is the flow out of the one before.

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "record/record.hpp"

namespace costprof::engine {

struct FlowNode {
    enum class Kind : uint8_t {
        instruction,  ///< it runs; `argument` is the charge that pays its `cost`
        charge,       ///< charge `argument` is made here, and `cost` is its own part of it
        surcharge,    ///< counter `argument` holds what the instruction paid by size
        branch,       ///< counter `argument` leaves the flow
        jump,         ///< the flow goes forward to label `argument`
        stop,         ///< the flow has left, or was counted
        label,        ///< what goes to label `argument` joins the flow
        loop,         ///< the same, at the head of a loop; `cost` is the offset of its `end`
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

/// Where a trap cut a frame short.
struct Cut {
    uint32_t node = 0;
    /// False for a charge that was not made.
    bool after = true;

    auto operator<=>(const Cut&) const = default;
};

/// What was counted in one calling context.
struct Tally {
    uint64_t calls = 0;
    std::span<const uint64_t> counters;
    /// How many frames ended at each.
    std::map<Cut, uint64_t> cuts;
};

struct Expansion {
    std::vector<record::InstructionCost> instructions;
    std::vector<record::LoopCount> loops;
};

Expansion expand(const Flow& flow, const Tally& tally, uint64_t cpu_per_fuel);

}  // namespace costprof::engine

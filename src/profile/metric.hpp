#pragma once

#include <cstdint>

#include "profile/profile.hpp"

namespace costprof::profile {

/// What a flamegraph's width shows, and what a table is sorted by.
enum class Metric : uint8_t { cpu, memory, hostcalls, fee };

/// The quantities that can be summed over stacks.
struct Amounts {
    uint64_t cpu = 0;
    uint64_t memory = 0;
    uint64_t host_calls = 0;
    /// The part of `cpu` that was billed for instructions that did not run.
    uint64_t unexecuted = 0;
    uint64_t fee = 0;

    Amounts& operator+=(const Amounts& other) {
        cpu += other.cpu;
        memory += other.memory;
        host_calls += other.host_calls;
        unexecuted += other.unexecuted;
        fee += other.fee;
        return *this;
    }

    uint64_t operator[](Metric metric) const {
        if (metric == Metric::cpu) return cpu;
        if (metric == Metric::fee) return fee;
        return metric == Metric::memory ? memory : host_calls;
    }
};

inline Amounts self_amounts(const Stack& stack) {
    return {stack.self.cpu, stack.self.memory, stack.host_calls, stack.unexecuted, stack.fee};
}

}  // namespace costprof::profile

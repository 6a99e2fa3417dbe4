#pragma once

// Finds the call in the source tree that a frame of the shipped code stands for. The frame may name
// another function, which the optimiser merged with the one that ran.

#include <map>

#include "diagnose/twin/source_tree.hpp"

namespace costprof::diagnose {

/// The places of the host calls that some shipped code led to, each with its count. They are exact.
using HostCalls = std::map<SourcePlace, uint64_t>;

/// The place with the most calls. Equal counts are decided by the position in the source.
const SourcePlace& most_frequent(const HostCalls& calls);

struct ShippedFrame {
    const symbols::Function& function;
    /// Whether it is a Wasm function, so that all of `host_calls` were made under it.
    bool is_called = false;
    /// Whether its caller only passes its arguments on. Binaryen leaves such a stub for each of the
    /// functions that it merges.
    bool follows_stub = false;
    const HostCalls& host_calls;
};

struct CallChoice {
    /// Null if no call fits.
    const SourceCall* call = nullptr;
    bool is_certain = false;
};

/// `caller` is where the frame's caller is.
CallChoice choose_call(const SourcePlace& caller, const ShippedFrame& frame);

}  // namespace costprof::diagnose

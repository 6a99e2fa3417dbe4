#pragma once

// The comments in examples/soroban/failures that say where and how each call must fail.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace costprof::testing {

struct MarkedSite {
    /// As a profile names it: "src/lib.rs".
    std::string file;
    /// The line under the comment.
    uint32_t line = 0;
    /// "[PANIC: Overflow]", or "[LOOP]".
    std::string label;
    /// The function and its arguments, as they follow `--`.
    std::vector<std::string> words;
};

/// `marker` is "fails" or "loops".
std::vector<MarkedSite> marked_sites(std::string_view marker);

}  // namespace costprof::testing

#pragma once

// What fills a module's Code section.

#include <string>
#include <vector>

#include "symbols/symbolizer.hpp"

namespace costprof::symbols {

struct CodeShare {
    std::string name;
    uint64_t bytes = 0;
};

/// The largest first. Each list sums to the size of all function bodies.
struct CodeSizes {
    /// A library's code that was inlined counts for the function that it was inlined into.
    std::vector<CodeShare> functions;
    /// Inlined code counts for the crate that wrote it.
    std::vector<CodeShare> crates;
};

CodeSizes code_sizes(Symbolizer& symbols);

}  // namespace costprof::symbols

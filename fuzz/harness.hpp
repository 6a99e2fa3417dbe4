#pragma once

// What the fuzz targets share. A target fails by crashing, or by throwing what is no `InputError`.

#include <cstdio>
#include <cstdlib>

#include "support/bytes.hpp"
#include "support/error.hpp"

namespace costprof::fuzz {

inline void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "it is not so that %s\n", what);
    std::abort();
}

/// Returns whether `read` took its input, and did not refuse it.
template <typename Read>
bool accepts(const Read& read) {
    try {
        read();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace costprof::fuzz

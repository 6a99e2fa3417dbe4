#pragma once

// Each adds its advice to the adviser.

#include "advice/adviser.hpp"

namespace costprof::advice {

namespace kinds {
constexpr const char* overflow_checks = "overflow-checks";
constexpr const char* debug_build = "debug-build";
}  // namespace kinds

// build_settings.cpp
void advise_on_build(Adviser& adviser);

// stack_size.cpp
void advise_on_stack(Adviser& adviser, std::optional<uint64_t> suite_stack);

// entries.cpp
void advise_on_instances(Adviser& adviser);
void advise_on_rewrites(Adviser& adviser);
void advise_on_lifetimes(Adviser& adviser);

// repeated_accesses.cpp
void advise_on_repeated_accesses(Adviser& adviser);

// loops.cpp
void advise_on_rebuilt_objects(Adviser& adviser);
void advise_on_instantiations(Adviser& adviser);

}  // namespace costprof::advice

#pragma once

// Source maps as Binaryen reads and writes them: one generated line, whose columns are offsets in
// the module's file. Here a "source line" is an instruction's offset in the original code.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace costprof::build {

/// From a file offset to a line.
using LineMap = std::map<uint32_t, uint32_t>;

std::string write_source_map(const LineMap& lines);
/// Leaves out the offsets that have no line. Throws `InputError` for a malformed map.
LineMap read_source_map(std::string_view json);

}  // namespace costprof::build

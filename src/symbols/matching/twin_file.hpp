#pragma once

// A debug twin is a module's source built without optimisation. Its file is a module whose first
// section says which build it belongs to.

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "symbols/matching/matcher.hpp"

namespace costprof::symbols {

/// NAME.twin, for NAME.wasm.
std::filesystem::path twin_path(std::filesystem::path module_file);

/// `debug_build` is the module that ships, before any optimiser and with its DWARF.
Bytes encode_twin(ByteView twin, ByteView debug_build);

struct TwinFile {
    /// Null if none was found.
    std::shared_ptr<const Bytes> bytes;
    /// The file that was found; or one that is in its place, and was refused.
    std::filesystem::path file;
    /// Why it was refused: "it was built from other source".
    std::string refusal;
};

/// Looks beside the file that the symbols came from, then in the `offered` files' folders and the
/// project's own. `match` has DWARF.
TwinFile find_twin(const Match& match, std::span<const std::filesystem::path> offered);

}  // namespace costprof::symbols

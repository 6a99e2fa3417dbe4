#pragma once

// Binaryen's wasm-opt, run as the Stellar CLI runs it.

#include <filesystem>
#include <string>
#include <vector>

#include "build/source_map.hpp"
#include "support/bytes.hpp"

namespace costprof::build {

class Binaryen {
public:
    /// Takes `$WASM_OPT`, else the first wasm-opt on the path that has the Stellar CLI's version.
    /// Throws `InputError`, with the command that installs it.
    Binaryen();

    [[nodiscard]] Bytes optimise(ByteView module) const;

    struct Mapped {
        Bytes module;
        LineMap lines;
    };
    /// Runs the same passes, but keeps function names and tracks `lines` as a source map.
    [[nodiscard]] Mapped optimise_mapped(ByteView module, const LineMap& lines) const;

private:
    Bytes run(ByteView module, const std::filesystem::path& folder,
              const std::vector<std::string>& more_flags) const;

    std::filesystem::path m_program;
};

}  // namespace costprof::build

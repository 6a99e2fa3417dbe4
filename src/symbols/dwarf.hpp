#pragma once

// A module's DWARF as it stands: mangled names and the compiler's paths.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "wasm/module.hpp"

namespace costprof::symbols {

struct DwarfFrame {
    std::string symbol;
    /// Where the function is declared.
    std::string declared_file;
    uint32_t declared_line = 0;
    /// What it is executing; in all but the innermost frame, the inlined call. 0: not known.
    std::string file;
    uint32_t line = 0;
    uint32_t column = 0;
};

struct CodeRange {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// Offsets count from the Code section's payload. Every member throws `InputError` on damage.
class Dwarf {
public:
    /// Copies the `.debug_*` sections. Units are parsed on first use.
    explicit Dwarf(std::span<const wasm::Section> sections);
    Dwarf(const Dwarf&) = delete;
    Dwarf& operator=(const Dwarf&) = delete;
    ~Dwarf();

    static bool present(std::span<const wasm::Section> sections);

    /// Outermost first; all but the first were inlined. Empty if no function covers the offset.
    [[nodiscard]] std::vector<DwarfFrame> frames(uint32_t offset) const;
    /// The code that each row of the line tables covers, without what the linker dropped.
    [[nodiscard]] std::vector<CodeRange> rows() const;
    /// The folder that the compiler ran in for the unit that covers the offset.
    [[nodiscard]] std::string compilation_directory(uint32_t offset) const;

private:
    struct Reader;
    std::unique_ptr<Reader> m_reader;
};

}  // namespace costprof::symbols

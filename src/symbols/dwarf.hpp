#pragma once

// Reads a module's DWARF unprocessed: names are mangled, and paths are the compiler's.

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasm/module.hpp"

namespace costprof::symbols {

/// The string views live as long as the `Dwarf`.
struct DwarfFrame {
    /// The offset of its entry in `.debug_info`.
    size_t entry = 0;
    std::string_view symbol;
    /// The position being executed. In all but the innermost frame, that is the inlined call. The
    /// line is 0 if it is not known.
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;
};

struct Declaration {
    std::string file;
    uint32_t line = 0;
};

struct CodeRange {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// Thread-safe. Offsets count from the Code section's payload. Every member throws `InputError` if
/// the DWARF is damaged.
class Dwarf {
public:
    /// The module's bytes must outlive it. Units are parsed on first use.
    explicit Dwarf(std::span<const wasm::Section> sections);
    Dwarf(const Dwarf&) = delete;
    Dwarf& operator=(const Dwarf&) = delete;
    ~Dwarf();

    static bool present(std::span<const wasm::Section> sections);

    /// Outermost first; all but the first were inlined. Empty if no function covers the offset.
    [[nodiscard]] std::vector<DwarfFrame> frames(uint32_t offset) const;
    /// The code that each row of the line tables covers, without what the linker dropped.
    [[nodiscard]] std::vector<CodeRange> rows() const;
    [[nodiscard]] Declaration declaration(const DwarfFrame& frame) const;

private:
    struct Reader;
    std::unique_ptr<Reader> m_reader;
};

}  // namespace costprof::symbols

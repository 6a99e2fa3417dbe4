#pragma once

// Code without lines, as text. Each function is a source of its own, with an instruction on each
// line, for clients that have no view for disassembly.

#include <string>
#include <vector>

#include "dap/framing.hpp"
#include "debug/modules.hpp"

namespace costprof::dap {

struct Address {
    /// Its id.
    uint32_t module = 0;
    /// In the Code section.
    uint32_t offset = 0;

    /// "0x100000a2c".
    [[nodiscard]] std::string text() const;
    /// Throws `InputError` unless `reference` is such a text.
    static Address parse(std::string_view reference, int64_t bytes_after);
};

class Listings {
public:
    /// The function's `Source`.
    Json source(debug::SteppedModule& module, uint32_t function);
    /// Counts from 1.
    static uint32_t line_of(debug::SteppedModule& module, uint32_t function, uint32_t offset);

    // These two take a source's reference, and throw `InputError` for one that was not given out.
    [[nodiscard]] std::string text(int64_t reference) const;
    /// Its offset is 0 if there is no such line.
    [[nodiscard]] Address address(int64_t reference, int64_t line) const;

    /// Exactly `count` of `DisassembledInstruction`, from `skipped` instructions after the address.
    static Json disassemble(debug::Modules& modules, Address from, int64_t skipped, int64_t count);

private:
    using Function = std::pair<debug::SteppedModule*, uint32_t>;

    [[nodiscard]] const Function& function_of(int64_t reference) const;

    std::vector<Function> m_functions;
};

}  // namespace costprof::dap

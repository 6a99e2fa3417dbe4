#pragma once

// Reading a function's body:
//
//     for (InstructionReader body(module, function); !body.done();) {
//         const Instruction& instruction = body.next();
//     }

#include <array>
#include <vector>

#include "wasm/module.hpp"
#include "wasm/opcode.hpp"
#include "wasm/reader.hpp"

namespace costprof::wasm {

/// Fields that the opcode has no use for are zero or empty.
struct Instruction {
    /// From the start of the Code section's payload; `end` is the next instruction's offset.
    uint32_t offset = 0;
    uint32_t end = 0;
    Opcode opcode = Opcode::nop;
    /// The first index: a label's depth, a local, a global, a function, a table, a segment, an
    /// indirect call's type, the default of `br_table`. For a load or store, log2 of the alignment.
    uint32_t index = 0;
    /// The second index: the table of an indirect call or `table.init`, a copy's source, or a lane.
    uint32_t second = 0;
    /// A constant's bits (an i32's are zero-extended), or a load's or store's offset.
    uint64_t value = 0;
    /// The type of `ref.null` or a typed `select`, or a block's single result type.
    std::optional<ValueType> type;
    /// Whether `index` is the function type of this block.
    bool has_type_index = false;
    /// A table index of several bytes, or a memory index in a load or store.
    bool unusual_encoding = false;
    /// The targets of `br_table`, without the default. Valid until the next instruction is read.
    std::span<const uint32_t> targets;
    /// The 16 immediate bytes of `v128.const` and `i8x16.shuffle`.
    ByteView bytes;
};

struct BlockType {
    std::span<const ValueType> params;
    std::span<const ValueType> results;
};

/// The type of a `block`, `loop` or `if`. It is valid as long as the module is.
BlockType block_type(const Module& module, const Instruction& instruction);

/// The type for a letter of an opcode's signature (see opcodes.def), except `a`.
ValueType type_of_letter(char letter);

/// How many lanes the instruction's lane index chooses among; 0 if it has none.
uint32_t lane_count(Opcode opcode);

/// As the text format writes it, with indices for names: "i32.load offset=8".
std::string instruction_text(const Instruction& instruction);

struct LocalGroup {
    uint32_t count = 0;
    ValueType type = ValueType::i32;
};

class InstructionReader {
public:
    /// `function` is not an import.
    InstructionReader(const Module& module, uint32_t function);
    /// An expression, which has no locals. Offsets count from the start of the reader's bytes.
    explicit InstructionReader(const Reader& reader) : m_reader(reader) {}

    /// The declared locals, without the parameters.
    [[nodiscard]] const std::vector<LocalGroup>& locals() const { return m_locals; }
    [[nodiscard]] bool done() const { return m_reader.done(); }
    [[nodiscard]] const Reader& reader() const { return m_reader; }

    /// Throws `InputError` for a malformed instruction. That cannot happen in a decoded module.
    const Instruction& next();

private:
    Opcode read_opcode();
    void read_immediates();
    void read_block_type();
    void read_memory_argument();

    Reader m_reader;
    bool m_wide_offsets = false;
    std::vector<LocalGroup> m_locals;
    std::vector<uint32_t> m_targets;
    Instruction m_instruction;
};

}  // namespace costprof::wasm

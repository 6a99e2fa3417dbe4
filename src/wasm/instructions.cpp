#include "wasm/instructions.hpp"

#include <algorithm>

#include "wasm/limits.hpp"

namespace costprof::wasm {
namespace {

constexpr uint8_t misc_prefix = 0xfc;
constexpr uint8_t vector_prefix = 0xfd;
constexpr uint16_t no_opcode = 0xffff;

constexpr size_t lookup_index(uint32_t prefix, uint32_t code) {
    return (prefix == 0 ? 0 : prefix == misc_prefix ? 0x100 : 0x200) + code;
}

constexpr auto opcodes_by_encoding = [] {
    std::array<uint16_t, 0x300> table{};
    table.fill(no_opcode);
    for (uint16_t i = 0; i < uint16_t{opcode_count}; ++i) {
        const uint16_t encoding = opcode_table[i].encoding;
        table[lookup_index(encoding >> 8, encoding & 0xff)] = i;
    }
    return table;
}();

uint64_t little_endian(ByteView bytes) {
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) value |= uint64_t{bytes[i]} << (8 * i);
    return value;
}

}  // namespace

BlockType block_type(const Module& module, const Instruction& instruction) {
    using enum ValueType;
    static constexpr std::array all{i32, i64, f32, f64, v128, funcref, externref};
    if (instruction.has_type_index) {
        return {module.types[instruction.index].params, module.types[instruction.index].results};
    }
    if (!instruction.type) return {};
    return {{}, {std::ranges::find(all, *instruction.type), 1}};
}

ValueType type_of_letter(char letter) {
    switch (letter) {
        case 'i':
            return ValueType::i32;
        case 'I':
            return ValueType::i64;
        case 'f':
            return ValueType::f32;
        case 'F':
            return ValueType::f64;
        default:
            return ValueType::v128;
    }
}

uint32_t lane_count(Opcode opcode) {
    const Immediate immediate = info(opcode).immediate;
    if (immediate >= Immediate::lane2) {
        return 2U << (static_cast<int>(immediate) - static_cast<int>(Immediate::lane2));
    }
    return immediate >= Immediate::memory_lane1 ? 16 / info(opcode).access_width() : 0;
}

InstructionReader::InstructionReader(const Module& module, uint32_t function)
    : m_reader(module.code.first(module.functions[function].end),
               module.code.data() - module.bytes->data()),
      m_wide_offsets(module.has_memory64()) {
    m_reader.bytes(module.functions[function].begin);
    uint64_t total = module.type_of(function).params.size();
    for (uint32_t left = m_reader.count(limits::function_bytes, "locals"); left > 0; --left) {
        const uint32_t count = m_reader.u32();
        total += count;
        if (total > limits::locals) {
            m_reader.fail(fmt::format("too many locals: the limit is {}", limits::locals));
        }
        m_locals.push_back({count, m_reader.value_type()});
    }
}

const Instruction& InstructionReader::next() {
    m_instruction = {};
    m_instruction.offset = m_reader.position();
    m_instruction.opcode = read_opcode();
    read_immediates();
    m_instruction.end = m_reader.position();
    return m_instruction;
}

Opcode InstructionReader::read_opcode() {
    uint32_t prefix = 0;
    uint32_t code = m_reader.byte();
    if (code == misc_prefix || code == vector_prefix) {
        prefix = code;
        code = m_reader.u32();
    }
    const uint16_t found =
        code > 0xff ? no_opcode : opcodes_by_encoding[lookup_index(prefix, code)];
    if (found == no_opcode) {
        m_reader.fail(fmt::format(
            "unknown opcode 0x{:02x}; exceptions, threads, GC and relaxed SIMD are not supported",
            (uint64_t{prefix} << 8) | code));
    }
    return static_cast<Opcode>(found);
}

void InstructionReader::read_immediates() {
    Instruction& out = m_instruction;
    switch (info(out.opcode).immediate) {
        case Immediate::none:
            break;
        case Immediate::block:
            read_block_type();
            break;
        case Immediate::index:
            out.index = m_reader.u32();
            break;
        case Immediate::two_indices:
            out.index = m_reader.u32();
            out.unusual_encoding = m_reader.peek() >= 0x80;
            out.second = m_reader.u32();
            break;
        case Immediate::targets:
            m_targets.resize(m_reader.count(limits::branch_targets, "branch targets"));
            for (uint32_t& target : m_targets) target = m_reader.u32();
            out.targets = m_targets;
            out.index = m_reader.u32();
            break;
        case Immediate::types:
            if (m_reader.u32() != 1) m_reader.fail("a typed select has one type");
            [[fallthrough]];
        case Immediate::type:
            out.type = m_reader.value_type();
            break;
        case Immediate::zero:
            if (m_reader.byte() != 0) m_reader.fail("zero byte expected");
            break;
        case Immediate::i32:
            out.value = static_cast<uint32_t>(m_reader.signed_leb(32));
            break;
        case Immediate::i64:
            out.value = static_cast<uint64_t>(m_reader.signed_leb(64));
            break;
        case Immediate::f32:
            out.value = little_endian(m_reader.bytes(4));
            break;
        case Immediate::f64:
            out.value = little_endian(m_reader.bytes(8));
            break;
        case Immediate::v128:
            out.bytes = m_reader.bytes(16);
            break;
        case Immediate::memory1:
        case Immediate::memory2:
        case Immediate::memory4:
        case Immediate::memory8:
        case Immediate::memory16:
            read_memory_argument();
            break;
        case Immediate::memory_lane1:
        case Immediate::memory_lane2:
        case Immediate::memory_lane4:
        case Immediate::memory_lane8:
            read_memory_argument();
            [[fallthrough]];
        case Immediate::lane2:
        case Immediate::lane4:
        case Immediate::lane8:
        case Immediate::lane16:
            out.second = m_reader.byte();
            break;
    }
}

void InstructionReader::read_block_type() {
    constexpr uint8_t empty = 0x40;
    const uint8_t first = m_reader.peek();
    if (first == empty) {
        m_reader.byte();
    } else if (first > empty && first < 0x80) {
        m_instruction.type = m_reader.value_type();
    } else {
        const int64_t index = m_reader.signed_leb(33);
        if (index < 0) m_reader.fail("malformed block type");
        m_instruction.index = static_cast<uint32_t>(index);
        m_instruction.has_type_index = true;
    }
}

void InstructionReader::read_memory_argument() {
    constexpr uint32_t names_its_memory = 0x40;
    m_instruction.index = m_reader.u32();
    if ((m_instruction.index & names_its_memory) != 0) {
        m_instruction.index ^= names_its_memory;
        m_instruction.unusual_encoding = true;
        if (m_reader.u32() != 0) m_reader.fail("multiple memories are not supported");
    }
    m_instruction.value = m_wide_offsets ? m_reader.unsigned_leb(64) : m_reader.u32();
}

}  // namespace costprof::wasm

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "wasm/instructions.hpp"

namespace costprof::wasm {
namespace {

std::string type_text(const Instruction& instruction) {
    if (instruction.has_type_index) return fmt::format(" (type {})", instruction.index);
    return instruction.type ? fmt::format(" (result {})", type_name(*instruction.type)) : "";
}

std::string access_text(const Instruction& instruction) {
    std::string text = instruction.value != 0 ? fmt::format(" offset={}", instruction.value) : "";
    if (lane_count(instruction.opcode) != 0) text += fmt::format(" {}", instruction.second);
    return text;
}

std::string immediates_text(const Instruction& instruction) {
    switch (info(instruction.opcode).immediate) {
        case Immediate::none:
        case Immediate::zero:
            return "";
        case Immediate::block:
        case Immediate::types:
            return type_text(instruction);
        case Immediate::type:
            return instruction.type == ValueType::funcref ? " func" : " extern";
        case Immediate::index:
            return fmt::format(" {}", instruction.index);
        case Immediate::two_indices:
            if (info(instruction.opcode).text.ends_with("call_indirect"))
                return fmt::format(" {} (type {})", instruction.second, instruction.index);
            return instruction.opcode == Opcode::table_init
                       ? fmt::format(" {} {}", instruction.second, instruction.index)
                       : fmt::format(" {} {}", instruction.index, instruction.second);
        case Immediate::targets:
            return fmt::format("{}{} {}", instruction.targets.empty() ? "" : " ",
                               fmt::join(instruction.targets, " "), instruction.index);
        case Immediate::i32:
            return fmt::format(" {}", static_cast<int32_t>(instruction.value));
        case Immediate::i64:
            return fmt::format(" {}", static_cast<int64_t>(instruction.value));
        case Immediate::f32:
            return fmt::format(" {}",
                               std::bit_cast<float>(static_cast<uint32_t>(instruction.value)));
        case Immediate::f64:
            return fmt::format(" {}", std::bit_cast<double>(instruction.value));
        case Immediate::v128:
            return fmt::format("{} {}", instruction.opcode == Opcode::v128_const ? " i8x16" : "",
                               fmt::join(instruction.bytes, " "));
        default:
            return access_text(instruction);
    }
}

}  // namespace

std::string instruction_text(const Instruction& instruction) {
    return std::string(info(instruction.opcode).text) + immediates_text(instruction);
}

}  // namespace costprof::wasm

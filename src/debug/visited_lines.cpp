#include "debug/visited_lines.hpp"

#include <utility>

namespace costprof::debug {

void VisitedLines::forget_lines(const std::set<uint32_t>& ids) {
    if (m_now) std::erase_if(m_now->lines, [&](uint32_t id) { return ids.contains(id); });
}

void VisitedLines::pass(const wasm::Instruction& instruction) {
    using wasm::Opcode;
    switch (instruction.opcode) {
        case Opcode::loop:
            m_blocks.push_back({.is_loop = true});
            break;
        case Opcode::block:
            m_blocks.emplace_back();
            break;
        case Opcode::if_:
            m_blocks.push_back({.otherwise = m_now});
            break;
        case Opcode::else_:
            branch_to(0);
            m_now = std::exchange(m_blocks.back().otherwise, std::nullopt);
            break;
        case Opcode::end:
            join(m_now, m_blocks.back().at_end);
            join(m_now, m_blocks.back().otherwise);
            m_blocks.pop_back();
            break;
        case Opcode::br_if:
            branch_to(instruction.index);
            break;
        case Opcode::br:
        case Opcode::br_table:
            for (const uint32_t depth : instruction.targets) branch_to(depth);
            branch_to(instruction.index);
            [[fallthrough]];
        case Opcode::return_:
        case Opcode::unreachable:
            m_now.reset();
            break;
        default:
            break;
    }
}

void VisitedLines::join(State& state, const State& other) {
    if (!other) return;
    if (!state) state = other;
    std::erase_if(state->lines, [&](uint32_t id) { return !other->lines.contains(id); });
    std::erase_if(state->calls, [&](uint32_t id) { return !other->calls.contains(id); });
}

void VisitedLines::branch_to(uint32_t depth) {
    Block& target = m_blocks[m_blocks.size() - 1 - depth];
    if (!target.is_loop) join(target.at_end, m_now);
}

}  // namespace costprof::debug

#include "diagnose/function_body.hpp"

#include <algorithm>
#include <limits>

namespace costprof::diagnose {
namespace {

using wasm::Opcode;

constexpr size_t function_label = std::numeric_limits<size_t>::max();

bool is_conditional(Opcode opcode) {
    return opcode == Opcode::br_if || opcode == Opcode::if_ || opcode == Opcode::br_table;
}

bool is_call(Opcode opcode) {
    return opcode == Opcode::call || opcode == Opcode::call_indirect;
}

bool is_extreme(uint64_t bits) {
    return bits == 0xffff'ffff || bits == 0x8000'0000 || bits == ~uint64_t{0} ||
           bits == uint64_t{1} << 63;
}

bool is_equality(Opcode opcode) {
    return opcode == Opcode::i32_eq || opcode == Opcode::i32_ne || opcode == Opcode::i64_eq ||
           opcode == Opcode::i64_ne;
}

bool pushes_constant(Opcode opcode) {
    return opcode == Opcode::i32_const || opcode == Opcode::i64_const;
}

}  // namespace

FunctionBody::FunctionBody(const wasm::Module& module, uint32_t function) {
    std::vector<size_t> open{function_label};
    for (wasm::InstructionReader body(module, function); !body.done();) {
        const wasm::Instruction& instruction = body.next();
        const Opcode opcode = instruction.opcode;
        const size_t index = m_instructions.size();
        BodyInstruction current{instruction.offset, opcode, instruction.value};
        const auto add_label = [&](uint32_t depth) {
            current.labels.push_back(open[open.size() - 1 - depth]);
        };
        if (opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::if_) {
            open.push_back(index);
        } else if (opcode == Opcode::else_) {
            m_instructions[open.back()].otherwise = index;
            add_label(0);
        } else if (opcode == Opcode::end && open.size() > 1) {
            BodyInstruction& opener = m_instructions[open.back()];
            opener.end = index;
            if (opener.otherwise == 0) opener.otherwise = index;
            open.pop_back();
        } else if (opcode == Opcode::br || opcode == Opcode::br_if || opcode == Opcode::br_table) {
            std::for_each(instruction.targets.begin(), instruction.targets.end(), add_label);
            add_label(instruction.index);
        }
        m_instructions.push_back(std::move(current));
    }
}

size_t FunctionBody::index_of(uint32_t offset) const {
    const auto before = [&](const BodyInstruction& current) { return current.offset < offset; };
    return std::partition_point(m_instructions.begin(), m_instructions.end(), before) -
           m_instructions.begin();
}

std::vector<size_t> FunctionBody::successors(size_t index) const {
    const BodyInstruction& current = m_instructions[index];
    std::vector<size_t> next;
    for (const size_t label : current.labels) {
        if (label == function_label) continue;
        next.push_back(m_instructions[label].opcode == Opcode::loop ? label
                                                                    : m_instructions[label].end);
    }
    const bool leaves =
        current.opcode == Opcode::unreachable || current.opcode == Opcode::return_ ||
        current.opcode == Opcode::return_call || current.opcode == Opcode::return_call_indirect;
    if (current.opcode == Opcode::br_if || (current.labels.empty() && !leaves))
        next.push_back(index + 1);
    if (current.opcode == Opcode::if_) next.push_back(current.otherwise + 1);
    std::sort(next.begin(), next.end());
    next.erase(std::unique(next.begin(), next.end()), next.end());
    return next;
}

std::optional<std::vector<uint32_t>> FunctionBody::calls_until(size_t from, uint32_t target) const {
    std::vector<uint32_t> calls;
    // A path longer than the function would be an endless loop.
    for (size_t left = m_instructions.size(); left > 0 && from < m_instructions.size(); --left) {
        const BodyInstruction& current = m_instructions[from];
        if (current.offset == target) return calls;
        const auto next = successors(from);
        if (is_conditional(current.opcode) || next.empty()) break;
        if (is_call(current.opcode)) calls.push_back(current.offset);
        from = next.front();
    }
    return std::nullopt;
}

std::vector<std::vector<uint32_t>> FunctionBody::calls_between(uint32_t branch,
                                                               uint32_t target) const {
    std::vector<std::vector<uint32_t>> paths;
    const size_t index = index_of(branch);
    if (index == m_instructions.size()) return paths;
    for (const size_t next : branch == 0 ? std::vector{index} : successors(index)) {
        if (auto calls = calls_until(next, target)) paths.push_back(std::move(*calls));
    }
    return paths;
}

Test FunctionBody::test_of(uint32_t branch) const {
    size_t end = index_of(branch);
    const auto back = [&](size_t count) {
        return count <= end ? m_instructions[end - count] : BodyInstruction{};
    };
    while (back(1).opcode == Opcode::i32_eqz || back(1).opcode == Opcode::i64_eqz) --end;
    if (is_equality(back(1).opcode) && pushes_constant(back(2).opcode)) {
        if (back(2).constant != 0)
            return is_extreme(back(2).constant) ? Test::extreme : Test::other;
        end -= 2;
    }
    // One branch can test both halves of a 128-bit number, or two conditions.
    if (back(1).opcode == Opcode::i64_or || back(1).opcode == Opcode::i32_and) --end;
    if (back(1).opcode == Opcode::local_get || back(1).opcode == Opcode::local_tee)
        return Test::zero;
    const bool compares = back(1).opcode == Opcode::i64_xor || is_equality(back(1).opcode);
    return compares && is_extreme(back(2).constant) ? Test::extreme : Test::other;
}

std::vector<uint32_t> FunctionBody::branches_after(uint32_t offset) const {
    std::vector<uint32_t> branches;
    for (size_t i = index_of(offset + 1); i < m_instructions.size(); ++i) {
        if (is_conditional(m_instructions[i].opcode)) branches.push_back(m_instructions[i].offset);
    }
    return branches;
}

std::vector<uint32_t> FunctionBody::loop_body(uint32_t begin) const {
    const size_t head = index_of(begin);
    const size_t end = m_instructions[head].end;
    std::vector<std::vector<size_t>> predecessors(end - head);
    for (size_t index = head; index < end; ++index) {
        for (const size_t next : successors(index)) {
            if (next >= head && next < end) predecessors[next - head].push_back(index);
        }
    }
    std::vector<bool> is_in_body(end - head);
    std::vector<uint32_t> offsets;
    for (std::vector<size_t> pending{head}; !pending.empty();) {
        const size_t index = pending.back();
        pending.pop_back();
        if (is_in_body[index - head]) continue;
        is_in_body[index - head] = true;
        offsets.push_back(m_instructions[index].offset);
        pending.insert(pending.end(), predecessors[index - head].begin(),
                       predecessors[index - head].end());
    }
    std::ranges::sort(offsets);
    return offsets;
}

bool only_forwards(const wasm::Module& module, uint32_t function) {
    size_t calls = 0;
    for (wasm::InstructionReader body(module, function); !body.done();) {
        const Opcode opcode = body.next().opcode;
        if (opcode == Opcode::call) {
            ++calls;
        } else if (opcode != Opcode::local_get && opcode != Opcode::end &&
                   !pushes_constant(opcode)) {
            return false;
        }
    }
    return calls == 1;
}

bool FunctionBody::only_traps() const {
    const size_t first = m_instructions.front().opcode == Opcode::call ? 1 : 0;
    return m_instructions[first].opcode == Opcode::unreachable;
}

}  // namespace costprof::diagnose

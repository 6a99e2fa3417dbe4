#include "build/tracing/listing.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "wasm/instructions.hpp"

namespace costprof::build {
namespace {

using wasm::Opcode;

struct Arity {
    size_t operands = 0;
    size_t results = 0;
};

/// Not for branches, or for instructions that open or close a block.
Arity arity_of(const wasm::Module& module, const wasm::Instruction& instruction) {
    switch (instruction.opcode) {
        case Opcode::call: {
            const wasm::FunctionType& type = module.type_of(instruction.index);
            return {type.params.size(), type.results.size()};
        }
        case Opcode::call_indirect: {
            const wasm::FunctionType& type = module.types[instruction.index];
            return {type.params.size() + 1, type.results.size()};
        }
        case Opcode::select:
            return {3, 1};
        case Opcode::local_get:
        case Opcode::global_get:
            return {0, 1};
        case Opcode::local_tee:
            return {1, 1};
        case Opcode::drop:
        case Opcode::local_set:
        case Opcode::global_set:
            return {1, 0};
        default:
            const wasm::OpcodeInfo& info = wasm::info(instruction.opcode);
            return {info.operands().size(), info.results().size()};
    }
}

/// Appends one function's instructions, tracking its operand and control stacks.
class BodyLister {
public:
    BodyLister(const wasm::Module& module, uint32_t function,
               std::vector<ListedInstruction>& instructions)
        : m_module(module), m_function(function), m_instructions(instructions) {}

    void list() {
        m_scopes.push_back({.has_result = !m_module.type_of(m_function).results.empty()});
        for (wasm::InstructionReader body(m_module, m_function); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            m_instructions.push_back({.offset = instruction.offset,
                                      .opcode = instruction.opcode,
                                      .function = m_function,
                                      .index = instruction.index,
                                      .value = instruction.value});
            if (m_falls_from != no_instruction) link(m_falls_from, current());
            m_falls_from = current();
            follow(instruction);
        }
    }

private:
    struct Scope {
        bool has_result = false;
        size_t height = 0;
        InstructionId loop = no_instruction;
        /// An `if` whose false branch has no known target yet.
        InstructionId open_if = no_instruction;
        std::vector<InstructionId> exits;
    };

    void follow(const wasm::Instruction& instruction) {
        switch (instruction.opcode) {
            case Opcode::block:
            case Opcode::loop:
            case Opcode::if_:
                return open_scope(instruction);
            case Opcode::else_:
                return begin_else();
            case Opcode::end:
                return close_scope();
            case Opcode::br_if:
                take(1);
                return branch(instruction.index);
            case Opcode::br_table:
                take(1);
                for (const uint32_t depth : instruction.targets) branch(depth);
                [[fallthrough]];
            case Opcode::br:
                branch(instruction.index);
                return leave();
            case Opcode::return_:
                take(m_scopes.front().has_result ? 1 : 0);
                [[fallthrough]];
            case Opcode::unreachable:
                return leave();
            default:
                const Arity arity = arity_of(m_module, instruction);
                take(arity.operands);
                m_values.insert(m_values.end(), arity.results, current());
        }
    }

    void open_scope(const wasm::Instruction& instruction) {
        if (instruction.opcode == Opcode::if_) take(1);
        m_scopes.push_back(
            {.has_result = instruction.type.has_value(),
             .height = m_values.size(),
             .loop = instruction.opcode == Opcode::loop ? current() : no_instruction,
             .open_if = instruction.opcode == Opcode::if_ ? current() : no_instruction});
    }

    void begin_else() {
        branch(0);
        leave();
        m_falls_from = std::exchange(m_scopes.back().open_if, no_instruction);
    }

    void close_scope() {
        take(m_scopes.back().has_result ? 1 : 0);
        const Scope scope = std::move(m_scopes.back());
        m_scopes.pop_back();
        for (const InstructionId exit : scope.exits) link(exit, current());
        if (scope.open_if != no_instruction) link(scope.open_if, current());
        m_values.resize(scope.height);
        if (scope.has_result) m_values.push_back(current());
    }

    void branch(uint32_t depth) {
        Scope& target = m_scopes[m_scopes.size() - 1 - depth];
        if (target.loop == no_instruction) {
            target.exits.push_back(current());
        } else {
            link(current(), target.loop);
        }
    }

    void leave() {
        m_values.resize(m_scopes.back().height);
        m_falls_from = no_instruction;
    }

    /// Pops operands. Unreachable code may pop more than the stack holds.
    void take(size_t count) {
        const size_t kept =
            m_values.size() - std::min(count, m_values.size() - m_scopes.back().height);
        m_instructions.back().operands.assign(m_values.begin() + static_cast<ptrdiff_t>(kept),
                                              m_values.end());
        for (const InstructionId operand : m_instructions.back().operands)
            m_instructions[operand].consumer = current();
        m_values.resize(kept);
    }

    void link(InstructionId from, InstructionId to) {
        m_instructions[from].successors.push_back(to);
        m_instructions[to].predecessors.push_back(from);
    }

    [[nodiscard]] InstructionId current() const {
        return static_cast<InstructionId>(m_instructions.size() - 1);
    }

    const wasm::Module& m_module;
    uint32_t m_function;
    std::vector<ListedInstruction>& m_instructions;
    std::vector<InstructionId> m_values;
    std::vector<Scope> m_scopes;
    /// The instruction from which control falls into the next one.
    InstructionId m_falls_from = no_instruction;
};

}  // namespace

bool ListedInstruction::is_check() const {
    return opcode == Opcode::br_if || opcode == Opcode::if_ || opcode == Opcode::br_table;
}

bool ListedInstruction::is_marker() const {
    return opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::else_ ||
           opcode == Opcode::end || opcode == Opcode::br;
}

std::vector<InstructionId> Body::instructions() const {
    std::vector<InstructionId> ids(size());
    std::iota(ids.begin(), ids.end(), first);
    return ids;
}

Listing::Listing(const wasm::Module& module) : bodies(module.functions.size()) {
    for (uint32_t function = module.imported_functions; function < bodies.size(); ++function) {
        const auto first = static_cast<InstructionId>(instructions.size());
        BodyLister(module, function, instructions).list();
        bodies[function] = {module.functions[function].begin, first,
                            static_cast<InstructionId>(instructions.size())};
    }
}

InstructionId Listing::at_offset(uint32_t offset) const {
    const auto found =
        std::ranges::lower_bound(instructions, offset, {}, &ListedInstruction::offset);
    if (found == instructions.end() || found->offset != offset) return no_instruction;
    return static_cast<InstructionId>(found - instructions.begin());
}

}  // namespace costprof::build

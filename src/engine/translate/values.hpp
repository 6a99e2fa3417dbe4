#pragma once

#include "engine/translate/locals.hpp"
#include "engine/translate/operands.hpp"

namespace costprof::engine {

/// A branch's condition and its operands, already popped.
struct BranchTest {
    Condition condition;
    Operand left;
    Operand right;
};

/// Translates the instructions that do not change the flow of control.
class ValueTranslator {
public:
    ValueTranslator(const wasm::Module& module, const Schedule& schedule, Assembler& code,
                    Operands& operands, Locals& locals)
        : m_module(module),
          m_schedule(schedule),
          m_code(code),
          m_operands(operands),
          m_locals(locals) {}

    void translate(const wasm::Instruction& instruction);

    /// Pops a condition. If the last operation computed it, it is fused into the branch.
    BranchTest pop_test();
    /// Emits a branch to `target`, counted in `counter`.
    void emit_branch(const BranchTest& test, uint32_t counter, Label target);

private:
    /// Two operands as a handler takes them.
    struct Pair {
        Input x;
        Input y;
        bool swapped = false;
    };

    Pair arrange(const Operand& left, const Operand& right);
    void get_local(uint32_t index);
    void set_local(uint32_t index);
    void get_global(uint32_t index);
    void set_global(uint32_t index);
    void select();
    void unary(wasm::Opcode opcode, const BySource<>& handlers);
    void binary(wasm::Opcode opcode, const BinaryHandlers& handlers);
    void load(const wasm::Instruction& instruction, const BySource<>& handlers);
    void store(const wasm::Instruction& instruction, const BySource<BySource<>>& handlers);
    void vector(const wasm::Instruction& instruction);
    void push_vector(ByteView bytes);
    void bulk(const wasm::Instruction& instruction);

    const wasm::Module& m_module;
    const Schedule& m_schedule;
    Assembler& m_code;
    Operands& m_operands;
    Locals& m_locals;
};

}  // namespace costprof::engine

#pragma once

#include <vector>

#include "engine/handlers/handlers.hpp"
#include "engine/translate/translate.hpp"

namespace costprof::engine {

using Label = uint32_t;
using Charge = uint32_t;

/// Builds a body's operations and flow nodes. Label positions and charge amounts are filled in at
/// the end.
class Assembler {
public:
    [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(m_body.ops.size()); }
    [[nodiscard]] Op& op(uint32_t index) { return m_body.ops[index]; }

    /// Appends an operation, which belongs to the last instruction or charge that was noted.
    void emit(const Op& op);
    void remove_last();

    Label new_label();
    /// Makes the next operation the label's target.
    void bind(Label label);
    [[nodiscard]] bool is_bound(Label label) const { return m_labels[label].position != unbound; }
    [[nodiscard]] bool is_used(Label label) const { return m_labels[label].is_used; }
    void use(Label label) { m_labels[label].is_used = true; }
    void emit_jump(const Op& op, Label target);
    void emit_branch(const BranchHandlers& handlers, const Op& op, Label target);

    uint32_t new_counter() { return m_body.flow.counter_count++; }
    /// Adds a counter for one edge to the label, and returns its index.
    uint32_t count_edge(Label target);

    /// Emits a charge of `own_cost`, to which `note_instruction` adds. If `checked`, negative fuel
    /// traps there.
    Charge emit_charge(record::CodeOffset offset, uint32_t own_cost, bool checked);
    void note_instruction(record::CodeOffset offset, uint32_t cost, Charge paid_by);
    /// Adds any other flow node, at the offset of the previous one. Returns its index.
    uint32_t note(FlowNode::Kind kind, uint32_t argument = 0);
    void close_loop(uint32_t node, record::CodeOffset end) { m_body.flow.nodes[node].cost = end; }

    /// Resolves the labels. A jump to a charge pays it and lands just after it.
    Body finish(uint32_t entry, Slot first_operand, uint32_t frame_size) &&;

private:
    static constexpr uint32_t unbound = UINT32_MAX;

    struct LabelState {
        uint32_t position = unbound;
        bool is_used = false;
    };
    struct Jump {
        uint32_t op = 0;
        Label target = 0;
        /// Null for an unconditional jump.
        const BranchHandlers* handlers = nullptr;
    };

    /// The amount that the operation at `position` charges; 0 if it is not a charge.
    [[nodiscard]] uint32_t charge_at(uint32_t position) const;

    Body m_body;
    uint32_t m_origin = 0;
    std::vector<LabelState> m_labels;
    std::vector<Jump> m_jumps;
    /// By charge: the index of its operation.
    std::vector<uint32_t> m_charges;
};

}  // namespace costprof::engine

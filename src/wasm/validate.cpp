// The validation algorithm of the specification's appendix, for one function body.

#include "wasm/validate.hpp"

#include <algorithm>

#include "wasm/instructions.hpp"
#include "wasm/limits.hpp"

namespace costprof::wasm {
namespace {

using Types = std::span<const ValueType>;

/// The type popped from an empty stack in unreachable code. It matches every type.
constexpr ValueType any_type{};

struct ControlFrame {
    Opcode opcode = Opcode::block;
    BlockType type;
    size_t height = 0;
    bool unreachable = false;
    /// Whether it began in unreachable code.
    bool dead = false;

    [[nodiscard]] Types label() const {
        return opcode == Opcode::loop ? type.params : type.results;
    }
};

class Validator {
public:
    Validator(const Module& module, const Declarations& declarations, uint32_t function)
        : m_module(module),
          m_declarations(declarations),
          m_features(declarations.features),
          m_body(module, function),
          m_type(module.type_of(function)) {
        for (const ValueType type : m_type.params) add_locals({1, type});
        for (const LocalGroup& group : m_body.locals()) add_locals(group);
        m_frames.push_back({.type = {{}, m_type.results}});
    }

    void run() {
        while (!m_frames.empty()) {
            const Instruction& instruction = m_body.next();
            m_opcode = instruction.opcode;
            check_feature();
            if (info(m_opcode).signature.empty()) {
                check_special(instruction);
            } else {
                check_immediates(instruction);
                apply_signature();
            }
            if (m_operands.size() > limits::operands) fail("the operand stack is too deep");
        }
        if (!m_body.done()) fail("the function goes on after its last end");
    }

private:
    [[noreturn]] void fail(std::string_view cause) const {
        m_body.reader().fail(fmt::format("{}: {}", info(m_opcode).text, cause));
    }

    void add_locals(LocalGroup group) {
        check_allowed(group.type, m_features, m_body.reader());
        m_local_count += group.count;
        m_local_ends.push_back({m_local_count, group.type});
    }

    [[nodiscard]] ValueType local(uint32_t index) const {
        if (index >= m_local_count) fail(fmt::format("unknown local {}", index));
        return std::ranges::upper_bound(m_local_ends, index, {}, &LocalGroup::count)->type;
    }

    template <typename Item>
    const Item& item(const std::vector<Item>& items, uint32_t index, std::string_view what) const {
        if (index >= items.size()) fail(fmt::format("unknown {} {}", what, index));
        return items[index];
    }
    [[nodiscard]] const TableType& table(uint32_t index) const {
        return item(m_module.tables, index, "table");
    }
    static ValueType address_type(const Limits& limits) {
        return limits.is64 ? ValueType::i64 : ValueType::i32;
    }

    void push(ValueType type) { m_operands.push_back(type); }
    void push(Types types) { m_operands.insert(m_operands.end(), types.begin(), types.end()); }

    ValueType pop(ValueType expected = any_type) {
        if (m_operands.size() == m_frames.back().height) {
            if (!m_frames.back().unreachable) fail("type mismatch: an operand is missing");
            return any_type;
        }
        const ValueType found = m_operands.back();
        m_operands.pop_back();
        if (found != expected && found != any_type && expected != any_type)
            mismatch(expected, found);
        return found;
    }
    void pop(Types types) {
        for (size_t i = types.size(); i-- > 0;) pop(types[i]);
    }
    [[noreturn]] void mismatch(ValueType expected, ValueType found) const {
        fail(fmt::format("type mismatch: expected {}, found {}", type_name(expected),
                         type_name(found)));
    }

    void check_feature() const {
        const OpcodeInfo& opcode = info(m_opcode);
        const auto require = [&](bool enabled, std::string_view feature) {
            if (enabled) return;
            require_feature(false, fmt::format("{} ({})", feature, opcode.text), m_body.reader());
        };
        switch (opcode.feature) {
            case Feature::core:
                return;
            case Feature::floats:
                return require(m_features.floats || escapes_float_check(opcode), "floating point");
            case Feature::reference_types:
                return require(m_features.reference_types, "reference types");
            case Feature::tail_calls:
                return require(m_features.tail_calls, "tail calls");
            case Feature::simd:
                return require(m_features.simd, "SIMD");
        }
    }

    /// Soroban's validator accepts instructions that turn one float into an integer. Only
    /// unreachable code can contain them, since nothing may produce a float.
    [[nodiscard]] bool escapes_float_check(const OpcodeInfo& opcode) const {
        return m_features.soroban_quirks && opcode.encoding <= 0xff &&
               opcode.operands().size() == 1 &&
               (opcode.results() == "i" || opcode.results() == "I");
    }

    void check_immediates(const Instruction& instruction) const {
        const uint32_t width = info(m_opcode).access_width();
        if (width != 0) {
            if (instruction.index > 4 || 1U << instruction.index > width) fail("bad alignment");
            if (instruction.unusual_encoding && !m_features.soroban_quirks) fail("bad alignment");
        }
        if (instruction.second >= lane_count(m_opcode) && lane_count(m_opcode) != 0) {
            fail("no such lane");
        }
        switch (m_opcode) {
            case Opcode::i8x16_shuffle:
                if (std::ranges::max(instruction.bytes) >= 32) fail("no such lane");
                break;
            case Opcode::memory_init:
                item(m_module.memories, instruction.second, "memory");
                [[fallthrough]];
            case Opcode::data_drop:
                if (!m_declarations.data_count) fail("there is no data count section");
                if (instruction.index >= *m_declarations.data_count) fail("unknown data segment");
                break;
            case Opcode::memory_copy:
            case Opcode::memory_fill:
                item(m_module.memories, instruction.index | instruction.second, "memory");
                break;
            case Opcode::elem_drop:
                item(m_module.elements, instruction.index, "segment");
                break;
            default:
                break;
        }
    }

    [[nodiscard]] ValueType signature_type(char letter) const {
        return letter == 'a' ? address_type(item(m_module.memories, 0, "memory"))
                             : type_of_letter(letter);
    }

    void apply_signature() {
        const std::string_view operands = info(m_opcode).operands();
        for (size_t i = operands.size(); i-- > 0;) pop(signature_type(operands[i]));
        for (const char letter : info(m_opcode).results()) push(signature_type(letter));
    }

    void check_special(const Instruction& instruction) {
        switch (m_opcode) {
            case Opcode::nop:
                return;
            case Opcode::unreachable:
                return end_reachable_code();
            case Opcode::block:
            case Opcode::loop:
            case Opcode::if_:
                return open_block(instruction);
            case Opcode::else_:
                return open_else();
            case Opcode::end:
                return close_block();
            case Opcode::br:
                return jump(instruction.index);
            case Opcode::return_:
                return jump(static_cast<uint32_t>(m_frames.size() - 1));
            case Opcode::br_if:
                pop(ValueType::i32);
                pop(label(instruction.index));
                return push(m_frames[m_frames.size() - 1 - instruction.index].label());
            case Opcode::br_table:
                return jump_by_table(instruction);
            case Opcode::call:
            case Opcode::return_call:
                return call(
                    m_module.types[item(m_module.functions, instruction.index, "function").type]);
            case Opcode::call_indirect:
            case Opcode::return_call_indirect:
                return call_indirect(instruction);
            case Opcode::drop:
                pop();
                return;
            case Opcode::select:
            case Opcode::select_typed:
                return select(instruction.type);
            case Opcode::local_get:
                return push(local(instruction.index));
            case Opcode::local_set:
                pop(local(instruction.index));
                return;
            case Opcode::local_tee:
                pop(local(instruction.index));
                return push(local(instruction.index));
            case Opcode::global_get:
                return push(item(m_module.globals, instruction.index, "global").type);
            case Opcode::global_set:
                if (!item(m_module.globals, instruction.index, "global").is_mutable) {
                    fail("the global is immutable");
                }
                pop(m_module.globals[instruction.index].type);
                return;
            case Opcode::ref_null:
            case Opcode::ref_is_null:
            case Opcode::ref_func:
                return check_reference(instruction);
            default:
                return check_table_access(instruction);
        }
    }

    void end_reachable_code() {
        m_operands.resize(m_frames.back().height);
        m_frames.back().unreachable = true;
    }

    void open_block(const Instruction& instruction) {
        if (instruction.type) check_allowed(*instruction.type, m_features, m_body.reader());
        if (instruction.has_type_index) {
            require_feature(m_features.multi_value, "multi-value blocks", m_body.reader());
            item(m_module.types, instruction.index, "type");
        }
        if (m_frames.size() > limits::nesting) {
            fail(fmt::format("blocks nest deeper than the limit of {}", limits::nesting));
        }
        const BlockType type = block_type(m_module, instruction);
        if (m_opcode == Opcode::if_) pop(ValueType::i32);
        pop(type.params);
        const bool dead = m_frames.back().dead || m_frames.back().unreachable;
        m_frames.push_back({m_opcode, type, m_operands.size(), false, dead});
        push(type.params);
    }

    void end_arm() {
        pop(m_frames.back().type.results);
        if (m_operands.size() != m_frames.back().height) fail("type mismatch: operands are left");
    }

    void open_else() {
        ControlFrame& frame = m_frames.back();
        if (frame.opcode != Opcode::if_) fail("there is no if");
        end_arm();
        frame.opcode = Opcode::else_;
        frame.unreachable = false;
        push(frame.type.params);
    }

    void close_block() {
        if (m_frames.back().opcode == Opcode::if_) open_else();
        end_arm();
        push(m_frames.back().type.results);
        m_frames.pop_back();
    }

    [[nodiscard]] Types label(uint32_t depth) const {
        if (depth >= m_frames.size()) fail(fmt::format("unknown label {}", depth));
        const ControlFrame& target = m_frames[m_frames.size() - 1 - depth];
        if (m_features.soroban_quirks && !m_frames.back().dead && !m_frames.back().unreachable) {
            const size_t held = m_operands.size() - target.height +
                                (&target == m_frames.data() ? m_local_count : 0);
            if (held > UINT16_MAX + target.label().size()) fail("it discards too many values");
        }
        return target.label();
    }

    void jump(uint32_t depth) {
        pop(label(depth));
        end_reachable_code();
    }

    void jump_by_table(const Instruction& instruction) {
        pop(ValueType::i32);
        const size_t arity = label(instruction.index).size();
        const size_t present = std::min(arity, m_operands.size() - m_frames.back().height);
        for (const uint32_t depth : instruction.targets) {
            const Types types = label(depth);
            if (types.size() != arity) fail("type mismatch: its labels differ");
            for (size_t i = 1; i <= present; ++i) {
                const ValueType found = m_operands[m_operands.size() - i];
                if (found != any_type && found != types[arity - i])
                    mismatch(types[arity - i], found);
            }
        }
        jump(instruction.index);
    }

    void call(const FunctionType& callee) {
        pop(callee.params);
        if (m_opcode == Opcode::call || m_opcode == Opcode::call_indirect)
            return push(callee.results);
        if (callee.results != m_type.results) fail("type mismatch: the results differ");
        end_reachable_code();
    }

    void call_indirect(const Instruction& instruction) {
        if (instruction.unusual_encoding) {
            require_feature(m_features.reference_types, "reference types (a long table index)",
                            m_body.reader());
        }
        if (table(instruction.second).element != ValueType::funcref) fail("not a function table");
        pop(address_type(table(instruction.second).limits));
        call(item(m_module.types, instruction.index, "type"));
    }

    void select(std::optional<ValueType> declared) {
        if (declared) check_allowed(*declared, m_features, m_body.reader());
        pop(ValueType::i32);
        const ValueType second = pop(declared.value_or(any_type));
        const ValueType first = pop(declared.value_or(second));
        const ValueType type = declared.value_or(first == any_type ? second : first);
        if (!declared && is_reference(type)) fail("type mismatch: references need a typed select");
        push(type);
    }

    void check_reference(const Instruction& instruction) {
        if (m_opcode == Opcode::ref_func) {
            item(m_module.functions, instruction.index, "function");
            if (!m_declarations.referable[instruction.index]) fail("undeclared function reference");
            return push(ValueType::funcref);
        }
        const ValueType type = m_opcode == Opcode::ref_null ? *instruction.type : pop();
        if (type != any_type && !is_reference(type)) fail("type mismatch: not a reference");
        push(m_opcode == Opcode::ref_null ? type : ValueType::i32);
    }

    void check_table_access(const Instruction& instruction) {
        using enum ValueType;
        const TableType& target =
            table(m_opcode == Opcode::table_init ? instruction.second : instruction.index);
        const ValueType address = address_type(target.limits);
        const ValueType element = target.element;
        switch (m_opcode) {
            case Opcode::table_get:
                pop(address);
                return push(element);
            case Opcode::table_set:
                return pop(std::array{address, element});
            case Opcode::table_size:
                return push(address);
            case Opcode::table_grow:
                pop(std::array{element, address});
                return push(address);
            case Opcode::table_fill:
                return pop(std::array{address, element, address});
            case Opcode::table_init: {
                const ValueType given = item(m_module.elements, instruction.index, "segment").type;
                if (given != element) mismatch(element, given);
                return pop(std::array{address, i32, i32});
            }
            default: {
                const TableType& source = table(instruction.second);
                if (source.element != element) mismatch(element, source.element);
                const ValueType length = source.limits.is64 ? address : i32;
                return pop(std::array{address, address_type(source.limits), length});
            }
        }
    }

    const Module& m_module;
    const Declarations& m_declarations;
    const Features& m_features;
    InstructionReader m_body;
    const FunctionType& m_type;
    Opcode m_opcode = Opcode::nop;
    uint32_t m_local_count = 0;
    /// Each `count` is the index past the group's last local.
    std::vector<LocalGroup> m_local_ends;
    std::vector<ValueType> m_operands;
    std::vector<ControlFrame> m_frames;
};

}  // namespace

void require_feature(bool enabled, std::string_view feature, const Reader& at) {
    if (!enabled) at.fail(fmt::format("it uses {}, which this chain does not allow", feature));
}

void check_allowed(ValueType type, const Features& features, const Reader& at) {
    if (type == ValueType::f32 || type == ValueType::f64) {
        require_feature(features.floats, "floating point", at);
    } else if (type == ValueType::v128) {
        require_feature(features.simd, "SIMD", at);
    } else if (is_reference(type)) {
        require_feature(features.reference_types, "reference types", at);
    }
}

void validate_body(const Module& module, const Declarations& declarations, uint32_t function) {
    Validator(module, declarations, function).run();
}

}  // namespace costprof::wasm

#include "host/random_body.hpp"

#include <algorithm>

#include "wasm/instructions.hpp"

namespace costprof::testing {
namespace {

using wasm::Opcode;
using wasm::ValueType;
using enum wasm::Opcode;
using Yield = std::optional<ValueType>;

constexpr ValueType i32 = ValueType::i32;
constexpr ValueType i64 = ValueType::i64;
constexpr uint32_t max_nesting = 5;

/// The arithmetic, loads and stores whose results are these.
std::vector<Opcode> plain_opcodes(std::string_view results) {
    std::vector<Opcode> found;
    for (size_t i = 0; i < wasm::opcode_count; ++i) {
        const wasm::OpcodeInfo& info = wasm::opcode_table[i];
        if (info.feature == wasm::Feature::core && info.signature.size() > 1 &&
            info.results() == results &&
            (info.immediate == wasm::Immediate::none || info.access_width() > 0)) {
            found.push_back(static_cast<Opcode>(i));
        }
    }
    return found;
}

class BodyMaker {
public:
    BodyMaker(const ModuleShape& shape, uint32_t function, std::mt19937_64& random)
        : m_shape(shape), m_function(function), m_random(random) {
        m_locals = shape.types[function].params;
    }

    Bytes make() {
        const auto declared = static_cast<uint32_t>(2 + below(one_in(4) ? 30 : 4));
        m_out.number(declared + 1);
        for (uint32_t i = 0; i < declared; ++i) {
            m_out.number(1).byte(static_cast<uint8_t>(m_locals.emplace_back(i % 2 ? i64 : i32)));
        }
        // Each depth of nesting has a loop counter of its own, which nothing else writes.
        m_out.number(max_nesting + 1).byte(static_cast<uint8_t>(i32));
        const Yield result = yield_of(m_function);
        m_labels.push_back({result});
        for (uint64_t i = 2 + below(6); i > 0; --i) statement(0);
        fold_locals();
        if (result) value(*result, 1);
        return m_out.op(end).bytes;
    }

private:
    struct Label {
        Yield takes;
        bool is_loop = false;
    };

    uint64_t below(uint64_t bound) { return m_random() % bound; }
    bool one_in(uint64_t odds) { return below(odds) == 0; }
    ValueType any_type() { return one_in(2) ? i32 : i64; }

    [[nodiscard]] Yield yield_of(uint32_t function) const {
        const auto& results = m_shape.types[function].results;
        return results.empty() ? Yield() : results.front();
    }

    uint64_t local_of(ValueType type) {
        for (;;) {
            if (const uint64_t index = below(m_locals.size()); m_locals[index] == type)
                return index;
        }
    }

    uint64_t global_of(ValueType type) {
        return below(ModuleShape::globals / 2) * 2 + (type == i64);
    }

    /// So that a wrong value in any local shows in the result.
    void fold_locals() {
        for (size_t i = 0; i < m_locals.size(); ++i) {
            const bool wide = m_locals[i] == i64;
            m_out.op(global_get, wide).constant(m_locals[i], 31).op(wide ? i64_mul : i32_mul);
            m_out.op(local_get, i).op(wide ? i64_add : i32_add).op(global_set, wide);
        }
    }

    void leaf(ValueType type) {
        constexpr int64_t edges[] = {0,   1,         -1,        31,         32,        63,       64,
                                     255, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN};
        switch (below(8)) {
            case 0:
                m_out.constant(type, edges[below(std::size(edges))]);
                break;
            case 1:
                m_out.constant(type, static_cast<int64_t>(m_random()));
                break;
            case 2:
                m_out.constant(type, static_cast<int64_t>(below(20)));
                break;
            case 3:
                m_out.op(global_get, global_of(type));
                break;
            default:
                m_out.op(local_get, local_of(type));
        }
    }

    /// An `i32` that is nearly always within the mask.
    void masked(int64_t mask, uint32_t depth) {
        if (one_in(3)) {
            m_out.constant(i32, static_cast<int64_t>(m_random()) & mask);
            return;
        }
        value(i32, depth + 1);
        if (!one_in(200)) m_out.constant(i32, mask).op(i32_and);
    }

    void plain(const std::vector<Opcode>& choices, uint32_t depth) {
        const Opcode opcode = choices[below(choices.size())];
        const wasm::OpcodeInfo& info = wasm::info(opcode);
        for (const char letter : info.operands()) {
            letter == 'a' ? masked(0x3f, depth) : value(wasm::type_of_letter(letter), depth + 1);
        }
        const std::string_view name = info.text.substr(4);
        if ((name.starts_with("div") || name.starts_with("rem")) && !one_in(30)) {
            const bool wide = info.results() == "I";
            m_out.constant(wide ? i64 : i32, 1).op(wide ? i64_or : i32_or);
        }
        m_out.op(opcode);
        if (info.access_width() > 0) m_out.number(0).number(one_in(300) ? 65'500 : below(48));
    }

    void value(ValueType type, uint32_t depth) {
        static const std::vector<Opcode> narrow = plain_opcodes("i");
        static const std::vector<Opcode> wide = plain_opcodes("I");
        if (depth >= max_nesting) return leaf(type);
        switch (below(24)) {
            case 0:
                return structured(type, depth);
            case 1:
                return call_for(type, depth);
            case 2:
                value(type, depth + 1);
                m_out.op(local_tee, local_of(type));
                return;
            case 3:
                for (const ValueType operand : {type, type, i32}) value(operand, depth + 1);
                m_out.op(select);
                return;
            case 4:
                // An operand stays on the stack while a statement may change where it came from.
                value(type, depth + 1);
                return statement(depth + 1);
            case 5:
                return type == i32 ? memory_pages() : host_round_trip(depth);
            default:
                return one_in(3) ? leaf(type) : plain(type == i32 ? narrow : wide, depth);
        }
    }

    void memory_pages() {
        if (one_in(4)) {
            const int64_t pages = one_in(20) ? int64_t{1} << below(32) : one_in(4);
            m_out.constant(i32, pages).op(memory_grow, 0);
        } else {
            m_out.op(memory_size, 0);
        }
    }

    void host_round_trip(uint32_t depth) {
        if (one_in(4)) {
            const auto u32_value = [](uint64_t number) {
                return static_cast<int64_t>(number << 32 | 4);
            };
            m_out.constant(i64, u32_value(one_in(20) ? 65'000 : 0));
            m_out.constant(i64, u32_value(below(2'000))).op(call, bytes_from_memory);
            return;
        }
        value(i64, depth + 1);
        if (!one_in(40)) m_out.op(call, obj_from_u64);
        m_out.op(call, obj_to_u64);
    }

    void call_for(Yield wanted, uint32_t depth) {
        const auto count = static_cast<uint32_t>(m_shape.types.size());
        const uint32_t first = one_in(60) ? host_call_count : m_function + 1;
        const auto callee = static_cast<uint32_t>(first < count ? first + below(count - first) : 0);
        Yield yielded;
        if (callee != 0) {
            for (const ValueType type : m_shape.types[callee].params) value(type, depth + 1);
            if (one_in(3)) {
                m_out.constant(
                    i32, one_in(10) ? static_cast<int64_t>(below(one_in(2) ? count : 32)) : callee);
                m_out.op(call_indirect, callee).byte(0);
            } else {
                m_out.op(call, callee);
            }
            yielded = yield_of(callee);
        }
        if (yielded == wanted) return;
        if (yielded) m_out.op(local_set, local_of(*yielded));
        if (wanted) leaf(*wanted);
    }

    void arm(Yield yields, uint32_t depth) {
        for (uint64_t i = below(4); i > 0; --i) statement(depth + 1);
        if (yields) value(*yields, depth + 1);
    }

    void structured(Yield yields, uint32_t depth) {
        const Opcode opcode = std::array{block, block, if_, if_, loop}[below(5)];
        const uint64_t counter = m_locals.size() + depth;
        if (opcode == if_) value(i32, depth + 1);
        if (opcode == loop) {
            m_out.constant(i32, 1 + static_cast<int64_t>(below(6))).op(local_set, counter);
        }
        m_out.op(opcode).byte(yields ? static_cast<uint8_t>(*yields) : 0x40);
        m_labels.push_back({opcode == loop ? Yield() : yields, opcode == loop});
        arm(yields, depth);
        if (opcode == loop) {
            m_out.op(local_get, counter).constant(i32, 1).op(i32_sub).op(local_tee, counter);
            m_out.op(br_if, 0);
        } else if (opcode == if_ && (yields || one_in(2))) {
            m_out.op(else_);
            arm(yields, depth);
        }
        m_labels.pop_back();
        m_out.op(end);
    }

    /// Mostly near, and seldom a loop, which may then never end.
    uint64_t label() {
        for (;;) {
            const uint64_t out = std::min(below(m_labels.size()), below(m_labels.size()));
            if (!label_at(out).is_loop || one_in(30)) return out;
        }
    }

    const Label& label_at(uint64_t out) { return m_labels[m_labels.size() - 1 - out]; }

    /// What follows an unconditional one is dead code, which costs nothing.
    void branch(uint32_t depth) {
        const uint64_t kind = m_labels.size() == 1 && !one_in(10) ? 0 : below(8);
        const uint64_t out = kind == 7 ? m_labels.size() - 1 : label();
        const Yield takes = label_at(out).takes;
        if (takes) value(*takes, depth + 1);
        if (kind < 4) {
            value(i32, depth + 1);
            m_out.op(br_if, out);
            if (takes) m_out.op(local_set, local_of(*takes));
        } else if (kind < 6) {
            masked(3, depth);
            const uint64_t targets = below(5);
            m_out.op(br_table, targets);
            for (uint64_t i = 0; i <= targets; ++i) {
                const uint64_t other = label();
                m_out.number(label_at(other).takes == takes ? other : out);
            }
        } else {
            kind == 6 ? m_out.op(br, out) : m_out.op(return_);
        }
    }

    void bulk(uint32_t depth) {
        const uint64_t segment = one_in(30) ? 0 : 1 + below(ModuleShape::segments - 1);
        const auto operands = [&](int64_t to, int64_t from, int64_t length) -> Assembler& {
            for (const int64_t mask : {to, from, length}) masked(mask, depth);
            return m_out;
        };
        switch (below(12)) {
            case 0:
                m_out.op(data_drop, one_in(4) ? segment : 0);
                break;
            case 1:
                m_out.op(elem_drop, one_in(4) ? segment : 0);
                break;
            case 2:
                operands(3, 0, one_in(3) ? 8 : 1).op(table_init, segment).byte(0);
                break;
            case 3:
                operands(3, 3, one_in(3) ? 8 : 1).op(table_copy, 0).byte(0);
                break;
            case 4:
            case 5:
                operands(0x3f, 3, 3).op(memory_init, segment).byte(0);
                break;
            case 6:
            case 7:
                operands(0x3f, -1, 0x3ff).op(memory_fill, 0);
                break;
            default:
                operands(0x3f, 0x3f, 0x3ff).op(memory_copy, 0).byte(0);
        }
    }

    void statement(uint32_t depth) {
        static const std::vector<Opcode> stores = plain_opcodes("");
        const ValueType type = any_type();
        const uint64_t choice = depth >= max_nesting ? 15 : below(16);
        if (choice < 4) return structured(std::nullopt, depth);
        if (choice < 6) return branch(depth);
        if (choice < 8) return plain(stores, depth);
        if (choice == 8) return call_for(std::nullopt, depth);
        if (choice == 9 && one_in(2)) return bulk(depth);
        if (choice == 9) return void(m_out.op(one_in(25) ? unreachable : nop));
        value(type, depth + 1);
        if (choice == 10) return void(m_out.op(drop));
        choice == 11 ? m_out.op(global_set, global_of(type)) : m_out.op(local_set, local_of(type));
    }

    const ModuleShape& m_shape;
    uint32_t m_function;
    std::mt19937_64& m_random;
    std::vector<ValueType> m_locals;
    std::vector<Label> m_labels;
    Assembler m_out;
};

}  // namespace

Bytes random_body(const ModuleShape& shape, uint32_t function, std::mt19937_64& random) {
    return BodyMaker(shape, function, random).make();
}

}  // namespace costprof::testing

#include "generated_module.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "wasm/opcode.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::fuzz {
namespace {

using wasm::Opcode;
using enum wasm::Opcode;

/// Types are the letters of opcodes.def. Each has that many locals, in this order.
constexpr std::string_view types = "iIF";
constexpr uint8_t locals_per_type = 3;
constexpr uint8_t function_count = 2;
constexpr uint8_t no_result = 0x40;
constexpr std::array<uint8_t, 3> type_codes{0x7f, 0x7e, 0x7c};

constexpr std::array paired{
    i32_add, i32_shl,  i32_and,     i32_xor,   i32_lt_u, i32_gt_u,  i32_eq,    i32_ne,   i32_eqz,
    i64_add, i64_and,  i64_xor,     i64_shr_u, i64_lt_u, i64_ne,    f64_add,   f64_sub,  f64_mul,
    f64_lt,  i32_load, i32_load8_u, i64_load,  f64_load, i32_store, i64_store, f64_store};

/// Those whose signature tells all, and has only our types.
std::vector<Opcode> simple_opcodes() {
    std::vector<Opcode> found;
    for (size_t index = 0; index < wasm::opcode_count; ++index) {
        const wasm::OpcodeInfo& info = wasm::opcode_table[index];
        const bool is_simple = info.immediate == wasm::Immediate::none || info.access_width() != 0;
        if (is_simple && !info.signature.empty() &&
            info.signature.find_first_not_of("iIFa:") == std::string_view::npos)
            found.push_back(static_cast<Opcode>(index));
    }
    return found;
}

void append_sized(Bytes& bytes, const Bytes& part) {
    wasm::append_number(bytes, part.size());
    bytes.insert(bytes.end(), part.begin(), part.end());
}

// NOLINTBEGIN(misc-no-recursion): each level takes a choice, and the depth is bounded
class BodyWriter {
public:
    BodyWriter(FuzzedDataProvider& choices, bool has_floats)
        : m_choices(choices), m_types(types.substr(0, has_floats ? 3 : 2)) {}

    Bytes body() {
        m_code = {static_cast<uint8_t>(m_types.size())};
        for (size_t type = 0; type < m_types.size(); ++type)
            m_code.insert(m_code.end(), {locals_per_type, type_codes[type]});
        for (uint8_t local = 0; local < local_count(); ++local) {
            constant(type_of(local));
            add(local_set, local);
        }
        statements(0);
        // Memory is compared, and locals are not.
        for (uint8_t local = 0; local < local_count(); ++local) {
            add(i32_const, 0);
            add(local_get, local);
            add(std::array{i32_store, i64_store, f64_store}[local / locals_per_type], 0);
            wasm::append_number(m_code, 4096 + 8 * size_t{local});
        }
        add(end);
        return m_code;
    }

private:
    uint8_t below(size_t count) {
        return m_choices.ConsumeIntegralInRange<uint8_t>(0, static_cast<uint8_t>(count - 1));
    }
    [[nodiscard]] uint8_t local_count() const {
        return static_cast<uint8_t>(m_types.size() * locals_per_type);
    }
    static char type_of(uint8_t local) { return types[local / locals_per_type]; }
    uint8_t local_of(char type) {
        return static_cast<uint8_t>(types.find(type) * locals_per_type + below(locals_per_type));
    }

    void add(Opcode opcode) {
        const uint16_t encoding = wasm::info(opcode).encoding;
        if (encoding > UINT8_MAX) m_code.push_back(static_cast<uint8_t>(encoding >> 8));
        m_code.push_back(static_cast<uint8_t>(encoding));
    }
    void add(Opcode opcode, uint8_t immediate) {
        add(opcode);
        m_code.push_back(immediate);
    }

    void constant(char type) {
        if (type == 'F') {
            add(f64_const);
            // Only the high bytes are chosen, which give whole numbers, infinities and NaNs.
            m_code.insert(m_code.end(), {0, 0, 0, 0, 0, 0, below(256), below(256)});
        } else {
            // One byte of LEB128, negative one time in eight, so that most addresses are in bounds.
            const uint8_t choice = below(73);
            add(type == 'i' ? i32_const : i64_const, choice < 64 ? choice : choice + 55);
        }
    }

    /// An instruction with those results, after its operands.
    void operation(std::string_view results, int depth) {
        static const std::vector<Opcode> all = simple_opcodes();
        std::vector<Opcode> fitting;
        std::ranges::copy_if(
            below(8) == 0 ? std::span<const Opcode>(all) : paired, std::back_inserter(fitting),
            [&](Opcode opcode) {
                const wasm::OpcodeInfo& info = wasm::info(opcode);
                return info.results() == results &&
                       (m_types.size() == 3 || info.signature.find('F') == std::string_view::npos);
            });
        const Opcode chosen = fitting[below(fitting.size())];
        for (const char operand : wasm::info(chosen).operands())
            expression(operand == 'a' ? 'i' : operand, depth + 1);
        add(chosen);
        if (wasm::info(chosen).access_width() != 0) m_code.insert(m_code.end(), {0, below(128)});
    }

    void expression(char type, int depth) {
        const uint8_t choice = below(depth >= m_deepest_expression ? 6 : 20);
        if (choice < 4) return add(local_get, local_of(type));
        if (choice < 6) return constant(type);
        if (choice < 18) return operation({&type, 1}, depth);
        expression(type, depth + 1);
        if (choice == 18) return add(local_tee, local_of(type));
        expression(type, depth + 1);
        expression('i', depth + 1);
        add(select);
    }

    void nested(Opcode opening, uint8_t labels) {
        add(opening, no_result);
        statements(labels + 1);
        if (opening == if_ && below(2) == 1) {
            add(else_);
            statements(labels + 1);
        }
        add(end);
    }

    void statement(uint8_t labels) {
        constexpr uint8_t deepest = 4;
        // Most pairs are the last operation of one short statement, and the first of the next.
        m_deepest_expression = 1 + below(3);
        const uint8_t choice = below(labels >= deepest ? 13 : 16);
        if (choice < 6) {
            const uint8_t local = below(local_count());
            expression(type_of(local), 0);
            return add(local_set, local);
        }
        if (choice < 9) return operation("", 0);
        if (choice < 12 && labels > 0) {
            if (choice < 11) expression('i', 0);
            return add(choice < 11 ? br_if : br, below(labels));
        }
        if (choice == 12) return add(call, below(function_count));
        if (choice == 13) expression('i', 0);
        nested(choice == 13 ? if_ : choice == 14 ? loop : block, labels);
    }

    void statements(uint8_t labels) {
        for (uint8_t left = below(12); left > 0; --left) statement(labels);
    }

    FuzzedDataProvider& m_choices;
    std::string_view m_types;
    Bytes m_code;
    int m_deepest_expression = 1;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Bytes generated_module(FuzzedDataProvider& choices) {
    const bool has_floats = choices.ConsumeBool();
    Bytes module{0, 'a', 's', 'm', 1, 0, 0, 0};
    const auto section = [&](uint8_t id, const Bytes& content) {
        module.push_back(id);
        append_sized(module, content);
    };
    section(1, {1, 0x60, 0, 0});         // the type () -> ()
    section(3, {function_count, 0, 0});  // both functions have it
    section(5, {1, 0, 1});               // one page of memory
    Bytes code{function_count};
    for (uint8_t function = 0; function < function_count; ++function)
        append_sized(code, BodyWriter(choices, has_floats).body());
    section(10, code);

    // Small words at address 0, so that a loaded value is often an address in bounds.
    Bytes words(256);
    for (size_t at = 0; at < words.size(); at += 4) words[at] = static_cast<uint8_t>(at * 37 + 8);
    Bytes data{1, 0, 0x41, 0, 0x0b};
    append_sized(data, words);
    section(11, data);
    return module;
}

}  // namespace costprof::fuzz

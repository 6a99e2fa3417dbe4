// Decodes a module's sections, validating each against the earlier ones.

#include <cstring>
#include <set>

#include "wasm/instructions.hpp"
#include "wasm/limits.hpp"
#include "wasm/validate.hpp"

namespace costprof::wasm {
namespace {

class Decoder {
public:
    Decoder(Module& module, const Features& features)
        : m_module(module), m_features(features), m_declarations{.features = features} {}

    void run() {
        // In the order that the format requires, which differs from the order of the ids.
        constexpr std::array<std::pair<uint8_t, void (Decoder::*)()>, 12> readers{{
            {1, &Decoder::read_types},
            {2, &Decoder::read_imports},
            {3, &Decoder::read_functions},
            {4, &Decoder::read_tables},
            {5, &Decoder::read_memories},
            {6, &Decoder::read_globals},
            {7, &Decoder::read_exports},
            {8, &Decoder::read_start},
            {9, &Decoder::read_elements},
            {12, &Decoder::read_data_count},
            {10, &Decoder::read_code},
            {11, &Decoder::read_data},
        }};
        size_t next = 0;
        for (const Section& section : m_module.sections) {
            if (section.id == 0) continue;
            m_in = Reader(section.data, section.begin);
            while (next < readers.size() && readers[next].first != section.id) ++next;
            if (next == readers.size()) {
                m_in.fail(fmt::format("the {} section is repeated or out of order", section.name));
            }
            if (section.name == "Code") m_module.code = section.data;
            (this->*readers[next++].second)();
            if (!m_in.done()) m_in.fail(fmt::format("the {} section is too long", section.name));
        }
        if (m_module.code.empty()) check_body_count(0);
        if (m_declarations.data_count && *m_declarations.data_count != m_module.data.size()) {
            m_in.fail("the data count and the Data section disagree");
        }
    }

private:
    template <typename Read>
    void each(uint32_t limit, std::string_view what, Read read) {
        for (uint32_t left = m_in.count(limit, what); left > 0; --left) read();
    }

    uint32_t checked(uint32_t index, size_t size, std::string_view what) const {
        if (index >= size) m_in.fail(fmt::format("unknown {} {}", what, index));
        return index;
    }

    ValueType read_value_type() {
        const ValueType type = m_in.value_type();
        check_allowed(type, m_features, m_in);
        return type;
    }

    ValueType read_reference_type() {
        const ValueType type = m_in.value_type();
        if (!is_reference(type)) m_in.fail("malformed reference type");
        if (type != ValueType::funcref) check_allowed(type, m_features, m_in);
        return type;
    }

    Limits read_limits() {
        constexpr uint8_t has_max = 1;
        constexpr uint8_t wide = 4;
        const uint8_t flags = m_in.byte();
        if ((flags & ~(has_max | wide)) != 0) m_in.fail("malformed limits, or a shared memory");
        Limits limits{.is64 = (flags & wide) != 0};
        if (limits.is64) require_feature(m_features.memory64, "64-bit addresses", m_in);
        limits.min = m_in.unsigned_leb(limits.is64 ? 64 : 32);
        if ((flags & has_max) != 0) limits.max = m_in.unsigned_leb(limits.is64 ? 64 : 32);
        if (limits.min > limits.max.value_or(limits.min))
            m_in.fail("a minimum exceeds its maximum");
        return limits;
    }

    void read_types() {
        each(limits::types, "types", [&] {
            if (m_in.byte() != 0x60) m_in.fail("not a function type; GC is not supported");
            FunctionType& type = m_module.types.emplace_back();
            each(limits::params, "parameters", [&] { type.params.push_back(read_value_type()); });
            each(limits::params, "results", [&] { type.results.push_back(read_value_type()); });
            require_feature(m_features.multi_value || type.results.size() <= 1, "multi-value",
                            m_in);
        });
    }

    void read_function() {
        if (m_module.functions.size() == limits::functions) m_in.fail("too many functions");
        m_module.functions.push_back({.type = checked(m_in.u32(), m_module.types.size(), "type")});
        m_declarations.referable.push_back(false);
    }

    void read_table() {
        require_feature(m_features.reference_types || m_module.tables.empty(), "two tables", m_in);
        if (m_module.tables.size() == limits::tables) m_in.fail("too many tables");
        const ValueType element = read_reference_type();
        m_module.tables.push_back({element, read_limits()});
        if (m_module.tables.back().limits.min > limits::table_elements) {
            m_in.fail(fmt::format("a table is over the limit of {}", limits::table_elements));
        }
    }

    void read_memory() {
        if (!m_module.memories.empty()) m_in.fail("multiple memories are not supported");
        const Limits& memory = m_module.memories.emplace_back(read_limits());
        if (memory.max.value_or(memory.min) > addressable_pages(memory)) {
            m_in.fail("a memory is larger than its addresses can reach");
        }
    }

    Global read_global_type() {
        if (m_module.globals.size() == limits::globals) m_in.fail("too many globals");
        const ValueType type = read_value_type();
        const uint8_t mutability = m_in.byte();
        if (mutability > 1) m_in.fail("malformed mutability");
        return {.type = type, .is_mutable = mutability == 1};
    }

    ExternKind read_kind() {
        const auto kind = static_cast<ExternKind>(m_in.byte());
        if (kind > ExternKind::global) m_in.fail("malformed import or export kind");
        return kind;
    }

    [[nodiscard]] uint32_t count_of(ExternKind kind) const {
        const std::array sizes{m_module.functions.size(), m_module.tables.size(),
                               m_module.memories.size(), m_module.globals.size()};
        return static_cast<uint32_t>(sizes[static_cast<size_t>(kind)]);
    }

    /// Soroban bounds the summed size of the types of all imports and exports.
    void weigh(ExternKind kind, uint32_t index) {
        constexpr size_t max_weight = 100'000;
        m_weight += 1;
        if (kind == ExternKind::function) {
            m_weight +=
                m_module.type_of(index).params.size() + m_module.type_of(index).results.size();
        }
        if (m_features.soroban_quirks && m_weight >= max_weight) {
            m_in.fail("the types of the imports and exports are too large");
        }
    }

    void read_imports() {
        each(limits::imports, "imports", [&] {
            Import import{std::string(m_in.name()), std::string(m_in.name()), read_kind()};
            import.index = count_of(import.kind);
            switch (import.kind) {
                case ExternKind::function:
                    read_function();
                    break;
                case ExternKind::table:
                    read_table();
                    break;
                case ExternKind::memory:
                    read_memory();
                    break;
                case ExternKind::global:
                    m_module.globals.push_back(read_global_type());
                    break;
            }
            weigh(import.kind, import.index);
            m_module.imports.push_back(std::move(import));
        });
        m_module.imported_functions = count_of(ExternKind::function);
        m_imported_globals = count_of(ExternKind::global);
    }

    void read_functions() {
        each(limits::functions, "functions", [&] { read_function(); });
    }
    void read_tables() {
        each(limits::tables, "tables", [&] { read_table(); });
    }
    void read_memories() {
        each(1, "memories", [&] { read_memory(); });
    }

    void read_globals() {
        each(limits::globals, "globals", [&] {
            Global global = read_global_type();
            global.initial = read_constant(global.type);
            m_module.globals.push_back(global);
        });
    }

    Constant function_reference(uint32_t index) {
        m_declarations.referable[checked(index, m_module.functions.size(), "function")] = true;
        return {Constant::Kind::function, {index, 0}};
    }

    std::pair<Constant, ValueType> constant_of(const Instruction& instruction) {
        if (info(instruction.opcode).feature == Feature::reference_types) {
            require_feature(m_features.reference_types, "reference types", m_in);
        }
        Constant constant{.bits = {instruction.value, 0}};
        switch (instruction.opcode) {
            case Opcode::v128_const:
                std::memcpy(constant.bits.data(), instruction.bytes.data(), sizeof constant.bits);
                [[fallthrough]];
            case Opcode::i32_const:
            case Opcode::i64_const:
            case Opcode::f32_const:
            case Opcode::f64_const:
                return {constant, type_of_letter(info(instruction.opcode).results()[0])};
            case Opcode::ref_null:
                if (!is_reference(*instruction.type)) break;
                return {constant, *instruction.type};
            case Opcode::ref_func:
                return {function_reference(instruction.index), ValueType::funcref};
            case Opcode::global_get: {
                const uint32_t index = checked(instruction.index, m_imported_globals, "global");
                if (m_module.globals[index].is_mutable) break;
                return {{Constant::Kind::global, {index, 0}}, m_module.globals[index].type};
            }
            default:
                break;
        }
        m_in.fail("a constant expression is required");
    }

    Constant read_constant(ValueType expected) {
        InstructionReader expression(m_in);
        const auto [constant, type] = constant_of(expression.next());
        if (expression.next().opcode != Opcode::end) m_in.fail("a constant is one instruction");
        if (type != expected) m_in.fail("type mismatch in a constant expression");
        m_in = expression.reader();
        return constant;
    }

    Constant read_offset(const Limits& space) {
        return read_constant(space.is64 ? ValueType::i64 : ValueType::i32);
    }

    void read_exports() {
        std::set<std::string_view> names;
        each(limits::exports, "exports", [&] {
            const std::string_view name = m_in.name();
            if (!names.insert(name).second) m_in.fail("duplicate export name");
            const ExternKind kind = read_kind();
            const uint32_t index = checked(m_in.u32(), count_of(kind), "exported item");
            if (kind == ExternKind::function) function_reference(index);
            weigh(kind, index);
            m_module.exports.push_back({std::string(name), kind, index});
        });
    }

    void read_start() {
        m_module.start = checked(m_in.u32(), m_module.functions.size(), "function");
        if (m_module.type_of(*m_module.start) != FunctionType{}) {
            m_in.fail("the start function has parameters or results");
        }
    }

    void read_element_segment() {
        const uint32_t flags = m_in.u32();
        if (flags > 7) m_in.fail("malformed element segment");
        const bool is_active = (flags & 1) == 0;
        const bool second_bit = (flags & 2) != 0;
        const bool has_expressions = (flags & 4) != 0;

        ElementSegment& segment = m_module.elements.emplace_back();
        if (is_active) {
            segment.table = checked(second_bit ? m_in.u32() : 0, m_module.tables.size(), "table");
            segment.offset = read_offset(m_module.tables[segment.table].limits);
        } else {
            segment.mode = second_bit ? SegmentMode::declared : SegmentMode::passive;
        }
        if (!is_active || second_bit) {
            if (has_expressions) {
                segment.type = read_reference_type();
            } else if (m_in.byte() != 0) {
                m_in.fail("malformed element kind");
            }
        }
        if (is_active && segment.type != m_module.tables[segment.table].element) {
            m_in.fail("type mismatch between a segment and its table");
        }
        each(limits::table_elements, "elements", [&] {
            segment.items.push_back(has_expressions ? read_constant(segment.type)
                                                    : function_reference(m_in.u32()));
        });
    }

    void read_elements() {
        each(limits::segments, "segments", [&] { read_element_segment(); });
    }
    void read_data_count() { m_declarations.data_count = m_in.u32(); }

    void check_body_count(uint32_t bodies) const {
        if (bodies != m_module.functions.size() - m_module.imported_functions) {
            m_in.fail("the Function and Code sections disagree; the file may be truncated");
        }
    }

    void read_code() {
        check_body_count(m_in.u32());
        for (uint32_t i = m_module.imported_functions; i < m_module.functions.size(); ++i) {
            const uint32_t size = m_in.count(limits::function_bytes, "bytes in a function");
            m_module.functions[i].begin = m_in.position();
            m_in.bytes(size);
            m_module.functions[i].end = m_in.position();
            validate_body(m_module, m_declarations, i);
        }
    }

    void read_data() {
        each(limits::segments, "segments", [&] {
            const uint32_t flags = m_in.u32();
            if (flags > 2) m_in.fail("malformed data segment");
            DataSegment& segment = m_module.data.emplace_back();
            if (flags == 1) {
                segment.mode = SegmentMode::passive;
            } else {
                checked(flags == 2 ? m_in.u32() : 0, m_module.memories.size(), "memory");
                segment.offset = read_offset(m_module.memories[0]);
            }
            segment.bytes = m_in.bytes(m_in.u32());
        });
    }

    Module& m_module;
    const Features& m_features;
    Declarations m_declarations;
    Reader m_in{ByteView()};
    uint32_t m_imported_globals = 0;
    size_t m_weight = 1;
};

}  // namespace

std::shared_ptr<const Module> decode(std::shared_ptr<const Bytes> bytes, const Features& features) {
    auto module = std::make_shared<Module>();
    module->sections = read_sections(*bytes);
    module->bytes = std::move(bytes);
    Decoder(*module, features).run();
    return module;
}

}  // namespace costprof::wasm

#include "host/random_module.hpp"

#include "host/random_body.hpp"
#include "host/sandbox.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using wasm::Opcode;
using wasm::ValueType;

enum SectionId : uint8_t {
    types_id = 1,
    imports_id,
    functions_id,
    tables_id,
    memories_id,
    globals_id,
    exports_id,
    elements_id = 9,
    code_id,
    data_id,
    data_count_id,
};

ValueType global_type(uint64_t index) {
    return index % 2 ? ValueType::i64 : ValueType::i32;
}

class ModuleMaker {
public:
    explicit ModuleMaker(std::mt19937_64& random) : m_random(random) {
        constexpr ValueType wide = ValueType::i64;
        m_shape.types = {{{wide}, {wide}}, {{wide}, {wide}}, {{wide, wide}, {wide}}, {{}, {wide}}};
        for (uint64_t i = below(5); i > 0; --i) {
            wasm::FunctionType& type = m_shape.types.emplace_back();
            for (uint64_t j = below(5); j > 0; --j) type.params.push_back(global_type(below(2)));
            if (below(4) > 0) type.results = {global_type(below(2))};
        }
        m_functions = static_cast<uint32_t>(m_shape.types.size());
    }

    Bytes make() {
        m_out.bytes = {0, 'a', 's', 'm', 1, 0, 0, 0};
        declarations();
        section(elements_id, ModuleShape::segments, &ModuleMaker::element_segment);
        m_out.byte(data_count_id).number(1).number(ModuleShape::segments);
        section(code_id, m_functions - host_call_count + 1, &ModuleMaker::body);
        section(data_id, ModuleShape::segments, &ModuleMaker::data_segment);
        return as_contract(m_out.bytes);
    }

private:
    uint64_t below(uint64_t bound) { return m_random() % bound; }

    template <typename Item>
    void section(SectionId id, uint32_t count, Item item) {
        Assembler content;
        content.number(count);
        for (uint32_t i = 0; i < count; ++i) std::invoke(item, *this, content, i);
        m_out.byte(id).sized(content.bytes);
    }

    void declarations() {
        section(types_id, m_functions, [&](auto&, Assembler& out, uint32_t i) {
            out.byte(0x60);
            for (const auto& types : {m_shape.types[i].params, m_shape.types[i].results}) {
                out.sized({reinterpret_cast<const uint8_t*>(types.data()), types.size()});
            }
        });
        section(imports_id, host_call_count, [](auto&, Assembler& out, uint32_t i) {
            const std::string_view name = std::array{"i_", "i0", "b3"}[i];
            out.sized(as_bytes(name.substr(0, 1)))
                .sized(as_bytes(name.substr(1)))
                .byte(0)
                .number(i);
        });
        // The export comes last, and has the first function's type.
        section(functions_id, m_functions - host_call_count + 1,
                [&](auto&, Assembler& out, uint32_t i) {
                    out.number(host_call_count + i % (m_functions - host_call_count));
                });
        // The host wants room in the table for every segment, passive ones too.
        section(tables_id, 1, [](auto&, Assembler& out, uint32_t) {
            out.byte(0x70).byte(0).number(uint64_t{ModuleShape::segments} *
                                          ModuleShape::segment_length);
        });
        section(memories_id, 1, [&](auto&, Assembler& out, uint32_t) {
            below(4) == 0 ? out.byte(1).number(1).number(1 + below(3)) : out.byte(0).number(1);
        });
        section(globals_id, ModuleShape::globals, [&](auto&, Assembler& out, uint32_t i) {
            out.byte(static_cast<uint8_t>(global_type(i))).byte(1);
            out.constant(global_type(i), static_cast<int64_t>(m_random())).op(Opcode::end);
        });
        section(exports_id, 2, [&](auto&, Assembler& out, uint32_t i) {
            i == 0 ? out.sized(as_bytes("run")).byte(0).number(m_functions)
                   : out.sized(as_bytes("memory")).byte(2).number(0);
        });
    }

    static void segment_start(Assembler& out, uint32_t segment) {
        segment == 0 ? out.byte(0).constant(ValueType::i32, 0).op(Opcode::end) : out.byte(1);
    }

    void element_segment(Assembler& out, uint32_t segment) {
        segment_start(out, segment);
        if (segment > 0) out.byte(0);
        const uint32_t length = segment == 0 ? m_functions : ModuleShape::segment_length;
        out.number(length);
        for (uint32_t i = 0; i < length; ++i) out.number(segment == 0 ? i : below(m_functions));
    }

    void data_segment(Assembler& out, uint32_t segment) {
        segment_start(out, segment);
        Bytes data(segment == 0 ? 128 : ModuleShape::segment_length);
        for (uint8_t& byte : data) byte = static_cast<uint8_t>(m_random());
        out.sized(data);
    }

    void body(Assembler& out, uint32_t index) {
        const uint32_t function = host_call_count + index;
        out.sized(function < m_functions ? random_body(m_shape, function, m_random)
                                         : digest_body());
    }

    static Bytes digest_body() {
        Assembler out;
        const auto mix = [&] {
            out.op(Opcode::i64_add).constant(ValueType::i64, 7).op(Opcode::i64_rotl);
        };
        out.number(0).op(Opcode::call, host_call_count);
        for (uint32_t i = 0; i < ModuleShape::globals; ++i) {
            out.op(Opcode::global_get, i);
            if (global_type(i) == ValueType::i32) out.op(Opcode::i64_extend_i32_u);
            mix();
        }
        for (uint32_t address = 0; address < 128; address += 8) {
            out.constant(ValueType::i32, address).op(Opcode::i64_load, 0).number(0);
            mix();
        }
        return out.op(Opcode::call, obj_from_u64).op(Opcode::end).bytes;
    }

    std::mt19937_64& m_random;
    ModuleShape m_shape;
    uint32_t m_functions = 0;
    Assembler m_out;
};

}  // namespace

Assembler& Assembler::byte(uint8_t value) {
    bytes.push_back(value);
    return *this;
}

Assembler& Assembler::number(uint64_t value) {
    wasm::append_number(bytes, value);
    return *this;
}

Assembler& Assembler::signed_number(int64_t value) {
    for (; value < -64 || value > 63; value >>= 7) byte(static_cast<uint8_t>(value | 0x80));
    return byte(static_cast<uint8_t>(value & 0x7f));
}

Assembler& Assembler::sized(ByteView content) {
    number(content.size());
    bytes.insert(bytes.end(), content.begin(), content.end());
    return *this;
}

Assembler& Assembler::op(Opcode opcode) {
    const uint16_t encoding = wasm::info(opcode).encoding;
    if (encoding > 0xff) byte(static_cast<uint8_t>(encoding >> 8));
    return byte(static_cast<uint8_t>(encoding));
}

Assembler& Assembler::constant(ValueType type, int64_t value) {
    return type == ValueType::i32 ? op(Opcode::i32_const).signed_number(static_cast<int32_t>(value))
                                  : op(Opcode::i64_const).signed_number(value);
}

Bytes random_contract(std::mt19937_64& random) {
    return ModuleMaker(random).make();
}

}  // namespace costprof::testing

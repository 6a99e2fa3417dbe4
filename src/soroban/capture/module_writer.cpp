#include "soroban/capture/module_writer.hpp"

#include <algorithm>

#include "wasm/rewrite.hpp"

namespace costprof::soroban {
namespace {

constexpr uint8_t i64_type = 0x7e;
constexpr uint8_t end_opcode = 0x0b;

void append_sized(Bytes& to, ByteView content) {
    wasm::append_number(to, content.size());
    to.insert(to.end(), content.begin(), content.end());
}

/// A section that is a list.
class ListSection {
public:
    explicit ListSection(uint8_t id) : m_id(id) {}

    /// Starts an item, and returns the bytes to write it into.
    Bytes& next() {
        ++m_count;
        return m_items;
    }
    [[nodiscard]] size_t count() const { return m_count; }

    void append_to(Bytes& module) const {
        Bytes content;
        wasm::append_number(content, m_count);
        content.insert(content.end(), m_items.begin(), m_items.end());
        module.push_back(m_id);
        append_sized(module, content);
    }

private:
    uint8_t m_id;
    size_t m_count = 0;
    Bytes m_items;
};

/// Returns its index.
size_t add_function_type(ListSection& types, size_t parameters) {
    Bytes& type = types.next();
    type.push_back(0x60);
    append_sized(type, Bytes(parameters, i64_type));
    append_sized(type, Bytes{i64_type});
    return types.count() - 1;
}

void add_export(ListSection& exports, std::string_view name, uint8_t kind, size_t index) {
    Bytes& item = exports.next();
    append_sized(item, as_bytes(name));
    item.push_back(kind);
    wasm::append_number(item, index);
}

}  // namespace

ModuleWriter::Code& ModuleWriter::Code::plain(uint8_t opcode) {
    bytes.push_back(opcode);
    return *this;
}

ModuleWriter::Code& ModuleWriter::Code::with_index(uint8_t opcode, size_t index) {
    wasm::append_number(plain(opcode).bytes, index);
    return *this;
}

ModuleWriter::Code& ModuleWriter::Code::constant(uint64_t value) {
    plain(0x42);
    // Signed LEB128, always in its longest form.
    for (int shift = 0; shift < 63; shift += 7) plain(static_cast<uint8_t>(value >> shift | 0x80));
    return plain(value >> 63 == 0 ? 0x00 : 0x7f);
}

ModuleWriter::Code& ModuleWriter::Code::if_equal(const Code& body) {
    bytes.insert(bytes.end(), {0x51, 0x04, 0x40});
    bytes.insert(bytes.end(), body.bytes.begin(), body.bytes.end());
    return plain(end_opcode);
}

ModuleWriter::Code ModuleWriter::call(const Import& function) {
    const auto index =
        static_cast<size_t>(std::ranges::find(m_imports, function) - m_imports.begin());
    if (index == m_imports.size()) m_imports.push_back(function);
    return Code().call(index);
}

size_t ModuleWriter::data(const Bytes& bytes) {
    const auto [known, is_new] = m_addresses.try_emplace(bytes, m_data.size());
    if (is_new) m_data.insert(m_data.end(), bytes.begin(), bytes.end());
    return known->second;
}

void ModuleWriter::add_function(std::string name, size_t parameters, Code body) {
    m_functions.push_back({std::move(name), parameters, std::move(body)});
}

Bytes ModuleWriter::bytes() const {
    using namespace std::string_view_literals;
    constexpr size_t page_size = 65'536;
    ListSection types(1);
    ListSection imports(2);
    ListSection functions(3);
    ListSection memories(5);
    ListSection exports(7);
    ListSection bodies(10);
    ListSection segments(11);
    for (const Import& import : m_imports) {
        Bytes& item = imports.next();
        append_sized(item, as_bytes(import.module));
        append_sized(item, as_bytes(import.name));
        item.push_back(0);
        wasm::append_number(item, add_function_type(types, import.parameters));
    }
    for (const Function& function : m_functions) {
        add_export(exports, function.name, 0, m_imports.size() + functions.count());
        wasm::append_number(functions.next(), add_function_type(types, function.parameters));
        Bytes body{1, 1, i64_type};
        body.insert(body.end(), function.body.bytes.begin(), function.body.bytes.end());
        body.push_back(end_opcode);
        append_sized(bodies.next(), body);
    }
    Bytes& memory = memories.next();
    memory.push_back(0);
    wasm::append_number(memory, m_data.size() / page_size + 1);
    add_export(exports, "memory", 2, 0);
    Bytes& segment = segments.next();
    segment = {0, 0x41, 0, end_opcode};
    append_sized(segment, m_data);

    Bytes module = to_bytes(as_bytes("\0asm\1\0\0\0"sv));
    for (const ListSection* section :
         {&types, &imports, &functions, &memories, &exports, &bodies, &segments}) {
        section->append_to(module);
    }
    // It needs protocol 22.
    wasm::append_custom_section(module, "contractenvmetav0",
                                as_bytes("\0\0\0\0\0\0\0\x16\0\0\0\0"sv));
    return module;
}

}  // namespace costprof::soroban

#pragma once

// Writes a small Soroban contract. All of its values are `i64`, and each function gives one.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"

namespace costprof::soroban {

class ModuleWriter {
public:
    /// Instructions. Each method adds one at the end.
    class Code {
    public:
        Code& constant(uint64_t value);
        Code& get_local(size_t index) { return with_index(0x20, index); }
        Code& set_local(size_t index) { return with_index(0x21, index); }
        Code& call(size_t function) { return with_index(0x10, function); }
        Code& add() { return plain(0x7c); }
        Code& drop() { return plain(0x1a); }
        Code& leave() { return plain(0x0f); }
        Code& trap() { return plain(0x00); }
        /// Takes two values.
        Code& if_equal(const Code& body);

        friend Code operator+(Code first, const Code& second) {
            first.bytes.insert(first.bytes.end(), second.bytes.begin(), second.bytes.end());
            return first;
        }
        bool operator==(const Code&) const = default;

        Bytes bytes;

    private:
        Code& plain(uint8_t opcode);
        Code& with_index(uint8_t opcode, size_t index);
    };

    /// A host function.
    struct Import {
        std::string_view module;
        std::string_view name;
        size_t parameters = 0;

        auto operator<=>(const Import&) const = default;
    };

    Code call(const Import& function);
    /// Returns the address of these bytes in its memory.
    size_t data(const Bytes& bytes);
    /// It is exported, and has one local after its parameters.
    void add_function(std::string name, size_t parameters, Code body);

    [[nodiscard]] Bytes bytes() const;

private:
    struct Function {
        std::string name;
        size_t parameters = 0;
        Code body;
    };

    std::vector<Import> m_imports;
    std::vector<Function> m_functions;
    Bytes m_data;
    std::map<Bytes, size_t> m_addresses;
};

}  // namespace costprof::soroban

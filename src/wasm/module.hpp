#pragma once

// A decoded, validated module. Function bodies stay as bytes until the engine needs them.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/bytes.hpp"
#include "support/error.hpp"

namespace costprof::wasm {

enum class ValueType : uint8_t {
    i32 = 0x7f,
    i64 = 0x7e,
    f32 = 0x7d,
    f64 = 0x7c,
    v128 = 0x7b,
    funcref = 0x70,
    externref = 0x6f,
};

/// Sign extension, mutable globals and bulk memory are always on.
struct Features {
    bool floats = true;
    bool multi_value = true;
    bool reference_types = true;
    bool tail_calls = true;
    bool memory64 = true;
    bool simd = true;

    static constexpr Features soroban() { return {false, false, false, false, false, false}; }
};

struct FunctionType {
    std::vector<ValueType> params;
    std::vector<ValueType> results;

    bool operator==(const FunctionType&) const = default;
};

struct Limits {
    uint64_t min = 0;
    std::optional<uint64_t> max;
    bool is64 = false;
};

enum class ExternKind : uint8_t { function, table, memory, global };

struct Import {
    std::string module;
    std::string name;
    ExternKind kind = ExternKind::function;
    /// In the index space of its kind.
    uint32_t index = 0;
};

struct Export {
    std::string name;
    ExternKind kind = ExternKind::function;
    uint32_t index = 0;
};

struct Function {
    uint32_t type = 0;
    /// The body, from its locals to its last `end`, as offsets into the Code section's payload.
    /// Both are 0 for an import.
    uint32_t begin = 0;
    uint32_t end = 0;
};

struct Section {
    uint8_t id = 0;
    /// "Code", or a custom section's own name.
    std::string name;
    /// File offsets: of its id byte, of its payload, and past its end.
    uint32_t header = 0;
    uint32_t begin = 0;
    uint32_t end = 0;
    /// A custom section's data, after its name; else the whole payload.
    ByteView data;
    std::optional<uint32_t> count;
};

struct Module {
    std::shared_ptr<const Bytes> bytes;
    std::vector<Section> sections;
    std::vector<FunctionType> types;
    std::vector<Import> imports;
    std::vector<Export> exports;
    /// Imports first.
    std::vector<Function> functions;
    uint32_t imported_functions = 0;
    std::vector<Limits> memories;
    std::optional<uint32_t> start;
    /// The Code section's payload.
    ByteView code;

    /// The first custom section of that name.
    [[nodiscard]] std::optional<ByteView> custom_section(std::string_view name) const;
    [[nodiscard]] const Export* find_export(std::string_view name) const;
    [[nodiscard]] const FunctionType& type_of(uint32_t function) const;
};

/// Throws `InputError`, with the offset and the cause, for a malformed or invalid module.
std::shared_ptr<const Module> decode(std::shared_ptr<const Bytes> bytes,
                                     const Features& features = {});

/// Only the section headers: for callers that want custom sections and no validation.
std::vector<Section> read_sections(ByteView bytes);

/// A module's bytes from a file, gunzipped if need be. Errors name the file and the fix.
std::shared_ptr<const Bytes> read_module_file(const std::filesystem::path& path);

}  // namespace costprof::wasm

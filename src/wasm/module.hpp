#pragma once

// A decoded, validated module. Function bodies stay as bytes until the engine needs them.

#include <array>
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

/// "i32".
std::string_view type_name(ValueType type);

constexpr bool is_reference(ValueType type) {
    return type == ValueType::funcref || type == ValueType::externref;
}

/// Sign extension, mutable globals and bulk memory are always on.
struct Features {
    bool floats = true;
    bool multi_value = true;
    bool reference_types = true;
    bool tail_calls = true;
    bool memory64 = true;
    bool simd = true;
    /// Follow Soroban's validator where it differs from the specification.
    bool soroban_quirks = false;

    static constexpr Features soroban() { return {false, false, false, false, false, false, true}; }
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

/// The most pages that a memory's addresses can reach.
constexpr uint64_t addressable_pages(const Limits& memory) {
    return uint64_t{1} << (memory.is64 ? 48 : 16);
}

struct TableType {
    ValueType element = ValueType::funcref;
    Limits limits;
};

/// A constant expression.
struct Constant {
    enum class Kind : uint8_t { bits, global, function };
    Kind kind = Kind::bits;
    /// A number, low half first, or zero for a null reference. For the other kinds, `bits[0]` is
    /// the index.
    std::array<uint64_t, 2> bits{};
};

struct Global {
    ValueType type = ValueType::i32;
    bool is_mutable = false;
    /// Unused for an import.
    Constant initial;
};

enum class SegmentMode : uint8_t { active, passive, declared };

struct ElementSegment {
    SegmentMode mode = SegmentMode::active;
    ValueType type = ValueType::funcref;
    uint32_t table = 0;
    Constant offset;
    std::vector<Constant> items;
};

struct DataSegment {
    SegmentMode mode = SegmentMode::active;
    Constant offset;
    ByteView bytes;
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
    /// Imports first, as in `tables`, `memories` and `globals`.
    std::vector<Function> functions;
    uint32_t imported_functions = 0;
    std::vector<TableType> tables;
    std::vector<Limits> memories;
    std::vector<Global> globals;
    std::vector<ElementSegment> elements;
    std::vector<DataSegment> data;
    std::optional<uint32_t> start;
    /// The Code section's payload.
    ByteView code;

    /// The first custom section of that name.
    [[nodiscard]] std::optional<ByteView> custom_section(std::string_view name) const;
    [[nodiscard]] const Export* find_export(std::string_view name) const;
    [[nodiscard]] const FunctionType& type_of(uint32_t function) const;
    [[nodiscard]] bool has_memory64() const { return !memories.empty() && memories[0].is64; }
    /// The first mutable i32 global, which is where LLVM keeps it.
    [[nodiscard]] std::optional<uint32_t> stack_pointer() const;
    /// The function whose body holds that offset of the Code section's payload.
    [[nodiscard]] std::optional<uint32_t> function_at(uint32_t offset) const;
};

/// Throws `InputError`, with the offset and the cause, for a malformed or invalid module.
std::shared_ptr<const Module> decode(std::shared_ptr<const Bytes> bytes,
                                     const Features& features = {});

/// Only the section headers: for callers that want custom sections and no validation.
std::vector<Section> read_sections(ByteView bytes);

/// A module's bytes, gunzipped if need be. Throws `InputError` if they are no module.
std::shared_ptr<const Bytes> unpacked_module(Bytes bytes);

/// A module's bytes from a file, gunzipped if need be. Errors name the file and the fix.
std::shared_ptr<const Bytes> read_module_file(const std::filesystem::path& path);

}  // namespace costprof::wasm

#pragma once

// Reads a module's DWARF unprocessed: names are mangled, and paths are the compiler's.

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wasm/module.hpp"

namespace costprof::symbols {

/// The string views live as long as the `Dwarf`.
struct DwarfFrame {
    /// The offset of its entry in `.debug_info`.
    size_t entry = 0;
    std::string_view symbol;
    /// The position being executed. In all but the innermost frame, that is the inlined call. The
    /// line is 0 if it is not known.
    std::string_view file;
    uint32_t line = 0;
    uint32_t column = 0;
};

struct Declaration {
    /// With its generic arguments: "get<Key, u32>".
    std::string name;
    std::string file;
    uint32_t line = 0;
};

struct CodeRange {
    uint32_t begin = 0;
    uint32_t end = 0;
};

/// A type's offset in `.debug_info`.
using TypeId = size_t;
constexpr TypeId no_type = 0;

struct DwarfType {
    enum class Kind : uint8_t {
        other,
        boolean,
        character,
        signed_integer,
        unsigned_integer,
        floating,
        pointer,
        array,
        structure,
        enumeration,
    };
    /// A field, or a variant of an enum, whose type is then a struct of its fields.
    struct Member {
        std::string name;
        TypeId type = no_type;
        uint64_t offset = 0;
        /// A variant's discriminant. The variant without one takes all other values.
        std::optional<uint64_t> tag;
        /// For a state of an `async fn`: the line of its `await`.
        uint64_t line = 0;
    };

    Kind kind = Kind::other;
    std::string name;
    /// 0 for an array.
    uint64_t size = 0;
    /// What a pointer points to, an array holds, or a generic type takes first.
    TypeId target = no_type;
    uint64_t count = 0;
    std::vector<Member> members;
    uint64_t tag_offset = 0;
    uint64_t tag_size = 0;
};

struct DwarfVariable {
    std::string name;
    TypeId type = no_type;
    /// Empty if it has no value here.
    Bytes bytes;
    /// The offset of its entry in `.debug_info`.
    size_t entry = 0;
    /// Whether it is found through a pointer, and so is not in the frame itself.
    bool is_indirect = false;
};

/// What a variable's location can refer to, in a frame that is paused at `offset`.
struct FrameValues {
    uint32_t offset = 0;
    std::span<const uint64_t> locals;
    std::span<const uint64_t> globals;
    ByteView memory;
};

/// Thread-safe. Offsets count from the Code section's payload. Every member throws `InputError` if
/// the DWARF is damaged.
class Dwarf {
public:
    /// The module's bytes must outlive it. Units are parsed on first use.
    explicit Dwarf(std::span<const wasm::Section> sections);
    Dwarf(const Dwarf&) = delete;
    Dwarf& operator=(const Dwarf&) = delete;
    /// Also reads a Motoko module's, which has lines and nothing else.
    explicit Dwarf(const wasm::Module& module);
    ~Dwarf();

    static bool present(std::span<const wasm::Section> sections);

    /// Outermost first; all but the first were inlined. Empty if no function covers the offset.
    [[nodiscard]] std::vector<DwarfFrame> frames(uint32_t offset) const;
    /// The code that each row of the line tables covers, without what the linker dropped.
    [[nodiscard]] std::vector<CodeRange> rows() const;
    [[nodiscard]] Declaration declaration(const DwarfFrame& frame) const;
    /// Those in scope in `frame`, which is `function` or inlined into it. Parameters come first,
    /// and a variable after any that it shadows.
    [[nodiscard]] std::vector<DwarfVariable> variables(const DwarfFrame& function,
                                                       const DwarfFrame& frame,
                                                       const FrameValues& values) const;
    [[nodiscard]] DwarfType type(TypeId id) const;

private:
    struct Reader;
    struct MotokoLines;
    std::unique_ptr<Reader> m_reader;
    std::unique_ptr<const MotokoLines> m_motoko;
};

/// The module without the DWARF of functions that the linker dropped, and of types that only they
/// use. Throws `InputError` if the DWARF is damaged.
Bytes with_pruned_dwarf(ByteView module);

}  // namespace costprof::symbols

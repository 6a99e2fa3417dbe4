#include "symbols/dwarf.hpp"

#include <algorithm>
#include <mutex>

#include "bridge/formats.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

template <typename Read>
auto reading_dwarf(Read read) {
    try {
        return read();
    } catch (const std::exception& error) {
        throw InputError("{}", error.what());
    }
}

rust::Slice<const uint8_t> rust_slice(ByteView bytes) {
    return {bytes.data(), bytes.size()};
}

std::vector<formats::DebugSection> debug_sections(std::span<const wasm::Section> sections) {
    std::vector<formats::DebugSection> debug;
    for (const wasm::Section& section : sections) {
        if (!section.name.starts_with(".debug_")) continue;
        debug.push_back({rust_slice(as_bytes(section.name)), rust_slice(section.data)});
    }
    return debug;
}

}  // namespace

struct Dwarf::Reader {
    explicit Reader(rust::Box<formats::DwarfReader> reader) : bridge(std::move(reader)) {}

    /// The Rust reader fills caches as it reads, and is not `Sync`.
    std::mutex mutex;
    rust::Box<formats::DwarfReader> bridge;
};

Dwarf::Dwarf(std::span<const wasm::Section> sections) {
    const std::vector<formats::DebugSection> debug = debug_sections(sections);
    m_reader = std::make_unique<Reader>(
        reading_dwarf([&] { return formats::read_dwarf({debug.data(), debug.size()}); }));
}

Dwarf::~Dwarf() = default;

bool Dwarf::present(std::span<const wasm::Section> sections) {
    return std::any_of(sections.begin(), sections.end(),
                       [](const wasm::Section& section) { return section.name == ".debug_info"; });
}

std::vector<DwarfFrame> Dwarf::frames(uint32_t offset) const {
    const std::scoped_lock lock(m_reader->mutex);
    const auto found = reading_dwarf([&] { return m_reader->bridge->frames(offset); });
    std::vector<DwarfFrame> frames;
    frames.reserve(found.size());
    for (const formats::DebugFrame& frame : std::span(found.data(), found.size())) {
        frames.push_back({.entry = frame.entry,
                          .symbol = as_text({frame.symbol.data(), frame.symbol.size()}),
                          .file = {frame.file.data(), frame.file.size()},
                          .line = frame.line,
                          .column = frame.column});
    }
    std::reverse(frames.begin(), frames.end());
    return frames;
}

std::vector<CodeRange> Dwarf::rows() const {
    const std::scoped_lock lock(m_reader->mutex);
    const auto found = reading_dwarf([&] { return m_reader->bridge->rows(); });
    std::vector<CodeRange> rows;
    rows.reserve(found.size());
    for (const formats::DebugRange& row : std::span(found.data(), found.size())) {
        rows.push_back({row.begin, row.end});
    }
    return rows;
}

Declaration Dwarf::declaration(const DwarfFrame& frame) const {
    const std::scoped_lock lock(m_reader->mutex);
    const auto found = reading_dwarf([&] { return m_reader->bridge->declaration(frame.entry); });
    return {std::string(found.name), std::string(found.file), found.line};
}

std::vector<DwarfVariable> Dwarf::variables(const DwarfFrame& function, const DwarfFrame& frame,
                                            const FrameValues& values) const {
    const std::scoped_lock lock(m_reader->mutex);
    const formats::DebugState state{values.offset,
                                    {values.locals.data(), values.locals.size()},
                                    {values.globals.data(), values.globals.size()},
                                    rust_slice(values.memory)};
    const auto found = reading_dwarf(
        [&] { return m_reader->bridge->variables(function.entry, frame.entry, state); });
    std::vector<DwarfVariable> variables;
    variables.reserve(found.size());
    for (const formats::DebugVariable& variable : found) {
        variables.push_back({std::string(variable.name), variable.type_entry,
                             to_bytes({variable.bytes.data(), variable.bytes.size()})});
    }
    return variables;
}

DwarfType Dwarf::type(TypeId id) const {
    static_assert(static_cast<int>(DwarfType::Kind::enumeration) ==
                  static_cast<int>(formats::DebugTypeKind::enumeration));
    const std::scoped_lock lock(m_reader->mutex);
    const auto found = reading_dwarf([&] { return m_reader->bridge->type_at(id); });
    DwarfType type{.kind = static_cast<DwarfType::Kind>(found.kind),
                   .name = std::string(found.name),
                   .size = found.size,
                   .target = found.target,
                   .count = found.count,
                   .tag_offset = found.tag_offset,
                   .tag_size = found.tag_size};
    for (const formats::DebugMember& member : found.members) {
        type.members.push_back({std::string(member.name), member.type_entry, member.offset,
                                member.has_tag ? std::optional(member.tag) : std::nullopt});
    }
    return type;
}

Bytes with_pruned_dwarf(ByteView module) {
    const std::vector<wasm::Section> sections = wasm::read_sections(module);
    const std::vector<formats::DebugSection> debug = debug_sections(sections);
    const auto kept =
        reading_dwarf([&] { return formats::prune_dwarf({debug.data(), debug.size()}); });
    Bytes pruned = wasm::without_custom_sections(module, wasm::is_debug_section);
    for (const formats::PrunedSection& section : kept) {
        wasm::append_custom_section(pruned, std::string(section.name),
                                    {section.data.data(), section.data.size()});
    }
    return pruned;
}

}  // namespace costprof::symbols

#include "symbols/dwarf.hpp"

#include <algorithm>
#include <mutex>

#include "bridge/formats.hpp"
#include "symbols/motoko.hpp"
#include "symbols/names.hpp"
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

/// All that `moc -g` writes is a line table. The name section gives it functions.
struct Dwarf::MotokoLines {
    explicit MotokoLines(const wasm::Module& motoko)
        : module(motoko), names(function_names(module.sections)) {
        const std::vector<formats::DebugSection> debug = debug_sections(module.sections);
        table =
            reading_dwarf([&] { return formats::read_line_table({debug.data(), debug.size()}); });
        // The compiler's own files come last, and from the first of them on its numbers are off.
        while (own_files < table.files.size() &&
               std::string(table.files[own_files]).ends_with(".mo")) {
            ++own_files;
        }
    }

    [[nodiscard]] std::vector<DwarfFrame> frames(uint32_t offset) const {
        const std::optional<uint32_t> function = module.function_at(offset);
        const auto name = function ? names.find(*function) : names.end();
        if (name == names.end()) return {};
        DwarfFrame frame{.entry = name->first, .symbol = name->second};
        const std::span rows(table.rows.data(), table.rows.size());
        const auto row = std::ranges::partition_point(
            rows, [&](const formats::DebugLineRow& each) { return each.code.end <= offset; });
        if (row != rows.end() && row->code.begin <= offset && row->file < own_files) {
            frame.file = {table.files[row->file].data(), table.files[row->file].size()};
            frame.line = row->line;
            frame.column = row->column;
        }
        return {frame};
    }

    wasm::Module module;
    std::map<uint32_t, std::string> names;
    formats::DebugLineTable table;
    size_t own_files = 0;
};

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

Dwarf::Dwarf(const wasm::Module& module) : Dwarf(module.sections) {
    if (!present(module.sections) && is_motoko(module))
        m_motoko = std::make_unique<MotokoLines>(module);
}

Dwarf::~Dwarf() = default;

bool Dwarf::present(std::span<const wasm::Section> sections) {
    return std::any_of(sections.begin(), sections.end(),
                       [](const wasm::Section& section) { return section.name == ".debug_info"; });
}

std::vector<DwarfFrame> Dwarf::frames(uint32_t offset) const {
    if (m_motoko) return m_motoko->frames(offset);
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
    if (m_motoko) {
        std::vector<CodeRange> rows;
        for (const formats::DebugLineRow& row : m_motoko->table.rows)
            rows.push_back({row.code.begin, row.code.end});
        return rows;
    }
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
    if (m_motoko) return {};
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
                             to_bytes({variable.bytes.data(), variable.bytes.size()}),
                             variable.entry, variable.is_indirect});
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
                                member.has_tag ? std::optional(member.tag) : std::nullopt,
                                member.line});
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

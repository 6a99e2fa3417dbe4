#include <algorithm>

#include "wasm/limits.hpp"
#include "wasm/module.hpp"
#include "wasm/reader.hpp"

namespace costprof::wasm {
namespace {

constexpr std::array<uint8_t, 8> preamble{0, 'a', 's', 'm', 1, 0, 0, 0};
constexpr std::array<std::string_view, 13> section_names{
    "Custom", "Type",  "Import", "Function", "Table", "Memory",   "Global",
    "Export", "Start", "Elem",   "Code",     "Data",  "DataCount"};

void check_preamble(ByteView bytes) {
    if (bytes.size() > limits::module_bytes) {
        throw InputError("the module has {} bytes, where the limit is {}", bytes.size(),
                         limits::module_bytes);
    }
    if (bytes.size() < 4 || !std::equal(preamble.begin(), preamble.begin() + 4, bytes.begin())) {
        throw InputError("not a Wasm module: it does not start with \\0asm");
    }
    if (bytes.size() < 8 || !std::equal(preamble.begin(), preamble.end(), bytes.begin())) {
        throw InputError("not a core Wasm module of version 1: a component, or a truncated file");
    }
}

Section read_section(Reader& file) {
    Section section{.header = file.position()};
    section.id = file.byte();
    if (section.id >= section_names.size()) {
        file.fail(fmt::format("unknown section id {}", section.id));
    }
    section.name = section_names[section.id];
    const uint32_t size = file.u32();
    if (size > file.remaining()) {
        file.fail(fmt::format("it is truncated: the {} section needs {} bytes, and {} are left",
                              section.name, size, file.remaining()));
    }
    section.begin = file.position();
    section.data = file.bytes(size);
    section.end = file.position();

    Reader payload(section.data, section.begin);
    if (section.id == 0) {
        section.name = payload.name();
        section.data = payload.bytes(payload.remaining());
    } else if (section.name != "Start") {
        section.count = payload.u32();
    }
    return section;
}

}  // namespace

std::vector<Section> read_sections(ByteView bytes) {
    check_preamble(bytes);
    Reader file(bytes);
    file.bytes(preamble.size());
    std::vector<Section> sections;
    while (!file.done()) {
        if (sections.size() == limits::sections) file.fail("too many sections");
        sections.push_back(read_section(file));
    }
    return sections;
}

}  // namespace costprof::wasm

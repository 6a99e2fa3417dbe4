// The first section is the custom section "costprof.twin". It holds two LEB128 numbers: the
// format's version, and the fingerprint of the build.

#include "symbols/matching/twin_file.hpp"

#include <fmt/format.h>

#include <array>
#include <fstream>
#include <iterator>

#include "symbols/matching/builds.hpp"
#include "symbols/matching/symbol_map.hpp"
#include "wasm/reader.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {

namespace {

constexpr std::string_view twin_section = "costprof.twin";
constexpr uint32_t twin_version = 1;
constexpr size_t module_preamble = 8;

/// An edit can move lines and leave the code as it is, so the line table counts too.
uint64_t build_fingerprint(ByteView debug_build) {
    uint64_t combined = 0;
    for (const wasm::Section& section : wasm::read_sections(debug_build)) {
        if (section.name == "Code" || section.name == "Data" || section.name == ".debug_line") {
            combined ^= fingerprint(section.data);
        }
    }
    return combined;
}

/// Reads only the start of the file. Empty if it is that build's twin.
std::string twin_refusal(const std::filesystem::path& file, uint64_t wanted) {
    std::array<char, 64> start{};
    std::ifstream(file, std::ios::binary).read(start.data(), start.size());
    wasm::Reader reader(as_bytes({start.data(), start.size()}).subspan(module_preamble));
    try {
        if (reader.byte() != 0 || reader.u32() == 0 || reader.name() != twin_section) {
            return "it is not a debug twin";
        }
        if (const uint32_t version = reader.u32(); version != twin_version) {
            return fmt::format("its format is version {}, and this program reads version {}",
                               version, twin_version);
        }
        return reader.unsigned_leb(64) == wanted ? "" : "it is stale, built from other source";
    } catch (const InputError&) {
        return "it is not a debug twin";
    }
}

/// A module may have been renamed, or copied away from its twin.
std::vector<std::filesystem::path> other_twins(const std::filesystem::path& module_file,
                                               std::span<const std::filesystem::path> offered) {
    std::vector<std::filesystem::path> modules = project_modules(module_file);
    std::vector<std::filesystem::path> places(offered.begin(), offered.end());
    places.push_back(module_file.has_parent_path() ? module_file.parent_path() : ".");
    for (const std::filesystem::path& place : places) {
        modules.push_back(place);
        std::ranges::copy(modules_under(place), std::back_inserter(modules));
    }
    std::ranges::transform(modules, modules.begin(), twin_path);
    return modules;
}

}  // namespace

std::filesystem::path twin_path(std::filesystem::path module_file) {
    if (module_file.extension() == ".gz") module_file.replace_extension();
    return module_file.replace_extension("twin");
}

Bytes encode_twin(ByteView twin, ByteView debug_build) {
    Bytes numbers;
    wasm::append_number(numbers, twin_version);
    wasm::append_number(numbers, build_fingerprint(debug_build));
    Bytes file = to_bytes(twin.first(module_preamble));
    wasm::append_custom_section(file, twin_section, numbers);
    std::ranges::copy(twin.subspan(module_preamble), std::back_inserter(file));
    return file;
}

TwinFile find_twin(const Match& match, std::span<const std::filesystem::path> offered) {
    const uint64_t wanted = build_fingerprint(*match.debug);
    const auto examine = [&](const std::filesystem::path& file) -> TwinFile {
        if (std::error_code error; !is_regular_file(file, error)) return {};
        TwinFile found{.file = file, .refusal = twin_refusal(file, wanted)};
        try {
            if (found.refusal.empty()) found.bytes = wasm::read_module_file(file);
        } catch (const InputError&) {
            found.refusal = "it is damaged or cut short";
        }
        return found;
    };
    TwinFile beside = match.file.empty() ? TwinFile{} : examine(twin_path(match.file));
    if (beside.bytes) return beside;
    for (const std::filesystem::path& file : other_twins(match.file, offered)) {
        if (TwinFile other = examine(file); other.bytes) return other;
    }
    return beside;
}

}  // namespace costprof::symbols

#include "symbols/matching/builds.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>

#include "wasm/module.hpp"
#include "wasm/reader.hpp"

namespace costprof::symbols {
namespace {

namespace fs = std::filesystem;

/// Sorted; empty for a folder that is missing or unreadable.
std::vector<fs::path> folder_entries(const fs::path& folder) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        entries.push_back(entry->path());
    }
    std::ranges::sort(entries);
    return entries;
}

void add_modules_in(const fs::path& folder, std::vector<fs::path>& modules) {
    for (const fs::path& entry : folder_entries(folder)) {
        const std::string name = entry.filename().string();
        std::error_code error;
        if ((name.ends_with(".wasm") || name.ends_with(".wasm.gz")) &&
            fs::is_regular_file(entry, error)) {
            modules.push_back(entry);
        }
    }
}

/// Looks only where Cargo puts finished modules: a target folder can hold 100,000 other files.
void add_modules_of_target(const fs::path& target, std::vector<fs::path>& modules) {
    add_modules_in(target / build_folder, modules);
    for (const fs::path& triple : folder_entries(target)) {
        if (!triple.filename().string().starts_with("wasm")) continue;
        for (const fs::path& profile : folder_entries(triple)) add_modules_in(profile, modules);
    }
}

void add_targets_above(const fs::path& start, std::vector<fs::path>& targets) {
    std::error_code error;
    for (fs::path folder = fs::weakly_canonical(fs::absolute(start, error), error);
         folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::exists(folder / "Cargo.toml", error)) targets.push_back(folder / "target");
        if (fs::exists(folder / ".rustc_info.json", error)) targets.push_back(folder);
    }
}

std::vector<wasm::Section> standard_sections(ByteView module) {
    std::vector<wasm::Section> sections = wasm::read_sections(module);
    std::erase_if(sections, [](const wasm::Section& section) { return section.id == 0; });
    return sections;
}

/// False if a section header before the first custom one shows a difference.
bool headers_agree(const fs::path& file, std::span<const wasm::Section> wanted) {
    constexpr std::streamoff preamble = 8;
    std::ifstream stream(file, std::ios::binary);
    if (stream.peek() != 0) return true;  // Gzipped or not a module: read it to find out.

    std::streamoff position = preamble;
    for (const wasm::Section& section : wanted) {
        std::array<char, 6> header{};
        if (!stream.seekg(position).read(header.data(), header.size())) return true;
        wasm::Reader reader(as_bytes({header.data(), header.size()}));
        const uint8_t id = reader.byte();
        if (id == 0) return true;
        if (id != section.id || reader.u32() != section.data.size()) return false;
        position += static_cast<std::streamoff>(reader.position() + section.data.size());
    }
    return true;
}

}  // namespace

fs::path as_typed(const fs::path& file) {
    std::error_code error;
    const fs::path relative = fs::relative(file, error);
    return relative.empty() || *relative.begin() == ".." ? file : relative;
}

std::vector<fs::path> modules_under(const fs::path& folder) {
    std::vector<fs::path> modules;
    add_modules_in(folder, modules);
    add_modules_of_target(folder, modules);
    add_modules_of_target(folder / "target", modules);
    return modules;
}

std::vector<fs::path> project_modules(const fs::path& file) {
    std::vector<fs::path> targets;
    if (!file.empty()) add_targets_above(file, targets);
    add_targets_above(".", targets);
    if (const char* chosen = std::getenv("CARGO_TARGET_DIR")) targets.emplace_back(chosen);

    std::vector<fs::path> modules;
    for (auto target = targets.begin(); target != targets.end(); ++target) {
        if (std::find(targets.begin(), target, *target) == target) {
            add_modules_of_target(*target, modules);
        }
    }
    return modules;
}

std::shared_ptr<const Bytes> read_if_same_code(const fs::path& file, ByteView module) {
    const std::vector<wasm::Section> wanted = standard_sections(module);
    if (!headers_agree(file, wanted)) return nullptr;
    auto bytes = wasm::read_module_file(file);
    const auto same = [](const wasm::Section& left, const wasm::Section& right) {
        return left.id == right.id && std::ranges::equal(left.data, right.data);
    };
    return std::ranges::equal(standard_sections(*bytes), wanted, same) ? bytes : nullptr;
}

}  // namespace costprof::symbols

#include "symbols/sources.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "support/error.hpp"
#include "support/files.hpp"

namespace costprof::symbols {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t max_source_size = uintmax_t{4} << 20;

/// A module can name any path, and what is read goes into reports that people share. So only source
/// files are read.
bool looks_like_source(const fs::path& path) {
    constexpr auto endings = std::to_array<std::string_view>(
        {".rs", ".mo", ".c", ".h", ".cc", ".cpp", ".hpp", ".zig", ".go", ".ts", ".sol", ".wat"});
    return std::find(endings.begin(), endings.end(), path.extension().string()) != endings.end();
}

fs::path tool_home(const char* variable, const char* default_name) {
    if (const char* set = std::getenv(variable)) return set;
    const char* home = std::getenv("HOME");
    return fs::path(home != nullptr ? home : "") / default_name;
}

std::vector<fs::path> folders_in(const fs::path& parent) {
    std::vector<fs::path> folders;
    std::error_code ignored;
    for (fs::directory_iterator it(parent, ignored); it != fs::end(it); it.increment(ignored)) {
        folders.push_back(it->path());
    }
    std::sort(folders.begin(), folders.end());
    return folders;
}

/// The folders above a module and above the working directory, nearest first.
std::vector<fs::path> enclosing_folders(const fs::path& module_file) {
    std::error_code ignored;
    std::vector<fs::path> folders;
    for (fs::path folder :
         {fs::weakly_canonical(fs::absolute(module_file, ignored), ignored).parent_path(),
          fs::current_path(ignored)}) {
        for (; folder.has_relative_path(); folder = folder.parent_path()) folders.push_back(folder);
    }
    return folders;
}

/// "a/b/src/lib.rs", "b/src/lib.rs", "src/lib.rs": ever shorter, down to `file.path`.
std::vector<std::string> path_suffixes(const SourceFile& file) {
    std::vector<std::string> tails;
    std::string_view tail = file.built_at;
    while (tail.size() > file.path.size()) {
        if (!tail.starts_with('/')) tails.emplace_back(tail);
        const size_t slash = tail.find('/');
        if (slash == std::string_view::npos) break;
        tail.remove_prefix(slash + 1);
    }
    tails.push_back(file.path);
    return tails;
}

}  // namespace

void check_source_roots(const std::vector<fs::path>& roots) {
    for (const fs::path& root : roots) {
        std::error_code ignored;
        if (!fs::is_directory(root, ignored)) {
            throw InputError("{} {} is not a folder; give the project's top folder",
                             Setting::source_root, root.string());
        }
    }
}

Sources::Sources(std::vector<fs::path> roots) : m_roots(std::move(roots)) {
    check_source_roots(m_roots);
}

std::vector<fs::path> Sources::candidates(const SourceFile& file,
                                          const fs::path& module_file) const {
    std::vector<fs::path> paths;
    const auto tails = path_suffixes(file);
    const auto add_under = [&](const std::vector<fs::path>& folders) {
        for (const std::string& tail : tails) {
            for (const fs::path& folder : folders) paths.push_back(folder / tail);
        }
    };
    add_under(m_roots);
    if (file.built_at.starts_with('/')) paths.emplace_back(file.built_at);
    if (file.owner == SourceFile::Owner::standard_library) {
        for (const fs::path& toolchain :
             folders_in(tool_home("RUSTUP_HOME", ".rustup") / "toolchains")) {
            paths.push_back(toolchain / "lib/rustlib/src/rust" / file.path);
        }
        return paths;
    }
    if (file.owner == SourceFile::Owner::dependency) {
        for (const fs::path& registry :
             folders_in(tool_home("CARGO_HOME", ".cargo") / "registry/src")) {
            paths.push_back(registry / file.path);
        }
    }
    add_under(enclosing_folders(module_file));
    return paths;
}

const std::optional<FoundSource>& Sources::read(const fs::path& path) {
    const auto [known, added] = m_texts.try_emplace(path);
    std::error_code error;
    if (!added || !fs::is_regular_file(path, error)) return known->second;
    if (fs::file_size(path, error) > max_source_size) return known->second;
    if (!looks_like_source(fs::canonical(path, error))) return known->second;
    try {
        known->second = {path, read_text_file(path, "source file")};
    } catch (const InputError&) {
        known->second.reset();
    }
    return known->second;
}

const FoundSource* Sources::find(const SourceFile& file, const fs::path& module_file,
                                 const Check& accepts) {
    for (const fs::path& path : candidates(file, module_file)) {
        const std::optional<FoundSource>& found = read(path);
        if (found && accepts(found->text)) return &*found;
    }
    return nullptr;
}

}  // namespace costprof::symbols

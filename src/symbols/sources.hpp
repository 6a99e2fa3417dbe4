#pragma once

// Finds a source file's text on this machine.

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "symbols/paths.hpp"

namespace costprof::symbols {

struct FoundSource {
    std::filesystem::path path;
    std::string text;
};

/// Throws `InputError` if one is not a folder.
void check_source_roots(const std::vector<std::filesystem::path>& roots);

class Sources {
public:
    using Check = std::function<bool(const std::string& text)>;

    /// `roots` are searched first, for a module built elsewhere. Throws as `check_source_roots`.
    explicit Sources(std::vector<std::filesystem::path> roots);

    /// The first file that passes the check, or null. It lasts as long as this object.
    const FoundSource* find(const SourceFile& file, const std::filesystem::path& module_file,
                            const Check& accepts);

private:
    [[nodiscard]] std::vector<std::filesystem::path> candidates(
        const SourceFile& file, const std::filesystem::path& module_file) const;
    const std::optional<FoundSource>& read(const std::filesystem::path& path);

    std::vector<std::filesystem::path> m_roots;
    std::map<std::filesystem::path, std::optional<FoundSource>> m_texts;
};

}  // namespace costprof::symbols

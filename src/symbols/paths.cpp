#include "symbols/paths.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "support/bytes.hpp"
#include "support/text.hpp"

namespace costprof::symbols {
namespace {

using Segments = std::vector<std::string>;

Segments normal_segments(std::string_view path) {
    Segments segments;
    for (size_t begin = 0; begin <= path.size();) {
        const size_t end = std::min(path.find_first_of("/\\", begin), path.size());
        const std::string_view segment = path.substr(begin, end - begin);
        if (segment == ".." && !segments.empty() && segments.back() != "..") {
            segments.pop_back();
        } else if (!segment.empty() && segment != ".") {
            segments.emplace_back(segment);
        }
        begin = end + 1;
    }
    return segments;
}

std::string joined_from(const Segments& segments, size_t first) {
    return join(std::span(segments).subspan(first), "/");
}

/// The index of the last folder that passes the test. The file name is not tested.
template <typename Test>
std::optional<size_t> last_folder(const Segments& segments, Test test) {
    for (size_t next = segments.size(); next-- > 1;) {
        if (test(next - 1)) return next - 1;
    }
    return std::nullopt;
}

/// Cargo names the folder of a registry or a Git repository "NAME-" and sixteen hex digits.
constexpr size_t cargo_suffix_size = 17;

bool is_cargo_folder(std::string_view name) {
    if (name.size() <= cargo_suffix_size) return false;
    const std::string_view suffix = name.substr(name.size() - cargo_suffix_size);
    return suffix[0] == '-' && from_hex(suffix.substr(1)).has_value();
}

std::optional<std::string> standard_library_path(const Segments& at) {
    const auto root = last_folder(at, [&](size_t i) {
        const auto above = [&](size_t up, std::string_view name) {
            return i >= up && at[i - up] == name;
        };
        // Compiled in as /rustc/COMMIT/library, or read from a toolchain's src/rust/library.
        if (at[i] == "library") return above(2, "rustc") || above(1, "rustc") || above(1, "rust");
        return i == 2 && at[0] == "rust" && at[1] == "deps";
    });
    return root ? std::optional(joined_from(at, *root)) : std::nullopt;
}

std::optional<std::string> dependency_path(const Segments& at) {
    const auto root = last_folder(at, [&](size_t i) {
        return i + 2 < at.size() && (is_cargo_folder(at[i]) || at[i] == "vendor");
    });
    if (!root) return std::nullopt;
    std::string path = joined_from(at, *root + 1);
    if (*root == 0 || at[*root - 1] != "checkouts" || at[*root] == "vendor") return path;
    return at[*root].substr(0, at[*root].size() - cargo_suffix_size) + "-" + path;
}

std::string project_path(const Segments& at, const Segments& main) {
    if (at.empty()) return "";
    const auto sources = [](const Segments& path) {
        return last_folder(path, [&](size_t i) { return path[i] == "src"; });
    };
    if (!main.empty()) {
        const size_t root = sources(main).value_or(main.size() - 1);
        const auto same = std::mismatch(at.begin(), at.end() - 1, main.begin(), main.end()).first;
        const bool own = static_cast<size_t>(same - at.begin()) >= root;
        if (own) return joined_from(at, root);
    }
    const size_t folder = sources(at).value_or(at.size() - 1);
    return joined_from(at, folder == 0 || main.empty() ? folder : folder - 1);
}

}  // namespace

SourceFile describe_file(std::string_view compiler_path, std::string_view main_file) {
    const Segments segments = normal_segments(compiler_path);
    std::string built_at = (compiler_path.starts_with('/') ? "/" : "") + joined_from(segments, 0);
    if (auto path = standard_library_path(segments)) {
        return {SourceFile::Owner::standard_library, std::move(*path), std::move(built_at)};
    }
    if (auto path = dependency_path(segments)) {
        return {SourceFile::Owner::dependency, std::move(*path), std::move(built_at)};
    }
    return {SourceFile::Owner::project, project_path(segments, normal_segments(main_file)),
            std::move(built_at)};
}

}  // namespace costprof::symbols

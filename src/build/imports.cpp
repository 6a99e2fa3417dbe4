#include "build/imports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "diagnose/rust_tokens.hpp"
#include "diagnose/words.hpp"
#include "support/files.hpp"

namespace costprof::build {

namespace {

namespace fs = std::filesystem;

/// The attribute at the token is `#[cfg(test)]` or `#![cfg(test)]`, so what follows is not built.
bool is_for_tests(const diagnose::Tokens& tokens, size_t open) {
    return tokens.text(open) == "[" && tokens.text(open + 1) == "cfg" &&
           tokens.text(open + 3) == "test";
}

/// Tests import contracts too, often in the other direction. They are known by their `cfg`, or by
/// their file's name.
enum class Tests : uint8_t { left_out, included };

std::vector<fs::path> imports_in(const fs::path& source, const fs::path& package, Tests tests) {
    const std::string text = read_text_file(source, "source file");
    const diagnose::Tokens tokens(text);
    std::vector<fs::path> files;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (tests == Tests::left_out && is_for_tests(tokens, at)) {
            if (tokens.text(at - 1) == "!") break;
            at = std::min(tokens.next_in_statement(at, ";"),
                          tokens[tokens.next_in_statement(at, "{")].partner);
            if (at == diagnose::Tokens::none) break;
        }
        const bool includes = tokens.text(at) == "include_bytes";
        if ((!includes &&
             !diagnose::is_one_of(tokens.text(at), {"contractimport", "contractfile"})) ||
            tokens.text(at + 1) != "!")
            continue;
        const size_t key = includes ? at + 1 : tokens.next_in_statement(at + 3, "file");
        const std::string_view literal = key == diagnose::Tokens::none ? "" : tokens.text(key + 2);
        if (literal.ends_with(".wasm\"") && literal.starts_with('"')) {
            const fs::path from = includes ? source.parent_path() : package;
            files.push_back((from / literal.substr(1, literal.size() - 2)).lexically_normal());
        }
    }
    return files;
}

std::set<fs::path> imports_under(const fs::path& sources, Tests tests) {
    std::set<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(sources, error); !error && entry != fs::end(entry);
         entry.increment(error)) {
        if (tests == Tests::left_out && entry->path().filename().string().starts_with("test")) {
            entry.disable_recursion_pending();
        } else if (entry->path().extension() == ".rs" && entry->is_regular_file(error)) {
            const std::vector<fs::path> found =
                imports_in(entry->path(), sources.parent_path(), tests);
            files.insert(found.begin(), found.end());
        }
    }
    return files;
}

/// Null for a file outside the target folder, which is the project's own and never ours to write.
const Package* member_that_builds(const fs::path& file, const Members& members) {
    const auto member = members.packages.find(module_stem(file));
    const bool builds =
        member != members.packages.end() && project_that_builds(file) == members.workspace;
    return builds ? &member->second : nullptr;
}

class ImportOrder {
public:
    ImportOrder(const std::vector<Package>& wanted, const Members& members)
        : m_wanted(wanted), m_members(members) {}

    // NOLINTNEXTLINE(misc-no-recursion): each package is visited once
    void visit(Package package) {
        if (!m_visited.insert(package.name).second) return;
        const fs::path sources = package.manifest.parent_path() / "src";
        for (const fs::path& file : imports_under(sources, Tests::left_out)) {
            const Package* member = member_that_builds(file, m_members);
            if (member == nullptr) {
                package.foreign_imports.push_back(file);
                continue;
            }
            const auto wanted = std::ranges::find(m_wanted, member->name, &Package::name);
            if (std::error_code error; wanted == m_wanted.end() && fs::exists(file, error))
                continue;
            visit(wanted != m_wanted.end() ? *wanted : *member);
            const auto imported = std::ranges::find(ordered, member->name, &Package::name);
            if (imported != ordered.end()) imported->imported_as.push_back(file);
        }
        ordered.push_back(std::move(package));
    }

    std::vector<Package> ordered;

private:
    const std::vector<Package>& m_wanted;
    const Members& m_members;
    std::set<std::string> m_visited;
};

}  // namespace

std::string missing_imports(const std::vector<fs::path>& files) {
    std::string text;
    for (const fs::path& file : files) {
        if (std::error_code error; fs::exists(file, error)) continue;
        text += fmt::format(
            "\nThe project imports {}, which does not exist and is no member's module; run the "
            "build that makes it first",
            file.string());
    }
    return text;
}

fs::path project_that_builds(const fs::path& file) {
    for (fs::path folder = file; folder.has_relative_path(); folder = folder.parent_path()) {
        std::error_code error;
        if (folder.filename() == "target" &&
            fs::exists(folder.parent_path() / "Cargo.toml", error)) {
            return folder.parent_path();
        }
    }
    return {};
}

std::string module_stem(const fs::path& file) {
    const std::string name = file.filename().string();
    return name.substr(0, name.find('.'));
}

void add_test_imports(const std::vector<fs::path>& folders, const Members& members,
                      Project& project) {
    std::set<fs::path> files;
    for (const fs::path& folder : folders) {
        files.merge(imports_under(folder / "src", Tests::included));
        files.merge(imports_under(folder / "tests", Tests::included));
    }
    std::vector<Package>& packages = project.packages;
    for (const fs::path& file : files) {
        const Package* member = member_that_builds(file, members);
        if (member == nullptr) {
            project.foreign_imports.push_back(file);
            continue;
        }
        auto wanted = std::ranges::find(packages, member->name, &Package::name);
        if (wanted == packages.end()) wanted = packages.insert(wanted, *member);
        wanted->imported_as.push_back(file);
    }
}

std::vector<Package> in_import_order(const std::vector<Package>& wanted, const Members& members) {
    ImportOrder order(wanted, members);
    for (const Package& package : wanted) order.visit(package);
    return std::move(order.ordered);
}

}  // namespace costprof::build

#include "build/imports.hpp"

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

/// Tests import contracts too, often in the other direction. They are left out by their `cfg`, or
/// by their file's name.
std::vector<fs::path> imports_in(const fs::path& source, const fs::path& package) {
    const std::string text = read_text_file(source, "source file");
    const diagnose::Tokens tokens(text);
    std::vector<fs::path> files;
    for (size_t at = 0; at < tokens.size(); ++at) {
        if (is_for_tests(tokens, at)) {
            if (tokens.text(at - 1) == "!") break;
            at = std::min(tokens.next_in_statement(at, ";"),
                          tokens[tokens.next_in_statement(at, "{")].partner);
            if (at == diagnose::Tokens::none) break;
        }
        if (!diagnose::is_one_of(tokens.text(at), {"contractimport", "contractfile"}) ||
            tokens.text(at + 1) != "!")
            continue;
        const size_t key = tokens.next_in_statement(at + 3, "file");
        const std::string_view literal = key == diagnose::Tokens::none ? "" : tokens.text(key + 2);
        if (literal.size() > 2 && literal.starts_with('"')) {
            files.push_back((package / literal.substr(1, literal.size() - 2)).lexically_normal());
        }
    }
    return files;
}

std::set<fs::path> imports_of(const Package& package) {
    const fs::path folder = package.manifest.parent_path();
    std::set<fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder / "src", error);
         !error && entry != fs::end(entry); entry.increment(error)) {
        if (entry->path().filename().string().starts_with("test")) {
            entry.disable_recursion_pending();
        } else if (entry->path().extension() == ".rs" && entry->is_regular_file(error)) {
            const std::vector<fs::path> found = imports_in(entry->path(), folder);
            files.insert(found.begin(), found.end());
        }
    }
    return files;
}

class ImportOrder {
public:
    ImportOrder(const std::vector<Package>& wanted, const Members& members)
        : m_wanted(wanted), m_members(members) {}

    // NOLINTNEXTLINE(misc-no-recursion): each package is visited once
    void visit(Package package) {
        if (!m_visited.insert(package.name).second) return;
        for (const fs::path& file : imports_of(package)) {
            const auto member = m_members.packages.find(module_stem(file));
            // A file outside the target folder is the project's own, and never ours to write.
            if (member == m_members.packages.end() ||
                project_that_builds(file) != m_members.workspace) {
                package.foreign_imports.push_back(file);
                continue;
            }
            const auto wanted = std::ranges::find(m_wanted, member->second.name, &Package::name);
            if (std::error_code error; wanted == m_wanted.end() && fs::exists(file, error))
                continue;
            visit(wanted != m_wanted.end() ? *wanted : member->second);
            const auto imported = std::ranges::find(ordered, member->second.name, &Package::name);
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

std::vector<Package> in_import_order(const std::vector<Package>& wanted, const Members& members) {
    ImportOrder order(wanted, members);
    for (const Package& package : wanted) order.visit(package);
    return std::move(order.ordered);
}

}  // namespace costprof::build

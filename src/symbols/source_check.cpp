#include "symbols/source_check.hpp"

#include <algorithm>
#include <vector>

namespace costprof::symbols {
namespace {

std::vector<std::string_view> lines_of(std::string_view text) {
    std::vector<std::string_view> lines;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find('\n', begin), text.size());
        lines.push_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return lines;
}

bool has_substring(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

std::string_view without_comment(std::string_view line) {
    return line.substr(0, line.find("//"));
}

}  // namespace

bool declares(std::string_view text, std::span<const Function* const> functions) {
    const auto lines = lines_of(text);
    size_t found = 0;
    size_t missed = 0;
    for (const Function* function : functions) {
        if (function->line > lines.size()) return false;
        const bool written_out =
            function->role == Role::contract || function->role == Role::library;
        if (function->line == 0 || !written_out || function->name.ends_with('}')) continue;

        const std::string name = function->name.substr(function->name.rfind(':') + 1);
        const std::string_view line = without_comment(lines[function->line - 1]);
        if (has_substring(line, name)) {
            ++found;
        } else if (!has_substring(line, "#[") && !has_substring(line, "$") &&
                   !has_substring(line, "!")) {
            // The line shows no macro, but a derive macro can still place its function on the line
            // of a type.
            if (has_substring(text, "fn " + name + "(") || has_substring(text, "fn " + name + "<"))
                return false;
            ++missed;
        }
    }
    return found > 0 || missed == 0;
}

}  // namespace costprof::symbols

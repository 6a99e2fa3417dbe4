#include "testing/marked_sites.hpp"

#include <fmt/core.h>

#include <iterator>
#include <sstream>

#include "support/files.hpp"
#include "support/text.hpp"
#include "testing/paths.hpp"

namespace costprof::testing {
namespace {

/// From "LABEL <- WORDS".
MarkedSite read_marker(const std::string& file, std::string_view text) {
    constexpr std::string_view arrow = " <- ";
    const size_t label_end = text.find(arrow);
    std::istringstream words{std::string(text.substr(label_end + arrow.size()))};
    return {.file = file,
            .label = std::string(text.substr(0, label_end)),
            .words = {std::istream_iterator<std::string>(words), {}}};
}

}  // namespace

std::vector<MarkedSite> marked_sites(std::string_view marker) {
    const std::string opening = fmt::format("// {}: ", marker);
    std::vector<MarkedSite> sites;
    for (const std::string file : {"src/lib.rs", "src/helpers.rs"}) {
        std::istringstream lines(
            read_text_file(source_path("examples/soroban/failures/" + file), "example"));
        size_t placed = sites.size();
        uint32_t number = 1;
        for (std::string line; std::getline(lines, line); ++number) {
            const std::string_view text = trim(line);
            if (text.starts_with(opening))
                sites.push_back(read_marker(file, text.substr(opening.size())));
            if (text.starts_with("//")) continue;
            for (; placed < sites.size(); ++placed) sites[placed].line = number;
        }
    }
    return sites;
}

}  // namespace costprof::testing

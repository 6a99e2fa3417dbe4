#include <fmt/core.h>

#include <array>

#include "report/document/document.hpp"
#include "report/wording.hpp"

namespace costprof::report {
namespace {

std::string html_span(const Span& span) {
    constexpr std::array tones{"", "dim", "strong", "good", "warning", "bad"};
    std::string html = markup_text(span.text);
    if (span.link.file != profile::no_file) {
        html = fmt::format(R"(<a href="#source" data-file="{}" data-line="{}">{}</a>)",
                           span.link.file, span.link.line, html);
    }
    if (span.share) {
        html += fmt::format(R"(<span class="bar"><i style="width:{:.1f}%"></i></span>)",
                            *span.share * 100);
    }
    if (span.tone == Tone::plain) return html;
    return fmt::format(R"(<span class="{}">{}</span>)", tones.at(static_cast<size_t>(span.tone)),
                       html);
}

std::string html_line(const Line& line) {
    std::string html;
    for (const Span& span : line) html += html_span(span);
    return html;
}

std::string html_block(const Paragraph& paragraph) {
    return "<p>" + html_line(paragraph.spans) + "</p>\n";
}

std::string html_block(const Listing& listing) {
    std::string html = listing.verbatim ? R"(<pre class="verbatim">)" : "<pre>";
    for (const Line& line : listing.lines) html += html_line(line) + "\n";
    return html + "</pre>\n";
}

std::string html_block(const Table& table) {
    const auto cell = [&](std::string_view tag, size_t column, const Span& span) {
        constexpr std::array kinds{"prose", "code", "number"};
        // Only a long cell may wrap, or a narrow table would break short names too.
        constexpr size_t longest_unbroken = 28;
        const Column::Kind kind = table.columns[column].kind;
        const bool wraps = kind != Column::number && span.text.size() > longest_unbroken;
        return fmt::format(R"(<{0} class="{1}{2}">{3}</{0}>)", tag, kinds.at(kind),
                           wraps ? " long" : "", html_span(span));
    };
    std::string html = R"(<div class="scroll"><table>)";
    if (table.has_titles()) {
        html += "<thead><tr>";
        for (size_t column = 0; column < table.columns.size(); ++column) {
            html += cell("th", column, {table.columns[column].title});
        }
        html += "</tr></thead>";
    }
    html += "<tbody>\n";
    for (const Line& row : table.rows) {
        html += "<tr>";
        for (size_t column = 0; column < row.size(); ++column)
            html += cell("td", column, row[column]);
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

}  // namespace

std::string to_html(const Document& document) {
    std::string html;
    for (const Section& section : document) {
        if (section.blocks.empty()) continue;
        html += "<section>\n";
        if (!section.title.empty()) html += "<h2>" + markup_text(section.title) + "</h2>\n";
        for (const Block& block : section.blocks) {
            html += std::visit([](const auto& content) { return html_block(content); }, block);
        }
        html += "</section>\n";
    }
    return html;
}

}  // namespace costprof::report

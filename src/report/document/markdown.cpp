#include <fmt/core.h>

#include <cctype>

#include "report/document/document.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// Escapes only what Markdown would act on, so that the raw text reads well too.
std::string markdown_text(std::string_view raw) {
    const std::string text = markup_text(raw);
    const auto is_word_at = [&](size_t at) {
        return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
    };
    std::string escaped;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        const bool makes_link = at > 0 && text[at - 1] == ']' && (letter == '(' || letter == ':');
        const bool emphasises = letter == '_' && !(is_word_at(at - 1) && is_word_at(at + 1));
        if (letter == '|') {
            escaped += "&#124;";
            continue;
        }
        if (makes_link || emphasises ||
            std::string_view("\\`*~$").find(letter) != std::string::npos) {
            escaped += '\\';
        }
        escaped += letter;
    }
    return escaped;
}

std::string markdown_code(std::string_view raw) {
    if (raw.find_first_of("`|<") == std::string_view::npos) return "`" + printable(raw) + "`";
    return "<code>" + markdown_text(raw) + "</code>";
}

std::string markdown_span(const Span& span, bool is_code) {
    const std::string_view words = trim(span.text);
    if (words.empty()) return {};
    if (is_code) return markdown_code(words);
    const bool is_bold = span.tone == Tone::strong || span.tone == Tone::bad;
    return fmt::format("{0}{1}{0}", is_bold ? "**" : "", markdown_text(words));
}

std::string markdown_block(const Paragraph& paragraph) {
    std::vector<std::string> spans;
    spans.reserve(paragraph.spans.size());
    for (const Span& span : paragraph.spans) spans.push_back(markdown_span(span, false));
    return join(spans, " ") + "\n";
}

std::string markdown_block(const Listing& listing) {
    std::string text;
    for (const Line& line : listing.lines) {
        text += "    ";
        for (const Span& span : line) text += printable(span.text);
        text += '\n';
    }
    return text;
}

std::string markdown_block(const Table& table) {
    std::string titles = "|";
    std::string rule = "|";
    for (const Column& column : table.columns) {
        titles += " " + markdown_text(column.title) + " |";
        rule += column.kind == Column::number ? " ---: |" : " --- |";
    }
    std::string text = titles + "\n" + rule + "\n";
    for (const Line& row : table.rows) {
        text += '|';
        for (size_t column = 0; column < row.size(); ++column) {
            const bool is_code = table.columns[column].kind == Column::code;
            text += " " + markdown_span(row[column], is_code) + " |";
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string to_markdown(const Document& document) {
    std::vector<std::string> parts;
    for (const Section& section : document) {
        if (section.blocks.empty()) continue;
        if (!section.title.empty()) parts.push_back("### " + markdown_text(section.title) + "\n");
        for (const Block& block : section.blocks) {
            parts.push_back(
                std::visit([](const auto& content) { return markdown_block(content); }, block));
        }
    }
    return join(parts, "\n");
}

}  // namespace costprof::report

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/document/document.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

/// A longer cell shifts only the rest of its own row, instead of widening the column.
constexpr size_t widest_aligned_cell = 56;
constexpr size_t bar_columns = 10;

std::string terminal_bar(double share) {
    constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const auto length = static_cast<size_t>(std::lround(share * bar_columns * eighths.size()));
    std::string bar;
    for (size_t full = 0; full < length / eighths.size(); ++full) bar += "█";
    bar += eighths.at(length % eighths.size());
    return bar + std::string(bar_columns - text_width(bar), ' ');
}

class TerminalWriter {
public:
    explicit TerminalWriter(bool colour) : m_colour(colour) {}

    void write(const Section& section) {
        if (section.blocks.empty()) return;
        if (!m_text.empty()) m_text += '\n';
        m_indent.clear();
        if (!section.title.empty()) {
            put_line(paint({section.title, Tone::strong}));
            m_indent = "  ";
        }
        for (const Block& block : section.blocks) {
            std::visit([this](const auto& content) { put(content); }, block);
        }
    }

    [[nodiscard]] const std::string& text() const { return m_text; }

private:
    [[nodiscard]] std::string paint(const Span& span) const {
        constexpr std::array codes{"", "2", "1", "1;32", "33", "1;31"};
        std::string text = printable(span.text);
        if (!m_colour || span.tone == Tone::plain || text.empty()) return text;
        return fmt::format("\x1b[{}m{}\x1b[0m", codes.at(static_cast<size_t>(span.tone)), text);
    }

    [[nodiscard]] std::string paint_all(const Line& line) const {
        std::string text;
        for (const Span& span : line) text += paint(span);
        return text;
    }

    void put_line(const std::string& line) {
        m_text.append(line, 0, line.find_last_not_of(' ') + 1) += '\n';
    }

    void put(const Paragraph& paragraph) { put_line(m_indent + paint_all(paragraph.spans)); }

    void put(const Listing& listing) {
        for (const Line& line : listing.lines) {
            put_line((listing.verbatim ? "" : m_indent) + paint_all(line));
        }
    }

    void put(const Table& table) {
        std::vector<Line> rows;
        if (table.has_titles()) {
            Line& titles = rows.emplace_back();
            for (const Column& column : table.columns) titles.push_back({column.title, Tone::dim});
        }
        rows.insert(rows.end(), table.rows.begin(), table.rows.end());
        std::vector<std::string> lines(rows.size(), m_indent);
        for (size_t column = 0; column < table.columns.size(); ++column) {
            append_column(rows, column, table.columns[column].kind, lines);
        }
        for (const std::string& line : lines) put_line(line);
    }

    void append_column(const std::vector<Line>& rows, size_t column, Column::Kind kind,
                       std::vector<std::string>& lines) const {
        size_t width = 0;
        bool has_bars = false;
        for (const Line& row : rows) {
            const size_t cell_width = text_width(printable(row[column].text));
            if (cell_width <= widest_aligned_cell) width = std::max(width, cell_width);
            has_bars = has_bars || (m_colour && row[column].share);
        }
        for (size_t row = 0; row < rows.size(); ++row) {
            const Span& cell = rows[row][column];
            const std::string gap(width - std::min(width, text_width(printable(cell.text))), ' ');
            lines[row] += kind == Column::number ? gap + paint(cell) : paint(cell) + gap;
            if (has_bars) {
                const Tone tone = cell.tone == Tone::plain ? Tone::dim : cell.tone;
                lines[row] += " " + paint({terminal_bar(cell.share.value_or(0)), tone});
            }
            lines[row] += "  ";
        }
    }

    bool m_colour;
    std::string m_indent;
    std::string m_text;
};

}  // namespace

std::string to_terminal(const Document& document, bool colour) {
    TerminalWriter writer(colour);
    for (const Section& section : document) writer.write(section);
    return writer.text();
}

}  // namespace costprof::report

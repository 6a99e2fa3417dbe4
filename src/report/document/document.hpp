#pragma once

// A report's content, independent of its format. Sections are built once, from unescaped text. The
// terminal, Markdown and HTML writers each do their own layout and escaping.

#include <optional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "profile/profile.hpp"

namespace costprof::report {

enum class Tone : uint8_t { plain, dim, strong, good, warning, bad };

struct Span {
    std::string text;
    Tone tone = Tone::plain;
    /// The source line that it links to, in formats that have links.
    profile::Location link;
    /// The fraction to draw as a bar, in formats that have bars.
    std::optional<double> share;
};

using Line = std::vector<Span>;

struct Paragraph {
    Line spans;
};

/// Lines whose spacing matters.
struct Listing {
    std::vector<Line> lines;
    /// Another program's output, printed without indentation.
    bool verbatim = false;
};

struct Column {
    enum Kind : uint8_t { prose, code, number };
    std::string title;
    Kind kind = prose;
};

/// Each span of a row is one cell. A column that is empty in every row is left out.
struct Table {
    std::vector<Column> columns;
    std::vector<Line> rows;

    [[nodiscard]] bool has_titles() const;
    [[nodiscard]] Table without_empty_columns() const;
};

using Block = std::variant<Paragraph, Listing, Table>;

/// A section without blocks is left out.
struct Section {
    std::string title;
    std::vector<Block> blocks;

    void say(std::string text, Tone tone = Tone::plain) {
        blocks.emplace_back(Paragraph{{{std::move(text), tone}}});
    }

    void say_lines(std::string_view text, Tone tone = Tone::plain);

    /// Keeps the first rows, and says how many more there are.
    void show(Table table, size_t most_rows);
};

using Document = std::vector<Section>;

Span number_cell(uint64_t number, Tone tone = Tone::plain);
Span share_cell(uint64_t part, uint64_t whole, Tone tone = Tone::plain);
/// "src/pool.rs:88", as a link.
Span place_cell(const profile::Profile& profile, profile::Location at, Tone tone = Tone::plain);

/// The same, after the contract's name where several have that path, such as "src/lib.rs".
Span line_cell(const profile::Profile& profile, profile::Location at, Tone tone = Tone::plain);
/// The same, with a question mark if it is uncertain.
Span line_cell(const profile::Profile& profile, profile::SourceLine line);

std::string to_terminal(const Document& document, bool colour);
std::string to_markdown(const Document& document);
/// One `<section>` element per section.
std::string to_html(const Document& document);

}  // namespace costprof::report

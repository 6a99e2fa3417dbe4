#include "report/document/document.hpp"

#include <algorithm>

#include "profile/names.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {

bool Table::has_titles() const {
    return std::ranges::any_of(columns, [](const Column& column) { return !column.title.empty(); });
}

Table Table::without_empty_columns() const {
    Table kept{{}, std::vector<Line>(rows.size())};
    for (size_t column = 0; column < columns.size(); ++column) {
        if (std::ranges::all_of(rows, [&](const Line& row) { return row[column].text.empty(); })) {
            continue;
        }
        kept.columns.push_back(columns[column]);
        for (size_t row = 0; row < rows.size(); ++row) kept.rows[row].push_back(rows[row][column]);
    }
    return kept;
}

void Section::say_lines(std::string_view text, Tone tone) {
    for (const std::string_view line : profile::split_lines(text)) say(std::string(line), tone);
}

void Section::show(Table table, size_t most_rows) {
    if (table.rows.empty()) return;
    const size_t left_out = table.rows.size() - std::min(table.rows.size(), most_rows);
    table.rows.resize(table.rows.size() - left_out);
    blocks.emplace_back(table.without_empty_columns());
    if (left_out != 0) say("and " + with_commas(left_out) + " more", Tone::dim);
}

Span number_cell(uint64_t number, Tone tone) {
    return {with_commas(number), tone};
}

Span share_cell(uint64_t part, uint64_t whole, Tone tone) {
    const double share = share_of(part, whole);
    return {percent(share), tone, {}, std::min(share, 1.0)};
}

Span place_cell(const profile::Profile& profile, profile::Location at, Tone tone) {
    return {profile::location_text(profile, at), tone, at};
}

Span line_cell(const profile::Profile& profile, profile::Location at, Tone tone) {
    Span cell = place_cell(profile, at, tone);
    if (at.file == profile::no_file) return cell;
    cell.text.replace(0, profile.files[at.file].path.size(), file_label(profile, at.file));
    return cell;
}

Span line_cell(const profile::Profile& profile, profile::SourceLine line) {
    Span cell = line_cell(profile, line.at, Tone::dim);
    if (line.uncertain && !cell.text.empty()) cell.text += "?";
    return cell;
}

}  // namespace costprof::report

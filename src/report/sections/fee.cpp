// The fee, by its parts and by ledger entry.

#include <fmt/core.h>

#include <algorithm>

#include "profile/gate.hpp"
#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using Entry = profile::AtLine<record::Entry>;

std::string fee_title(const profile::Profile& profile, uint64_t total) {
    return fmt::format("Fee: {} {}", with_commas(total), profile.facts.fee_unit);
}

std::string_view change_name(const Entry& entry) {
    return profile::change_names.at(static_cast<size_t>(entry.change));
}

std::string before_and_after(std::optional<uint64_t> before, std::optional<uint64_t> after) {
    const auto text = [](std::optional<uint64_t> amount) {
        return amount ? with_commas(*amount) : "none";
    };
    if (before == after) return before ? text(before) : "";
    return text(before) + " → " + text(after);
}

std::optional<uint64_t> size_if_any(uint64_t bytes) {
    return bytes == 0 ? std::nullopt : std::optional(bytes);
}

std::vector<Entry> entries_by_fee(const profile::Profile& profile) {
    std::vector<Entry> entries = profile.entries;
    std::ranges::stable_sort(entries, std::greater(), &record::Entry::fee);
    return entries;
}

std::string rent_rate_text(const record::RentRate& rate) {
    const std::string start =
        fmt::format("Rent is {} stroops a KB for {} ledgers", with_commas(rate.per_kb),
                    with_commas(rate.persistent_ledgers));
    if (rate.state_bytes == 0)
        return start + ", the lowest rate: the network's state size is not known.";
    return fmt::format("{}, at a state size of {} bytes.", start, with_commas(rate.state_bytes));
}

/// "rent: [pool] code extended".
std::string entry_item(const Entry& entry) {
    constexpr size_t widest_key = 36;
    return fmt::format("{}[{}] {} {}", 2 * entry.rent > entry.fee ? "rent: " : "", entry.contract,
                       clipped(entry.key, widest_key), change_name(entry));
}

/// The line that emitted the events, if it is one.
profile::SourceLine line_of_events(const profile::Profile& profile) {
    std::optional<profile::SourceLine> line;
    for (const auto& row : profile.call_tree) {
        if (row.kind != record::CallTreeRow::Kind::event || row.failed) continue;
        if (line && line->at != row.line.at) return {};
        line = row.line;
    }
    return line.value_or(profile::SourceLine{});
}

}  // namespace

Section fee_section(const profile::Profile& profile) {
    const std::optional<uint64_t> total = profile::figure_of(profile, profile::Figure::fee);
    if (!total) return {};
    std::vector<record::FeePart> parts = profile.facts.fee;
    std::ranges::stable_sort(parts, std::greater(), &record::FeePart::amount);
    Table table{{{"Part"}, {"Amount", Column::number}, {"Share", Column::number}}};
    for (const record::FeePart& part : parts) {
        if (part.amount == 0 && *total != 0) break;
        table.rows.push_back(
            {{part.title}, number_cell(part.amount), share_cell(part.amount, *total)});
    }
    Section section{fee_title(profile, *total)};
    section.show(std::move(table), parts.size());
    if (const auto& rate = profile.facts.rent_rate) {
        section.say(rent_rate_text(*rate), Tone::dim);
        if (rate->state_bytes == 0) {
            section.say(
                "For today's rate, name a network, or give --network-config the output of "
                "`stellar network settings --internal`.",
                Tone::dim);
        }
    }
    return section;
}

Section brief_fee_section(const profile::Profile& profile, size_t most_rows) {
    const std::optional<uint64_t> total = profile::figure_of(profile, profile::Figure::fee);
    if (!total) return {};
    struct Item {
        uint64_t fee;
        std::string title;
        profile::SourceLine line;
    };
    std::vector<Item> items;
    items.reserve(profile.entries.size());
    for (const Entry& entry : profile.entries)
        items.push_back({entry.fee, entry_item(entry), entry.line});
    for (const record::FeePart& part : profile.facts.fee) {
        if (part.of_entries && !profile.entries.empty()) continue;
        items.push_back({part.amount, part.title,
                         part.title == "events" ? line_of_events(profile) : profile::SourceLine{}});
    }
    if (*total != 0) std::erase_if(items, [](const Item& item) { return item.fee == 0; });
    std::ranges::stable_sort(items, std::greater(), &Item::fee);
    if (items.size() > most_rows + 1) {
        Item rest{0, with_commas(items.size() - most_rows) + " other parts"};
        for (const Item& item : std::span(items).subspan(most_rows)) rest.fee += item.fee;
        items.resize(most_rows);
        items.push_back(std::move(rest));
    }
    Table table{{{"", Column::number}, {"", Column::number}, {}, {"", Column::code}}};
    for (const auto& [fee, title, line] : items)
        table.rows.push_back(
            {number_cell(fee), share_cell(fee, *total), {title}, line_cell(profile, line)});
    Section section{fee_title(profile, *total)};
    section.show(std::move(table), items.size());
    if (profile.facts.rent_rate) section.say(rent_rate_text(*profile.facts.rent_rate), Tone::dim);
    return section;
}

Section entries_section(const profile::Profile& profile, size_t most_rows) {
    constexpr size_t widest_key = 100;
    Table table{{{"Fee", Column::number},
                 {"Of it rent", Column::number},
                 {"Entry", Column::code},
                 {"Change"},
                 {"Bytes", Column::number},
                 {"Ledgers to live", Column::number},
                 {"Line", Column::code}}};
    std::vector<std::string> parsed_sizes;
    for (const Entry& entry : entries_by_fee(profile)) {
        const bool is_restored = entry.change == record::Entry::Change::restored;
        table.rows.push_back(
            {number_cell(entry.fee),
             entry.rent == 0 ? Span{} : number_cell(entry.rent, Tone::dim),
             {fmt::format("[{}] {}", entry.contract, clipped(entry.key, widest_key))},
             {std::string(change_name(entry)), is_restored ? Tone::warning : Tone::plain},
             {entry.bytes_before + entry.bytes == 0
                  ? "absent"
                  : before_and_after(size_if_any(entry.bytes_before), size_if_any(entry.bytes))},
             {before_and_after(entry.ttl_before, entry.ttl)},
             line_cell(profile, entry.line)});
        if (entry.rent_bytes > entry.bytes)
            parsed_sizes.push_back(
                fmt::format("{} bytes for {}", with_commas(entry.rent_bytes), entry.contract));
    }
    Section section{"Ledger entries"};
    section.show(std::move(table), most_rows);
    if (!parsed_sizes.empty()) {
        section.say(fmt::format("Code pays a third of the rate, on its size once parsed: {}. "
                                "`inspect` shows what fills it.",
                                join(parsed_sizes)),
                    Tone::dim);
    }
    return section;
}

}  // namespace costprof::report

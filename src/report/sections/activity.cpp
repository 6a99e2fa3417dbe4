#include <algorithm>
#include <tuple>

#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {

Section storage_section(const profile::Profile& profile, size_t most_rows) {
    constexpr size_t widest_key = 120;
    using profile::StorageAccess;
    std::vector<StorageAccess> accesses = profile.storage;
    const auto entry_of = [](const StorageAccess& access) {
        return std::tie(access.contract, access.key);
    };
    std::ranges::stable_sort(accesses, {}, entry_of);
    Table table{
        {{"Key", Column::code}, {"Access"}, {"Times", Column::number}, {"From", Column::code}, {}}};
    const StorageAccess* previous = nullptr;
    for (const StorageAccess& access : accesses) {
        const bool is_same_entry = previous != nullptr && entry_of(*previous) == entry_of(access);
        const std::string key = "[" + access.contract + "] " + clipped(access.key, widest_key);
        table.rows.push_back({{is_same_entry ? "" : key},
                              {access.kind, access.kind == "read" ? Tone::plain : Tone::strong},
                              number_cell(access.times),
                              place_cell(profile, access.at, Tone::dim),
                              {access.uncertain ? "uncertain" : "", Tone::warning}});
        previous = &access;
    }
    Section section{"Storage by key"};
    section.show(std::move(table), most_rows);
    return section;
}

Section emitted_section(const profile::Profile& profile, size_t most_rows) {
    constexpr size_t widest_text = 400;
    const std::vector<record::Emitted>& emitted = profile.facts.emitted;
    // Keep the last ones, which are closest to any failure.
    const size_t first = emitted.size() - std::min(emitted.size(), most_rows);
    Section section{profile.failure ? "Logs and events up to the failure" : "Logs and events"};
    if (first != 0) section.say(with_commas(first) + " earlier, then:", Tone::dim);
    Table table{{{}, {"", Column::code}, {"", Column::code}}};
    for (size_t index = first; index < emitted.size(); ++index) {
        const record::Emitted& item = emitted[index];
        const std::string kind = item.kind == record::Emitted::Kind::log ? "log" : "event";
        table.rows.push_back({{item.rolled_back ? kind + ", rolled back" : kind, Tone::dim},
                              {"[" + item.contract + "]"},
                              {clipped(item.text, widest_text)}});
    }
    section.show(std::move(table), most_rows);
    if (profile.facts.emitted_dropped != 0) {
        section.say(with_commas(profile.facts.emitted_dropped) + " more were not kept.", Tone::dim);
    }
    return section;
}

Section notes_section(const profile::Profile& profile) {
    Section section{"Notes"};
    for (const std::string& note : profile.facts.notes) section.say_lines(note);
    return section;
}

}  // namespace costprof::report

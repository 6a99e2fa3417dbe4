// Why the network would refuse a call that ran.

#include <algorithm>

#include "report/sections/sections.hpp"

namespace costprof::report {

bool is_refused(const profile::Profile& profile) {
    // An invalid transaction never runs, so how it would fail comes second.
    return profile.failure
               ? std::ranges::count(profile.refusals, "duplicate_key", &record::Refusal::kind) != 0
               : !profile.refusals.empty();
}

std::vector<Block> refusal_details(const profile::Profile& profile) {
    Section section;
    for (const auto& refusal : profile.refusals) {
        if (&refusal != profile.refusals.data() || !is_refused(profile))
            section.say((is_refused(profile) ? "Also: " : "Refused: ") + refusal.message,
                        Tone::bad);
        Listing quote =
            quote_line(profile, {.at = refusal.line.at, .uncertain = refusal.line.uncertain});
        if (!quote.lines.empty()) section.blocks.emplace_back(std::move(quote));
    }
    return section.blocks;
}

}  // namespace costprof::report

#include <fmt/core.h>

#include <algorithm>

#include "profile/gate.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using record::Resource;

bool is_over_limit(const Resource& resource) {
    return resource.limit != 0 && resource.used > resource.limit;
}

bool is_over_when_padded(const Resource& resource) {
    return resource.limit != 0 && resource.padded.value_or(0) > resource.limit;
}

/// The totals come first, whether or not the chain lists them among its resources.
std::vector<Resource> resources_with_totals(const profile::Profile& profile) {
    std::vector<Resource> resources = profile.facts.resources;
    const auto ensure = [&](Resource total) {
        if (std::ranges::count(resources, total.key, &Resource::key) != 0) return;
        resources.insert(resources.begin() + (total.key == "cpu" ? 0 : 1), std::move(total));
    };
    ensure({"cpu", "CPU instructions", profile.totals.cpu, profile.facts.limits.cpu});
    ensure({"memory", "Memory bytes", profile.totals.memory, profile.facts.limits.memory});
    return resources;
}

Line resource_row(const Resource& resource) {
    Tone tone = is_over_when_padded(resource) ? Tone::warning : Tone::plain;
    if (is_over_limit(resource)) tone = Tone::bad;
    if (resource.limit == 0) return {{resource.title}, number_cell(resource.used), {}, {}};
    return {{resource.title, tone},
            number_cell(resource.used, tone),
            number_cell(resource.limit, Tone::dim),
            share_cell(resource.used, resource.limit, tone)};
}

void say_made_up(Section& section, const profile::Profile& profile) {
    if (!profile.facts.made_up.empty())
        section.say("Made up for these figures: " + join(profile.facts.made_up, "; "),
                    Tone::warning);
}

void warn_about(Section& section, const Resource& resource) {
    if (is_over_limit(resource)) {
        section.say(fmt::format("Warning: {}: {} over the network's limit.", resource.title,
                                with_commas(resource.used - resource.limit)),
                    Tone::bad);
    } else if (is_over_when_padded(resource)) {
        section.say(
            fmt::format("Warning: {}: within the limit, but simulation pads it to {}, which "
                        "the network would refuse.",
                        resource.title, with_commas(*resource.padded)),
            Tone::warning);
    }
}

}  // namespace

Section limits_section(const profile::Profile& profile) {
    const std::vector<Resource> resources = resources_with_totals(profile);
    Table table{{{"Resource"},
                 {"Used", Column::number},
                 {"Limit", Column::number},
                 {"Share", Column::number}}};
    for (const Resource& resource : resources) table.rows.push_back(resource_row(resource));
    Section section{"Totals against limits (" + chain_of(profile) + ")"};
    section.show(std::move(table), resources.size());
    say_made_up(section, profile);
    for (const Resource& resource : resources) {
        if (profile.refusals.empty()) warn_about(section, resource);
    }
    // Profiles that were saved without a note on them.
    const auto is_on_pages = [](const std::string& note) {
        return note.starts_with("Page charges");
    };
    if (profile.facts.replica && profile.facts.replica->estimated_page_charges != 0 &&
        std::ranges::none_of(profile.facts.notes, is_on_pages)) {
        section.say(fmt::format("Page charges (an estimate, not in the total): {} instructions",
                                with_commas(profile.facts.replica->estimated_page_charges)));
    }
    return section;
}

Section made_up_section(const profile::Profile& profile) {
    Section section{"Made up for these figures"};
    if (!profile.facts.made_up.empty())
        section.say(join(profile.facts.made_up, "; "), Tone::warning);
    return section;
}

std::vector<Block> brief_limits(const profile::Profile& profile) {
    std::vector<Resource> resources = resources_with_totals(profile);
    // The sizes of a module and of a key are the same in every call, and would hide the others.
    const auto nearness = [](const Resource& resource) {
        const bool is_fixed = resource.key == "code_bytes" || resource.key == "key_bytes";
        return is_fixed && 5 * resource.used < 4 * resource.limit
                   ? 0
                   : share_of(resource.used, resource.limit);
    };
    std::ranges::stable_sort(resources, std::greater(), nearness);
    constexpr size_t most = 3;
    std::vector<std::string> nearest;
    for (const Resource& resource : resources) {
        if (nearest.size() == most || nearness(resource) == 0) break;
        nearest.push_back(resource.title + " " + percent(nearness(resource)));
    }
    Section section;
    section.say(fmt::format("Used {} instructions and {} bytes of memory ({})",
                            with_commas(profile.totals.cpu), with_commas(profile.totals.memory),
                            chain_of(profile)));
    say_made_up(section, profile);
    if (!nearest.empty()) section.say("Nearest limits: " + join(nearest));
    for (const Resource& resource : resources) {
        if (profile.refusals.empty()) warn_about(section, resource);
    }
    return section.blocks;
}

}  // namespace costprof::report

#include <fmt/core.h>

#include <algorithm>

#include "profile/names.hpp"
#include "report/sections/sections.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using profile::TraceEvent;

/// Lays events out in time order, keeping track of which contract is active.
class TraceWriter {
public:
    explicit TraceWriter(const profile::Profile& profile) : m_profile(profile) {
        for (const TraceEvent& event : profile.trace) {
            m_cpu_width = std::max(m_cpu_width, with_commas(event.cost_so_far.cpu).size());
            m_memory_width = std::max(m_memory_width, with_commas(event.cost_so_far.memory).size());
        }
        start_line("CPU", "Memory");
    }

    void add(const TraceEvent& event) {
        if (event.kind == "call") {
            add_event(event, event.text.starts_with('(') ? event.text : "(" + event.text + ")");
            const std::string caller = m_active.empty() ? "" : m_active.back();
            m_active.push_back(event.contract);
            if (caller != event.contract) add_switch("switch to", event.contract);
            return;
        }
        if (!m_active.empty()) m_active.pop_back();
        add_event(event,
                  event.text.empty() ? "" : (event.kind == "fail" ? ": " : " = ") + event.text);
        if (!m_active.empty() && m_active.back() != event.contract) {
            add_switch("restore", m_active.back());
        }
    }

    Listing take() { return std::move(m_listing); }

private:
    static constexpr size_t deepest_indent = 24;
    static constexpr size_t widest_values = 300;

    Line& start_line(std::string_view cpu, std::string_view memory) {
        const std::string indent(2 * std::min(m_active.size(), deepest_indent), ' ');
        return m_listing.lines.emplace_back(Line{
            {fmt::format("{:>{}}  {:>{}}", cpu, m_cpu_width, memory, m_memory_width), Tone::dim},
            {"  " + indent}});
    }

    void add_event(const TraceEvent& event, const std::string& values) {
        Line& line =
            start_line(with_commas(event.cost_so_far.cpu), with_commas(event.cost_so_far.memory));
        const bool failed = event.kind == "fail";
        line.push_back({event.kind + " ", failed ? Tone::bad : Tone::plain});
        line.push_back({fmt::format("[{}] {}", event.contract, event.function), Tone::strong});
        line.push_back({clipped(values, widest_values)});
        if (event.site_contract.empty()) return;
        line.push_back(
            {fmt::format("   [{}] PC {:#06x}", event.site_contract, event.offset), Tone::dim});
        if (event.at.file == profile::no_file) return;
        const std::string place = profile::location_text(m_profile, event.at);
        line.push_back({" -> " + place.substr(place.rfind('/') + 1), Tone::dim, event.at});
        if (event.uncertain) line.push_back({" (uncertain)", Tone::warning});
    }

    void add_switch(std::string_view verb, const std::string& contract) {
        start_line("", "").push_back({fmt::format("{} [{}]", verb, contract), Tone::dim});
    }

    const profile::Profile& m_profile;
    size_t m_cpu_width = std::string_view("CPU").size();
    size_t m_memory_width = std::string_view("Memory").size();
    std::vector<std::string> m_active;
    Listing m_listing;
};

}  // namespace

Section trace_section(const profile::Profile& profile) {
    if (profile.trace.empty()) return {};
    TraceWriter writer(profile);
    for (const TraceEvent& event : profile.trace) writer.add(event);
    Section section{"Trace, with the cost so far", {writer.take()}};
    if (profile.trace_dropped != 0) {
        section.say(fmt::format("The trace was cut here: {} not kept.",
                                counted(profile.trace_dropped, "later event")),
                    Tone::warning);
    }
    return section;
}

}  // namespace costprof::report

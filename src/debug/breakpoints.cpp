#include "debug/breakpoints.hpp"

#include <algorithm>

#include "debug/breakpoint_syntax.hpp"
#include "debug/operators.hpp"
#include "support/text.hpp"

namespace costprof::debug {
namespace {

using BreakpointKind = Breakpoint::Kind;

bool is_at_places(BreakpointKind kind) {
    return kind == BreakpointKind::line || kind == BreakpointKind::function ||
           kind == BreakpointKind::instruction;
}

std::string unbound_problem(BreakpointKind kind) {
    if (kind == BreakpointKind::instruction) return "no instruction to stop at begins there";
    return fmt::format(
        "{}. The SDK's and core's code needs --all-frames",
        kind == BreakpointKind::line
            ? "no contract of this call has code from this file, or it has changed since the build"
            : "no contract of this call has such a function");
}

std::vector<Place*> places_in_file(SteppedModule& module, const std::filesystem::path& path) {
    return module.places_in_files([&](const symbols::SourceFile& file) {
        std::error_code ignored;
        return std::filesystem::path(file.path).filename() == path.filename() &&
               equivalent(module.path_of(file), path, ignored);
    });
}

/// Those of the first line from that one on that has code, in a function that the line is in.
std::vector<Place*> places_from_line(std::vector<Place*> places, uint32_t line) {
    std::erase_if(places, [&](const Place* place) {
        const symbols::SourceFrame& at = *place->source;
        const bool is_inside = at.function->line != 0 && at.function->line <= line;
        return place->kind != Place::Kind::line || at.line < line || (at.line > line && !is_inside);
    });
    uint32_t first = UINT32_MAX;
    for (const Place* place : places) first = std::min(first, place->source->line);
    std::erase_if(places, [&](const Place* place) { return place->source->line != first; });
    return places;
}

std::vector<Place*> places_at_offset(SteppedModule& module, uint32_t offset) {
    std::vector<Place*> found;
    const std::optional<uint32_t> function = module.module().function_at(offset);
    if (!function) return found;
    for (Place& place : module.places_in(*function)) {
        if (place.offset == offset && place.kind == Place::Kind::line) found = {&place};
    }
    return found;
}

}  // namespace

Breakpoints::Breakpoints() {
    replace(filters, {{.kind = BreakpointKind::failure}});
}

void Breakpoints::read(Active& active) {
    std::tie(active.contract, active.name) = split_contract(active.subject);
    // As a call is named on the command line: "pool.swap".
    const size_t dot = active.name.rfind('.');
    if (active.kind == BreakpointKind::function && dot != std::string::npos) {
        active.contract = active.name.substr(0, dot);
        active.name.erase(0, dot + 1);
    }
    try {
        if (!trim(active.condition).empty()) active.test = parse_expression(active.condition);
        if (!trim(active.hit_condition).empty())
            active.is_counted_hit = parse_hit_condition(active.hit_condition);
        if (!active.log_message.empty()) active.message = parse_log_message(active.log_message);
        if (is_at_places(active.kind)) active.problem = unbound_problem(active.kind);
    } catch (const InputError& error) {
        active.is_valid = false;
        active.problem = error.what();
    }
}

std::vector<Breakpoint> Breakpoints::replace(const std::string& group,
                                             std::vector<Breakpoint> wanted) {
    std::list<Active>& members = m_groups[group];
    for (Active& old : members) unbind(old);
    members.clear();
    for (Breakpoint& breakpoint : wanted) {
        Active& active = members.emplace_back(Active{std::move(breakpoint)});
        active.id = ++m_last_id;
        read(active);
        for (SteppedModule* module : m_modules) bind(active, *module);
        m_has_missed_hits |= static_cast<bool>(active.is_counted_hit);
    }
    return {members.begin(), members.end()};
}

std::vector<Breakpoint> Breakpoints::add_module(SteppedModule& module) {
    m_modules.push_back(&module);
    std::vector<Breakpoint> changed;
    for (auto& [group, members] : m_groups) {
        for (Active& active : members) {
            const Breakpoint before = active;  // NOLINT(*-slicing)
            bind(active, module);
            if (before.problem != active.problem || before.bound_line != active.bound_line)
                changed.push_back(active);
        }
    }
    return changed;
}

void Breakpoints::bind(Active& active, SteppedModule& module) {
    if (!active.is_valid) return;
    std::vector<Place*> found;
    if (active.kind == BreakpointKind::function) {
        found = module.entries_of(active.name);
    } else if (active.kind == BreakpointKind::instruction && active.module == module.id) {
        found = places_at_offset(module, active.offset);
    } else if (active.kind == BreakpointKind::line) {
        found = places_in_file(module, active.subject);
        if (!found.empty() && active.places.empty()) active.problem = "this line has no code";
        found = places_from_line(std::move(found), active.line);
        if (found.empty()) return;
        // Another build may have code on a nearer line, or only on a later one.
        const uint32_t line = found.front()->source->line;
        if (!active.places.empty() && line > active.bound_line) return;
        if (line < active.bound_line) unbind(active);
        active.bound_line = line;
    }
    for (Place* place : found) {
        active.places.emplace_back(place)->hold();
        m_by_place.emplace(place, &active);
        active.problem.clear();
    }
}

void Breakpoints::unbind(Active& active) {
    for (Place* place : active.places) place->release();
    active.places.clear();
    std::erase_if(m_by_place, [&](const auto& entry) { return entry.second == &active; });
}

bool Breakpoints::counts_hits() const {
    return std::ranges::any_of(m_groups, [](const auto& group) {
        return std::ranges::any_of(group.second, [](const Active& active) {
            return static_cast<bool>(active.is_counted_hit);
        });
    });
}

void Breakpoints::restart() {
    m_has_missed_hits = false;
    for (auto& [group, members] : m_groups) {
        for (Active& active : members) active.hits = 0;
    }
}

bool Breakpoints::is_for(const Active& active, const Moment& moment) {
    if (!active.is_valid) return false;
    if (moment.kind == Moment::Kind::failure) {
        return active.kind ==
               (moment.is_caught ? BreakpointKind::caught_failure : BreakpointKind::failure);
    }
    if (!active.contract.empty() && active.contract != moment.contract) return false;
    if (moment.kind == Moment::Kind::event) {
        return active.kind == BreakpointKind::event &&
               moment.text.find(active.name) != std::string_view::npos;
    }
    if (moment.kind != Moment::Kind::write || active.kind != BreakpointKind::write) return false;
    return active.name.empty() ||
           (moment.size != 0 ? names_bytes(active.name, moment.address, moment.size)
                             : names_key(active.name, moment.key));
}

void Breakpoints::count(Active& active, const Lookup& lookup, Hits& hits) {
    try {
        if (active.test && !holds(active.test, lookup)) return;
    } catch (const InputError& error) {
        // Passing by in silence would look as if the condition were false.
        hits.output.push_back(
            fmt::format("The condition `{}` failed: {}", active.condition, error.what()));
        hits.breakpoints.push_back(active.id);
        return;
    }
    if (active.is_counted_hit && !active.is_counted_hit(++active.hits)) return;
    if (active.message) {
        hits.output.push_back(active.message(lookup));
    } else {
        hits.breakpoints.push_back(active.id);
    }
}

Hits Breakpoints::hit(const Moment& moment, const Tracer& tracer, const Lookup& lookup,
                      bool only_counts) {
    Hits hits;
    const auto consider = [&](Active& active) {
        if (!only_counts || active.is_counted_hit) count(active, lookup, hits);
    };
    if (moment.place == nullptr) {
        for (auto& [group, members] : m_groups) {
            for (Active& active : members) {
                if (is_for(active, moment)) consider(active);
            }
        }
    } else if (moment.place->is_armed && tracer.begins_line(tracer.tick())) {
        const std::string& contract = tracer.invocations()[tracer.stepping().invocation].contract;
        for (auto [entry, end] = m_by_place.equal_range(moment.place); entry != end; ++entry) {
            Active& active = *entry->second;
            if (active.contract.empty() || active.contract == contract) consider(active);
        }
    }
    return hits;
}

}  // namespace costprof::debug

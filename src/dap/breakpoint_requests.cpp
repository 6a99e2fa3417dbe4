#include "dap/breakpoint_requests.hpp"

#include <algorithm>
#include <array>

#include "support/text.hpp"

namespace costprof::dap {
namespace {

using debug::Breakpoint;

struct Filter {
    const char* id;
    Breakpoint::Kind kind;
    const char* label;
    /// What its condition is; null if it takes none.
    const char* subject;
};

constexpr std::array<Filter, 4> filters{{
    {"uncaught", Breakpoint::Kind::failure, "Failures that end the call", nullptr},
    {"caught", Breakpoint::Kind::caught_failure, "Failures that a caller catches", nullptr},
    {"write", Breakpoint::Kind::write, "Storage writes",
     "A key, such as Balance or [token] Balance(alice); for a canister, 0x100..0x200"},
    {"event", Breakpoint::Kind::event, "Events and printed lines", "Text that it must contain"},
}};

/// Some clients send null for what the user left empty.
std::string text_at(const Json& object, const char* key) {
    return object.contains(key) && !object.at(key).is_null() ? object.at(key).get<std::string>()
                                                             : "";
}

std::vector<Json> list_at(const Json& object, const char* key) {
    return object.contains(key) && !object.at(key).is_null()
               ? object.at(key).get<std::vector<Json>>()
               : std::vector<Json>();
}

Breakpoint breakpoint_of(const Json& given, Breakpoint::Kind kind, std::string subject = "") {
    return {.kind = kind,
            .subject = std::move(subject),
            .condition = text_at(given, "condition"),
            .hit_condition = text_at(given, "hitCondition"),
            .log_message = text_at(given, "logMessage")};
}

Breakpoint at_address(const Json& given, Address address) {
    Breakpoint breakpoint = breakpoint_of(given, Breakpoint::Kind::instruction);
    breakpoint.module = address.module;
    breakpoint.offset = address.offset;
    return breakpoint;
}

Breakpoint of_filter(const std::string& id, std::string subject) {
    const auto* filter = std::ranges::find(filters, id, &Filter::id);
    if (filter == filters.end()) throw InputError("there is no filter `{}`", printable(id));
    return {.kind = filter->kind, .subject = std::move(subject)};
}

}  // namespace

Json BreakpointRequests::exception_filters() {
    Json list = Json::array();
    for (const Filter& filter : filters) {
        Json& json = list.emplace_back(Json{{"filter", filter.id},
                                            {"label", filter.label},
                                            {"default", filter.kind == Breakpoint::Kind::failure},
                                            {"supportsCondition", filter.subject != nullptr}});
        if (filter.subject != nullptr) json["conditionDescription"] = filter.subject;
    }
    return list;
}

Json BreakpointRequests::data_info(const Json& arguments, const StopView* view) {
    std::string key = arguments.at("name");
    if (const auto reference = arguments.value("variablesReference", int64_t{0}); reference != 0) {
        const std::string owner = view != nullptr ? view->storage_owner(reference) : "";
        if (owner.empty())
            return {{"dataId", nullptr}, {"description", "Only a storage entry can be watched"}};
        key = fmt::format("[{}] {}", owner, key);
    }
    return {
        {"dataId", key}, {"description", key}, {"accessTypes", {"write"}}, {"canPersist", true}};
}

Json BreakpointRequests::described(const Breakpoint& breakpoint) const {
    Json json{{"id", breakpoint.id}, {"verified", breakpoint.problem.empty()}};
    if (!breakpoint.problem.empty()) json["message"] = breakpoint.problem;
    if (breakpoint.line != 0 || breakpoint.bound_line != 0) {
        json["line"] =
            int64_t{std::max(breakpoint.line, breakpoint.bound_line)} - 1 + m_origins.line;
    }
    if (breakpoint.kind == Breakpoint::Kind::line) json["source"]["path"] = breakpoint.subject;
    return json;
}

Json BreakpointRequests::replace(const std::string& group, std::vector<Breakpoint> wanted) {
    Json list = Json::array();
    for (const Breakpoint& set : m_breakpoints.replace(group, std::move(wanted)))
        list.push_back(described(set));
    return {{"breakpoints", std::move(list)}};
}

Json BreakpointRequests::set_lines(const Json& arguments) {
    const Json& source = arguments.at("source");
    const auto reference = source.value("sourceReference", int64_t{0});
    const std::string path = reference == 0 ? source.at("path").get<std::string>() : "";
    std::vector<Json> given = list_at(arguments, "breakpoints");
    if (!arguments.contains("breakpoints")) {
        for (const Json& line : list_at(arguments, "lines")) given.push_back({{"line", line}});
    }
    std::vector<Breakpoint> wanted;
    for (const Json& each : given) {
        const int64_t line =
            std::clamp<int64_t>(each.at("line"), -1, INT32_MAX) + 1 - m_origins.line;
        wanted.push_back(reference == 0 ? breakpoint_of(each, Breakpoint::Kind::line, path)
                                        : at_address(each, m_listings.address(reference, line)));
        wanted.back().line = static_cast<uint32_t>(std::max<int64_t>(line, 0));
    }
    return replace(fmt::format("source {} {}", reference, path), std::move(wanted));
}

Json BreakpointRequests::set_functions(const Json& arguments) {
    std::vector<Breakpoint> wanted;
    for (const Json& each : list_at(arguments, "breakpoints"))
        wanted.push_back(breakpoint_of(each, Breakpoint::Kind::function, each.at("name")));
    return replace("functions", std::move(wanted));
}

Json BreakpointRequests::set_instructions(const Json& arguments) {
    std::vector<Breakpoint> wanted;
    for (const Json& each : list_at(arguments, "breakpoints")) {
        wanted.push_back(at_address(
            each, Address::parse(text_at(each, "instructionReference"), each.value("offset", 0))));
    }
    return replace("instructions", std::move(wanted));
}

Json BreakpointRequests::set_data(const Json& arguments) {
    std::vector<Breakpoint> wanted;
    for (const Json& each : list_at(arguments, "breakpoints"))
        wanted.push_back(breakpoint_of(each, Breakpoint::Kind::write, each.at("dataId")));
    return replace("data", std::move(wanted));
}

Json BreakpointRequests::set_filters(const Json& arguments) {
    std::vector<Breakpoint> wanted;
    for (const Json& id : list_at(arguments, "filters")) wanted.push_back(of_filter(id, ""));
    for (const Json& option : list_at(arguments, "filterOptions"))
        wanted.push_back(of_filter(option.at("filterId"), text_at(option, "condition")));
    return replace(debug::Breakpoints::filters, std::move(wanted));
}

}  // namespace costprof::dap

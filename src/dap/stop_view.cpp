#include "dap/stop_view.hpp"

#include <algorithm>
#include <cctype>

#include "support/text.hpp"

namespace costprof::dap {
namespace {

using Reason = debug::Stop::Reason;

/// Without paging, a client gets this many parts of a value.
constexpr size_t most_parts = 10'000;

const char* reason_name(Reason reason) {
    switch (reason) {
        case Reason::entry:
            return "entry";
        case Reason::step:
            return "step";
        case Reason::pause:
            return "pause";
        case Reason::breakpoint:
            return "breakpoint";
        case Reason::write:
            return "data breakpoint";
        case Reason::event:
            return "event";
        case Reason::failure:
            break;
    }
    return "exception";
}

std::string part_path(const std::string& whole, const std::string& name) {
    if (whole.empty()) return name;
    if (name.starts_with('[')) return whole + name;
    const bool is_word = std::ranges::all_of(
        name, [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; });
    return is_word ? fmt::format("{}.{}", whole, name)
                   : fmt::format("{}[{}]", whole, name.starts_with('"') ? name : '"' + name + '"');
}

/// The range that two arguments choose among `total` things. A count of 0 is all.
std::pair<size_t, size_t> range_of(const Json& arguments, const char* start_key,
                                   const char* count_key, size_t total) {
    const size_t start = std::min(arguments.value(start_key, size_t{0}), total);
    const size_t count = arguments.value(count_key, size_t{0});
    return {start, start + std::min(count == 0 ? total : count, total - start)};
}

}  // namespace

Json StopView::stopped_event() const {
    Json body{{"reason", reason_name(m_stop.reason)},
              {"threadId", thread_id},
              {"allThreadsStopped", true}};
    if (!m_stop.breakpoints.empty() && !m_stop.failure)
        body["hitBreakpointIds"] = m_stop.breakpoints;
    if (!m_stop.text.empty()) body["description"] = body["text"] = m_stop.text;
    if (const auto& failure = m_stop.failure) {
        body["description"] = failure->label + (m_stop.is_caught ? " (caught)" : "");
        body["text"] = trim(failure->label + " " + failure->message);
    }
    return body;
}

Json StopView::frame_json(size_t index) {
    const debug::Frame& frame = m_paused.frames()[index];
    Json json{{"id", index + 1}, {"name", frame.name}, {"line", 0}, {"column", 0}};
    if (frame.invocation == nullptr) {
        json["presentationHint"] = index == 0 ? "normal" : "label";
        return json;
    }
    debug::SteppedModule& module = *frame.invocation->module;
    const auto place_at = [&](Json source, uint32_t line, uint32_t column) {
        json["source"] = std::move(source);
        json["line"] = int64_t{line} - 1 + m_origins.line;
        json["column"] = std::max<int64_t>(column, 1) - 1 + m_origins.column;
    };
    if (!module.has_lines()) {
        const uint32_t function = frame.state->function;
        place_at(m_listings.source(module, function),
                 Listings::line_of(module, function, frame.instruction), 1);
        json["instructionPointerReference"] = Address{module.id, frame.instruction}.text();
    } else if (const symbols::SourceFile* file = frame.source.file) {
        const std::filesystem::path& path = module.path_of(*file);
        place_at(path.empty() ? Json{{"name", printable(file->path)},
                                     {"presentationHint", "deemphasize"},
                                     {"origin", "not found, or changed since the build"}}
                              : Json{{"name", path.filename().string()}, {"path", path.string()}},
                 frame.source.line, frame.source.column);
    }
    return json;
}

Json StopView::stack_trace(const Json& arguments) {
    const size_t total = m_paused.frames().size();
    const auto [start, end] = range_of(arguments, "startFrame", "levels", total);
    Json frames = Json::array();
    for (size_t index = start; index < end; ++index) frames.push_back(frame_json(index));
    return {{"stackFrames", std::move(frames)}, {"totalFrames", total}};
}

const debug::Frame& StopView::frame_of(const Json& arguments) {
    const size_t id = arguments.value("frameId", size_t{1});
    if (id < 1 || id > m_paused.frames().size()) throw InputError("there is no frame {}", id);
    return m_paused.frames()[id - 1];
}

Json StopView::scopes(const Json& arguments) {
    const debug::Frame& frame = frame_of(arguments);
    Json scopes = Json::array();
    bool holds_variables = frame.invocation != nullptr;
    for (chain::ShownValue& scope : m_paused.scopes(frame)) {
        // The cost comes first of the scopes that an expression names.
        holds_variables = holds_variables && scope.name != "Cost";
        Json& json = scopes.emplace_back(Json{{"name", scope.name},
                                              {"variablesReference", m_values.size() + 1},
                                              {"expensive", false}});
        if (scope.name == "Locals") json["presentationHint"] = "locals";
        if (scope.is_list && scope.parts != 0) json["indexedVariables"] = scope.parts;
        std::string path = holds_variables ? "" : scope.name;
        if (!path.empty()) path[0] = static_cast<char>(std::tolower(path[0]));
        std::string owner = scope.name == "Storage" ? frame.invocation->contract : "";
        m_values.push_back({std::move(scope), std::move(path), std::move(owner)});
    }
    return {{"scopes", std::move(scopes)}};
}

Json StopView::described(const chain::ShownValue& value, const char* text_key, std::string path) {
    Json json{{text_key, value.text},
              {"variablesReference", 0},
              {"presentationHint", {{"attributes", {"readOnly"}}}}};
    if (!value.type.empty()) json["type"] = value.type;
    if (value.parts == 0) return json;
    m_values.push_back({value, std::move(path)});
    json["variablesReference"] = m_values.size();
    if (value.is_list) json["indexedVariables"] = std::min<size_t>(value.parts, INT32_MAX);
    return json;
}

Json StopView::variables(const Json& arguments) {
    const size_t reference = arguments.at("variablesReference");
    if (reference < 1 || reference > m_values.size())
        throw InputError("there is no value with the reference {} at this stop", reference);
    const Referenced whole = m_values[reference - 1];
    const std::string filter = arguments.value("filter", "");
    const bool is_wanted = filter != (whole.value.is_list ? "named" : "indexed");
    const auto [start, end] =
        range_of(arguments, "start", "count", is_wanted ? whole.value.parts : 0);
    Json variables = Json::array();
    for (size_t index = start; index < std::min(end, start + most_parts); ++index) {
        const chain::ShownValue part = whole.value.part(index);
        const std::string path = part_path(whole.path, part.name);
        Json& json = variables.emplace_back(described(part, "value", path));
        json["name"] = part.name;
        json["evaluateName"] = path;
    }
    if (end - start > most_parts) {
        variables.push_back({{"name", "…"},
                             {"value", with_commas(end - start - most_parts) + " more"},
                             {"variablesReference", 0}});
    }
    return {{"variables", std::move(variables)}};
}

Json StopView::evaluate(const Json& arguments) {
    const debug::Frame& frame = frame_of(arguments);
    const std::string text = arguments.at("expression");
    const chain::ShownValue value = debug::parse_expression(text)(
        [&](std::string_view name) { return m_paused.find(frame, name); });
    return described(value, "result", text);
}

Json StopView::exception_info(const Json& /*arguments*/) {
    const auto& failure = m_stop.failure;
    if (!failure) throw InputError("the call is not stopped at a failure");
    std::vector<std::string> lines = failure->details;
    if (!failure->message.empty()) lines.insert(lines.begin(), failure->message);
    return {{"exceptionId", failure->label},
            {"description", join(lines, "\n")},
            {"breakMode", m_stop.is_caught ? "always" : "unhandled"},
            {"details", {{"typeName", failure->label}, {"message", failure->message}}}};
}

std::string StopView::storage_owner(int64_t reference) const {
    const bool exists = reference >= 1 && std::cmp_less_equal(reference, m_values.size());
    return exists ? m_values[reference - 1].storage_owner : "";
}

}  // namespace costprof::dap

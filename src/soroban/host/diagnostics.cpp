#include "soroban/host/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/world/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

constexpr size_t max_emitted = 200;
/// More than the host raises for any one failure.
constexpr size_t max_errors_of_a_failure = 16;

const Json& event_body(const Json& diagnostic) {
    return diagnostic["event"]["body"]["v0"];
}

/// What the host says as an error goes by, which tells nothing of its cause.
bool only_passes_on(std::string_view message) {
    constexpr std::string_view openings[] = {"escalating ", "VM call trapped",
                                             "contract call failed", "contract try_call failed",
                                             "failing with contract error"};
    return std::ranges::any_of(openings,
                               [&](std::string_view start) { return message.starts_with(start); });
}

}  // namespace

Json Diagnostics::decoded(size_t index) const {
    return decode_xdr("DiagnosticEvent", m_invoked.outcome.diagnostics[index]);
}

std::string Diagnostics::show_list(const Json& values, size_t first) const {
    std::vector<std::string> shown;
    for (size_t i = first; i < values.size(); ++i) {
        shown.push_back(show_json_value(values[i], m_names));
    }
    return join(shown);
}

/// A message is a string, or a vector of the string and its arguments.
std::string Diagnostics::show_message(const Json& data) const {
    if (data.contains("string")) return printable(data["string"].get<std::string>());
    if (!data.contains("vec") || data["vec"].empty()) return show_json_value(data, m_names);
    return show_message(data["vec"][0]) + ": " + show_list(data["vec"], 1);
}

std::vector<HostMessage> Diagnostics::errors_before(std::optional<size_t> mark) const {
    const std::vector<size_t>& marks = m_invoked.marks;
    const std::vector<Kind>& kinds = m_invoked.diagnostic_kinds;
    const size_t position = mark.value_or(marks.size());
    if (mark && position >= marks.size()) return {};
    const size_t earliest = position == 0 ? 0 : marks[position - 1];

    std::vector<HostMessage> errors;
    for (size_t end = mark ? marks[position] : kinds.size(); end > earliest; --end) {
        if (kinds[end - 1] == Kind::log) continue;
        if (kinds[end - 1] != Kind::error || errors.size() == max_errors_of_a_failure) break;
        const Json diagnostic = decoded(end - 1);
        const Json& body = event_body(diagnostic);
        std::string text = show_message(body["data"]);
        if (only_passes_on(text)) text.clear();
        errors.push_back({show_error(body["topics"].at(1).at("error")), std::move(text)});
    }
    std::ranges::reverse(errors);
    return errors;
}

std::string Diagnostics::arguments_before(size_t mark) const {
    if (mark >= m_invoked.marks.size() || m_invoked.marks[mark] == 0) return "…";
    const size_t index = m_invoked.marks[mark] - 1;
    if (m_invoked.diagnostic_kinds[index] != Kind::call) return "…";
    const Json diagnostic = decoded(index);
    // The host writes one argument as itself, and none as void.
    const Json& data = event_body(diagnostic)["data"];
    if (data == "void") return "";
    return data.contains("vec") ? show_list(data["vec"]) : show_json_value(data, m_names);
}

std::string Diagnostics::result_after(size_t mark) const {
    if (mark >= m_invoked.marks.size()) return "…";
    const size_t index = m_invoked.marks[mark];
    const std::vector<Kind>& kinds = m_invoked.diagnostic_kinds;
    if (index >= kinds.size() || kinds[index] != Kind::returned) return "…";
    return show_json_value(event_body(decoded(index))["data"], m_names);
}

record::Emitted Diagnostics::emitted(size_t index) const {
    const Json diagnostic = decoded(index);
    const Json& body = event_body(diagnostic);
    const Json& contract = diagnostic["event"]["contract_id"];
    const bool is_log = m_invoked.diagnostic_kinds[index] == Kind::log;
    return {.kind = is_log ? record::Emitted::Kind::log : record::Emitted::Kind::event,
            .contract = contract.is_null() ? "" : show_address(contract, m_names),
            .text = is_log ? show_message(body["data"])
                           : fmt::format("({}) {}", show_list(body["topics"]),
                                         show_json_value(body["data"], m_names)),
            .rolled_back = !is_log && !(diagnostic["in_successful_contract_call"].get<bool>() &&
                                        m_invoked.outcome.error.empty())};
}

void Diagnostics::add_emitted(record::Facts& facts) const {
    for (size_t end = m_invoked.diagnostic_kinds.size(); end > 0; --end) {
        const Kind kind = m_invoked.diagnostic_kinds[end - 1];
        if (kind != Kind::event && kind != Kind::log) continue;
        if (facts.emitted.size() == max_emitted) {
            ++facts.emitted_dropped;
        } else if (record::Emitted line = emitted(end - 1); !only_passes_on(line.text)) {
            facts.emitted.push_back(std::move(line));
        }
    }
    std::ranges::reverse(facts.emitted);
}

}  // namespace costprof::soroban::host

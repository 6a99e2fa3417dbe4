#include "soroban/host/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

constexpr size_t max_emitted = 200;
/// The only line that the host itself logs.
constexpr std::string_view host_log = "VM call trapped with HostError: ";
/// More than the host raises for any one failure.
constexpr size_t max_errors_of_a_failure = 16;

/// These messages report an error that is being passed on, and say nothing of its cause.
bool only_passes_on(std::string_view message) {
    constexpr std::string_view openings[] = {"escalating ", "VM call trapped",
                                             "contract call failed", "contract try_call failed",
                                             "failing with contract error"};
    return std::ranges::any_of(openings,
                               [&](std::string_view start) { return message.starts_with(start); });
}

}  // namespace

Event Diagnostics::decoded(size_t index) const {
    return read_event(m_invoked.outcome.diagnostics[index]);
}

std::string Diagnostics::show_list(const std::vector<Value>& values, size_t first) const {
    std::vector<std::string> shown;
    for (size_t i = first; i < values.size(); ++i) {
        shown.push_back(show_value(values[i], m_names));
    }
    return join(shown);
}

/// A message is a string, or a vector of the string and its arguments.
std::string Diagnostics::show_message(const Value& data) const {
    if (data.kind == Value::Kind::string) return printable(data.text);
    if (data.kind != Value::Kind::vector || data.items.empty()) return show_value(data, m_names);
    // The host gives the id as bytes.
    if (data.items.size() == 2 && data.items[0].text == "contract already exists" &&
        data.items[1].text.size() == Hash().size()) {
        Hash id{};
        std::ranges::copy(data.items[1].text, id.begin());
        return data.items[0].text + ": " + contract_address(id);
    }
    return show_message(data.items[0]) + ": " + show_list(data.items, 1);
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
        const Event event = decoded(end - 1);
        std::string text = show_message(event.data);
        if (only_passes_on(text)) text.clear();
        errors.push_back({event.error_after("error").value(), std::move(text)});
    }
    std::ranges::reverse(errors);
    return errors;
}

std::optional<std::vector<Value>> Diagnostics::argument_values(size_t mark, size_t count) const {
    if (mark >= m_invoked.marks.size() || m_invoked.marks[mark] == 0) return std::nullopt;
    const size_t index = m_invoked.marks[mark] - 1;
    if (m_invoked.diagnostic_kinds[index] != Kind::call) return std::nullopt;
    // The host writes one argument as itself, and none as void.
    Value data = decoded(index).data;
    return count == 1 ? std::vector{std::move(data)} : std::move(data.items);
}

std::optional<Value> Diagnostics::result_value(size_t mark) const {
    if (mark >= m_invoked.marks.size()) return std::nullopt;
    const size_t index = m_invoked.marks[mark];
    const std::vector<Kind>& kinds = m_invoked.diagnostic_kinds;
    if (index >= kinds.size() || kinds[index] != Kind::returned) return std::nullopt;
    return decoded(index).data;
}

std::string Diagnostics::arguments_before(size_t mark, size_t count) const {
    const auto arguments = argument_values(mark, count);
    if (!arguments) return "…";
    std::vector<std::string> shown;
    shown.reserve(arguments->size());
    for (const Value& argument : *arguments) {
        // No function takes a `()`, which is the same value.
        shown.push_back(argument.kind == Value::Kind::nothing ? "None"
                                                              : show_value(argument, m_names));
    }
    return join(shown);
}

std::string Diagnostics::result_after(size_t mark) const {
    const auto result = result_value(mark);
    return result ? show_value(*result, m_names) : "…";
}

std::vector<size_t> Diagnostics::events() const {
    std::vector<size_t> positions;
    for (size_t index = 0; index < m_invoked.diagnostic_kinds.size(); ++index) {
        if (m_invoked.diagnostic_kinds[index] == Kind::event) positions.push_back(index);
    }
    return positions;
}

record::Emitted Diagnostics::emitted(size_t index) const {
    const Event event = decoded(index);
    const bool is_log = m_invoked.diagnostic_kinds[index] == Kind::log;
    const bool is_kept = event.in_successful_contract_call && !m_invoked.outcome.error;
    return {.kind = is_log ? record::Emitted::Kind::log : record::Emitted::Kind::event,
            .contract = event.contract.empty() ? "" : show_address(event.contract, m_names),
            .text = is_log ? show_message(event.data)
                           : fmt::format("({}) {}", show_list(event.topics),
                                         show_value(event.data, m_names)),
            .rolled_back = !is_log && !is_kept};
}

void Diagnostics::add_emitted(record::Facts& facts) const {
    for (size_t end = m_invoked.diagnostic_kinds.size(); end > 0; --end) {
        const Kind kind = m_invoked.diagnostic_kinds[end - 1];
        if (kind != Kind::event && kind != Kind::log) continue;
        if (facts.emitted.size() == max_emitted) {
            ++facts.emitted_dropped;
        } else if (record::Emitted line = emitted(end - 1); !line.text.starts_with(host_log)) {
            facts.emitted.push_back(std::move(line));
        }
    }
    std::ranges::reverse(facts.emitted);
}

}  // namespace costprof::soroban::host

#include "soroban/rpc/recorded_failure.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/spec/show.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

struct RecordedFrame {
    std::string contract;
    std::string text;
};

/// The topics are `fn_call`, the contract's id and the function. One argument is the data itself.
std::optional<RecordedFrame> called_in(const Event& event) {
    Hash id{};
    if (!event.has_topic("fn_call") || event.topics.size() != 3 ||
        event.topics[1].text.size() != id.size())
        return std::nullopt;
    std::ranges::copy(event.topics[1].text, id.begin());
    const std::string contract = contract_address(id);
    const std::string arguments =
        event.data.kind == Value::Kind::nothing ? "" : " with " + show_value(event.data);
    return RecordedFrame{
        contract, fmt::format("{}.{}{}", contract, printable(event.topics[2].text), arguments)};
}

}  // namespace

std::string diagnostic_message(const Value& data) {
    std::string message;
    for (const Value& item : data.kind == Value::Kind::vector ? data.items : std::vector{data}) {
        message += message.empty() ? "" : " ";
        message += item.kind == Value::Kind::string ? escaped_text(item.text) : show_value(item);
    }
    return message;
}

std::vector<std::string> recorded_failure(const std::vector<Bytes>& events) {
    constexpr size_t most_errors = 4;
    std::vector<RecordedFrame> stack;
    std::vector<std::string> errors;
    for (const Bytes& xdr : events) {
        const Event event = read_event(xdr);
        if (!event.is_diagnostic) continue;
        const auto called = called_in(event);
        if (called || event.has_topic("fn_return")) {
            // The run went on, so earlier errors were caught, and their calls have ended.
            errors.clear();
            while (!stack.empty() && stack.back().contract != event.contract) stack.pop_back();
            if (called) stack.push_back(*called);
            if (!called && !stack.empty()) stack.pop_back();
        } else if (const auto error = event.error_after("error");
                   error && errors.size() < most_errors) {
            const std::string place =
                event.contract.empty() ? "" : " in " + short_address(event.contract);
            errors.push_back(
                fmt::format("{}{}: {}", error->text(), place, diagnostic_message(event.data)));
        }
    }
    if (errors.empty()) return {};
    std::vector<std::string> lines;
    lines.reserve(stack.size() + errors.size());
    for (const RecordedFrame& frame : stack)
        lines.push_back(std::string(2 * lines.size(), ' ') + frame.text);
    lines.insert(lines.end(), errors.begin(), errors.end());
    return lines;
}

}  // namespace costprof::soroban

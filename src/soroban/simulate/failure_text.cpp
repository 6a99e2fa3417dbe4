#include "soroban/simulate/failure_text.hpp"

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/spec/spec.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The first of the error events that end the run: earlier ones were caught.
std::optional<Event> first_error_event(const Outcome& outcome) {
    std::optional<Event> first;
    for (const Bytes& diagnostic : outcome.diagnostics) {
        Event event = read_event(diagnostic);
        if (event.has_topic("fn_call") || event.has_topic("fn_return")) {
            first.reset();
        } else if (!first && event.error_after("error")) {
            first = std::move(event);
        }
    }
    return first;
}

std::optional<SpecCase> named_contract_error(HostError error, const std::string& contract,
                                             const LedgerState& state) {
    if (error.type != ErrorType::contract || contract.empty()) return std::nullopt;
    const auto executable = find_executable(state, contract);
    const Bytes code = executable ? find_code(state, executable->code_hash) : Bytes{};
    return code.empty() ? std::nullopt : read_spec(code).find_error(error.code);
}

}  // namespace

std::string failure_text(const Outcome& outcome, const LedgerState& state, const Names& names) {
    if (state.session.stopped()) return "it was interrupted";
    const auto event = first_error_event(outcome);
    if (!event) return outcome.error_text();
    const HostError error = *event->error_after("error");
    const std::string place =
        event->contract.empty() ? "" : " in " + show_address(event->contract, names);
    if (const auto named = named_contract_error(error, event->contract, state)) {
        return printable(error.text() + " " + named->name + place +
                         (named->doc.empty() ? "" : " (" + named->doc + ")"));
    }
    return printable(error.text() + place) + ": " + show_value(event->data, names);
}

}  // namespace costprof::soroban

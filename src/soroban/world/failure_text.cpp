#include "soroban/world/failure_text.hpp"

#include <nlohmann/json.hpp>

#include "soroban/world/entries.hpp"
#include "soroban/world/show.hpp"
#include "soroban/world/spec.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// The first of the error events that end the run: earlier ones were caught. Null if there is none.
Json first_error_event(const Outcome& outcome) {
    Json first;
    for (const Bytes& diagnostic : outcome.diagnostics) {
        Json event = decode_xdr("DiagnosticEvent", diagnostic).at("event");
        const Json& topics = event.at("body").front().at("topics");
        const Json kind = topics.empty() ? Json() : topics[0];
        if (kind == Json{{"symbol", "fn_call"}} || kind == Json{{"symbol", "fn_return"}}) {
            first = nullptr;
        } else if (kind == Json{{"symbol", "error"}} && topics.size() == 2 &&
                   topics[1].contains("error") && first.is_null()) {
            first = std::move(event);
        }
    }
    return first;
}

std::optional<SpecCase> named_contract_error(const Json& error, const std::string& contract,
                                             const Chain& chain) {
    const auto executable = find_executable(chain, contract);
    const Bytes code = executable ? find_code(chain, executable->code_hash) : Bytes{};
    if (!error.contains("contract") || code.empty()) {
        return std::nullopt;
    }
    return read_spec(code).find_error(error["contract"]);
}

}  // namespace

std::string failure_text(const Outcome& outcome, const Chain& chain, const Names& names) {
    if (interrupt_requested) {
        return "it was interrupted";
    }
    const Json event = first_error_event(outcome);
    if (event.is_null()) {
        return outcome.error;
    }
    const Json& body = event.at("body").front();
    const Json& error = body.at("topics")[1]["error"];
    const Json& contract = event.at("contract_id");
    const std::string place = contract.is_null() ? "" : " in " + show_address(contract, names);
    const auto named =
        contract.is_null() ? std::nullopt : named_contract_error(error, contract, chain);
    if (named) {
        return printable(show_error(error) + " " + named->name + place +
                         (named->doc.empty() ? "" : " (" + named->doc + ")"));
    }
    return printable(show_error(error) + place) + ": " + show_json_value(body.at("data"), names);
}

}  // namespace costprof::soroban

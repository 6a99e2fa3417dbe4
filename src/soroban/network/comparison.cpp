#include "soroban/network/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/world/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

std::string result_code_of(Verdict verdict) {
    switch (verdict) {
        case Verdict::success:
            return "success";
        case Verdict::trapped:
            return "trapped";
        case Verdict::resource_limit_exceeded:
            return "resource_limit_exceeded";
        case Verdict::entry_archived:
            return "entry_archived";
        case Verdict::insufficient_refundable_fee:
            return "insufficient_refundable_fee";
    }
    return {};
}

/// The hash of an `InvokeHostFunctionSuccessPreImage`.
Hash success_hash_of(const Outcome& outcome) {
    Bytes preimage = outcome.result.value_or(Bytes{});
    append_xdr(preimage, static_cast<uint32_t>(outcome.events.size()));
    for (const Bytes& event : outcome.events) {
        preimage.insert(preimage.end(), event.begin(), event.end());
    }
    return sha256(preimage);
}

std::string in_capitals(std::string code) {
    std::ranges::transform(code, code.begin(),
                           [](unsigned char c) { return static_cast<char>(std::toupper(c)); });
    return code;
}

}  // namespace

std::string describe_receipt(const Receipt& receipt) {
    if (receipt.code == "success") {
        return receipt.returned.empty() ? "SUCCESS" : "SUCCESS, returned " + receipt.returned;
    }
    std::string text = in_capitals(receipt.code);
    if (!receipt.reached_operation) {
        return text + ", before any contract ran";
    }
    if (!receipt.error.empty()) {
        text += ", " + receipt.error;
    }
    if (receipt.code != "trapped" && !receipt.message.empty()) {
        text += " (" + printable(receipt.message) + ")";
    }
    return text;
}

Receipt receipt_of(const Outcome& outcome, Verdict verdict) {
    Receipt receipt{.code = result_code_of(verdict), .reached_operation = true};
    Json events = Json::array();
    for (const Bytes& event : outcome.diagnostics) {
        events.push_back(decode_xdr("DiagnosticEvent", event));
    }
    read_diagnostics(receipt, events);
    receipt.message.clear();
    if (verdict == Verdict::success) {
        receipt.success_hash = success_hash_of(outcome);
        receipt.returned = show_value(*outcome.result);
    } else if (verdict != Verdict::entry_archived) {
        receipt.error = outcome.error;
    }
    return receipt;
}

std::optional<std::string> divergence(const Receipt& network, const Receipt& ours) {
    const bool knows_error = !network.error.empty() || network.metrics;
    if (network.code != ours.code || (knows_error && network.error != ours.error)) {
        return fmt::format("the network had {}, and this run has {}", describe_receipt(network),
                           describe_receipt(ours));
    }
    if (network.success_hash != ours.success_hash) {
        return "both succeeded, but with different results or events";
    }
    if (network.code == "trapped" && network.first_error && ours.first_error &&
        network.first_error != ours.first_error) {
        return fmt::format("on the network the first error was {} in {}, and here it is {} in {}",
                           network.first_error->error, network.first_error->contract,
                           ours.first_error->error, ours.first_error->contract);
    }
    return std::nullopt;
}

}  // namespace costprof::soroban

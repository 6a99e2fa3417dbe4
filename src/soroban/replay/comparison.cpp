#include "soroban/replay/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/spec/show.hpp"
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
    if (receipt.succeeded()) {
        return receipt.returned.empty() ? "SUCCESS" : "SUCCESS, returned " + receipt.returned;
    }
    std::string text = in_capitals(receipt.result.name);
    if (!receipt.result.reached_operation) {
        return text + ", before any contract ran";
    }
    if (receipt.error) {
        text += ", " + receipt.error->text();
    }
    if (receipt.result.name != "trapped" && !receipt.message.empty()) {
        text += " (" + printable(receipt.message) + ")";
    }
    return text;
}

Receipt receipt_of(const Outcome& outcome, Verdict verdict) {
    Receipt receipt{.result = {.name = result_code_of(verdict), .reached_operation = true}};
    add_diagnostics(receipt, outcome.diagnostics);
    receipt.message.clear();
    if (verdict == Verdict::success) {
        receipt.result.success_hash = success_hash_of(outcome);
        receipt.returned = show_value(*outcome.result);
    } else if (verdict != Verdict::entry_archived) {
        receipt.error = outcome.error;
    }
    return receipt;
}

std::optional<std::string> divergence(const Receipt& network, const Receipt& ours) {
    const bool knows_error = network.error || network.metrics;
    if (network.result.name != ours.result.name || (knows_error && network.error != ours.error)) {
        return fmt::format("the network had {}, and this run has {}", describe_receipt(network),
                           describe_receipt(ours));
    }
    if (network.result.success_hash != ours.result.success_hash) {
        return "both succeeded, but with different results or events";
    }
    if (network.result.name == "trapped" && network.first_error && ours.first_error &&
        network.first_error != ours.first_error) {
        return fmt::format("on the network the first error was {} in {}, and here it is {} in {}",
                           network.first_error->error.text(), network.first_error->contract,
                           ours.first_error->error.text(), ours.first_error->contract);
    }
    return std::nullopt;
}

}  // namespace costprof::soroban

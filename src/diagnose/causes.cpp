#include "diagnose/causes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "diagnose/panic_kind.hpp"
#include "diagnose/places.hpp"
#include "diagnose/words.hpp"
#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::diagnose {

namespace {

bool has_frame_in(const symbols::InlineStack& frames,
                  std::initializer_list<std::string_view> paths) {
    return std::ranges::any_of(frames, [&](const symbols::SourceFrame& frame) {
        return mentions(frame.function->demangled, paths);
    });
}

/// The type that the SDK's frames were converting a value to; empty if they do not show it.
std::string wanted_type(const symbols::InlineStack& frames) {
    for (const symbols::SourceFrame& frame : frames) {
        const auto types = symbols::generic_arguments(frame.function->instance);
        if (types.empty()) continue;
        if (frame.function->name.starts_with("Result::unwrap")) return types.front();
        const std::string_view name = frame.function->without_type();
        if (is_one_of(name, {"get", "get_unchecked", "invoke_contract"})) return types.back();
    }
    return "";
}

std::string with_missing_fields(std::string text, const record::Inputs& inputs) {
    if (inputs.missing_fields.empty()) return text;
    return fmt::format("{}; `{}` {} missing", text, fmt::join(inputs.missing_fields, "` and `"),
                       inputs.missing_fields.size() == 1 ? "is" : "are");
}

/// The input that the frames were converting.
std::string converted_input(const symbols::InlineStack& frames, const record::Inputs& inputs) {
    if (has_frame_in(frames, {"soroban_sdk::storage::"})) return inputs.stored;
    if (has_frame_in(frames, {"invoke_contract"})) return inputs.returned;
    if (has_frame_in(frames, {"soroban_sdk::vec::", "soroban_sdk::map::", "soroban_sdk::iter::"})) {
        return inputs.item;
    }
    return "";
}

void say_cause(std::string cause, Diagnosis& found) {
    if (found.message == describe(Panic::bad_argument)) found.message.clear();
    if (found.message.empty()) {
        found.message = std::move(cause);
    } else {
        found.details.push_back(std::move(cause));
    }
}

void explain_conversion(const symbols::InlineStack& frames, const record::Inputs& inputs,
                        Diagnosis& found) {
    const std::string input = converted_input(frames, inputs);
    if (input.empty()) return;
    const std::string type = wanted_type(frames);
    const std::string text = fmt::format("{}, and the contract wants {}", input,
                                         type.empty() ? "another type" : with_article(type));
    const bool is_item = input == inputs.item;
    say_cause(is_item ? text : with_missing_fields(text, inputs), found);
    if (is_item && inputs.is_bad_item) found.details.push_back(inputs.bad_argument);
}

/// Optimised code may share one trap between a conversion and the `unwrap` of its result. Nothing
/// was left to convert if the key was absent, or if `None` fits the type.
bool is_really_unwrap(const symbols::InlineStack& frames, const record::Inputs& inputs) {
    if (has_frame_in(frames, {"soroban_sdk::storage::"}) && !inputs.absent.empty()) return true;
    return inputs.is_void && !converted_input(frames, inputs).empty() &&
           wanted_type(frames).starts_with("Option<");
}

void explain_trap(SymbolizedRecord& symbolized, const record::Inputs& inputs, Diagnosis& found) {
    const symbols::InlineStack frames = frames_below_culprit(symbolized, found.stack);
    const bool is_unknown = found.label == "[TRAP: Unreachable]";
    const bool converts = found.label == label_of(Panic::bad_argument);
    if ((is_unknown || converts) && !inputs.bad_argument.empty() && !inputs.is_bad_item) {
        found.label = label_of(Panic::bad_argument);
        say_cause(inputs.bad_argument, found);
        return;
    }
    if (converts && is_really_unwrap(frames, inputs)) {
        found.label = label_of(Panic::unwrap);
        found.message = describe(Panic::unwrap);
    } else if (converts) {
        explain_conversion(frames, inputs, found);
        return;
    }
    if (!is_unknown && found.label != label_of(Panic::unwrap)) return;
    if (!inputs.absent.empty()) found.details.push_back(inputs.absent);
    // Only one of the two is set. Without a kind, the last value is the best lead.
    const std::string last = inputs.stored + inputs.returned;
    if (!last.empty() && (inputs.is_void || !inputs.missing_fields.empty())) {
        found.details.push_back(with_missing_fields(last, inputs));
    }
}

}  // namespace

void add_cause(SymbolizedRecord& symbolized, const record::Failure& failure, Diagnosis& found) {
    using record::FailureKind;
    const record::Inputs& inputs = failure.inputs;
    if (failure.kind == FailureKind::unreachable) explain_trap(symbolized, inputs, found);
    if (failure.kind != FailureKind::contract_error && failure.kind != FailureKind::host_error)
        return;
    if (!inputs.absent.empty()) found.details.push_back(inputs.absent);
    // Older SDKs have the host refuse a struct with other fields.
    if (failure.kind == FailureKind::host_error && !inputs.missing_fields.empty()) {
        found.details.push_back(with_missing_fields(inputs.stored + inputs.returned, inputs));
    }
}

}  // namespace costprof::diagnose

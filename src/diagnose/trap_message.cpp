#include "diagnose/trap_message.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "diagnose/panic_site.hpp"
#include "diagnose/places.hpp"
#include "diagnose/rust_panics.hpp"
#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

struct MessagePrefix {
    std::string_view text;
    Panic kind;
};

/// The first match wins.
constexpr auto message_prefixes = std::to_array<MessagePrefix>({
    // Rust
    {"attempt to divide by zero", Panic::division_by_zero},
    {"attempt to calculate the remainder with a divisor of zero", Panic::division_by_zero},
    {"index out of bounds", Panic::out_of_bounds},
    {"range start index", Panic::out_of_bounds},
    {"range end index", Panic::out_of_bounds},
    {"slice index starts at", Panic::out_of_bounds},
    {"called `Option::unwrap()`", Panic::unwrap},
    {"called `Result::unwrap", Panic::unwrap},
    {"assertion failed", Panic::assertion},
    {"assertion `", Panic::assertion},
    {"failed to decode call arguments", Panic::bad_argument},
    // Motoko
    {"arithmetic overflow", Panic::overflow},
    {"Natural subtraction underflow", Panic::overflow},
    {"losing precision", Panic::overflow},
    {"division by zero", Panic::division_by_zero},
    {"Array index out of bounds", Panic::out_of_bounds},
    {"Blob index out of bounds", Panic::out_of_bounds},
    {"pattern failed", Panic::unwrap},
    {"IDL error", Panic::bad_argument},
});

std::optional<Panic> kind_of_text(std::string_view text) {
    for (const MessagePrefix& prefix : message_prefixes) {
        if (text.starts_with(prefix.text)) return prefix.kind;
    }
    const bool overflows = text.starts_with("attempt to ") && text.ends_with(" with overflow");
    return overflows ? std::optional(Panic::overflow) : std::nullopt;
}

/// Takes ":123" off the end.
uint32_t take_number(std::string_view& place) {
    const size_t colon = place.rfind(':');
    if (colon == std::string_view::npos) return 0;
    uint32_t number = 0;
    std::from_chars(place.data() + colon + 1, place.data() + place.size(), number);
    place = place.substr(0, colon);
    return number;
}

bool is_file(const symbols::SourceFile* file, std::string_view reported) {
    return file != nullptr &&
           (file->built_at.ends_with(reported) || reported.ends_with(file->built_at));
}

/// The message has the right line even where several panics share their code.
bool move_to_reported_line(SymbolizedRecord& symbolized, Stack& stack, const TrapMessage& message) {
    const auto culprit = find_culprit(symbolized, stack);
    if (!culprit || message.line == 0) return false;
    symbols::SourceFrame& frame = stack[culprit->activation].inline_stack[culprit->frame];
    // Keep the frame if it has that line already, or if the reported position is outside its
    // function, as with `#[track_caller]`.
    if (frame.line == message.line || !is_file(frame.function->file, message.file) ||
        message.line < frame.function->line) {
        return frame.line == message.line;
    }
    frame = {frame.function, frame.function->file, message.line, message.column};
    return true;
}

bool passes_through(const Stack& stack, std::initializer_list<std::string_view> names) {
    return std::any_of(stack.begin(), stack.end(), [&](const Activation& frame) {
        return !frame.inline_stack.empty() &&
               is_one_of(frame.inline_stack.front().function->name, names);
    });
}

}  // namespace

TrapMessage read_trap_message(std::string_view message) {
    TrapMessage read{.text = std::string(message)};
    constexpr std::string_view opening = "Panicked at '";
    constexpr std::string_view closing = "', ";
    const size_t end = message.rfind(closing);
    if (message.starts_with(opening) && end != std::string_view::npos && end >= opening.size()) {
        read.text = message.substr(opening.size(), end - opening.size());
        std::string_view place = message.substr(end + closing.size());
        read.column = take_number(place);
        read.line = take_number(place);
        read.file = place;
    }
    read.kind = kind_of_text(read.text);
    return read;
}

std::optional<Panic> kind_of_code(SymbolizedRecord& symbolized, const Stack& stack) {
    if (const auto kind = panic_in_library(frames_below_culprit(symbolized, stack))) return kind;
    const auto culprit = find_culprit(symbolized, stack);
    if (!culprit) return std::nullopt;
    const Activation& activation = stack[culprit->activation];
    const symbols::SourceFrame& frame = activation.inline_stack[culprit->frame];
    const std::string* text = source_of(symbolized, activation.node, frame);
    if (text == nullptr) return std::nullopt;
    const Tokens tokens(*text);
    const auto written = panic_at(tokens, tokens.at(frame.line, frame.column));
    return written ? std::optional(written->kind) : std::nullopt;
}

void explain_trap_message(SymbolizedRecord& symbolized, Diagnosis& found) {
    const TrapMessage message = read_trap_message(found.message);
    Stack& stack = found.stack;
    const bool unwraps = passes_through(stack, {"expect_failed", "unwrap_failed"});
    if (!stack.empty() && symbolized.is_wasm(stack.back().node)) {
        cut_at_panic_helper(symbolized, stack);
        const bool inferred = move_to_cause(symbolized, stack.back()) > Evidence::own_code;
        const bool placed = move_to_reported_line(symbolized, stack, message);
        if (inferred && !placed && stack.back().inline_stack.back().line != 0) {
            add_doubt(found, "the line is that of the code that ran last");
        }
    }

    std::optional<Panic> kind = message.kind;
    if (!kind && message.line != 0) kind = kind_of_code(symbolized, stack);
    if (!kind && message.line != 0) {
        kind = unwraps ? Panic::unwrap : Panic::explicit_panic;
        if (!unwraps) add_doubt(found, "an `assert!` with a message would look the same");
    }
    if (kind == Panic::unwrap && !find_culprit(symbolized, stack) &&
        mentions(message.text, {"Err"})) {
        kind = Panic::bad_argument;
    }
    found.label = label_of(kind.value_or(Panic::explicit_panic));
    found.message = message.text;
}

}  // namespace costprof::diagnose

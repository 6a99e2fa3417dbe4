#include "diagnose/panic_kind.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

struct PanicText {
    std::string_view name;
    std::string_view sentence;
};

/// In the order of `Panic`.
constexpr auto panic_texts = std::to_array<PanicText>({
    {"Overflow", "the result does not fit its integer type"},
    {"DivisionByZero", "the divisor is zero"},
    {"OutOfBounds", "the index or range is out of bounds"},
    {"Unwrap", "a `None` or an `Err` was unwrapped"},
    {"Assert", "the assertion does not hold"},
    {"Explicit", "the contract panicked"},
    {"BadArgument", "an argument, a stored value or a result is not of the expected type"},
});

std::string_view method_of(const symbols::SourceFrame& frame) {
    const std::string_view name = frame.function->name;
    return name.substr(name.rfind(':') + 1);
}

bool is_unwrapping(const symbols::SourceFrame& frame) {
    const std::string_view name = frame.function->name;
    return (name.starts_with("Option::") || name.starts_with("Result::")) &&
           is_one_of(method_of(frame),
                     {"unwrap", "expect", "unwrap_err", "expect_err", "unwrap_optimized"});
}

bool is_sdk_frame(const symbols::SourceFrame& frame) {
    return frame.function->role != symbols::Role::library ||
           mentions(frame.function->demangled, {"soroban_sdk::", "ic_cdk::"});
}

std::optional<Panic> panic_in_core(const symbols::SourceFrame& frame) {
    // The symbol of an integer's method may name only the type.
    const symbols::SourceFile* file = frame.function->file;
    const bool is_standard =
        file != nullptr && file->owner == symbols::SourceFile::Owner::standard_library;
    if (!is_standard && !mentions(frame.function->demangled, {"core::", "alloc::"}))
        return std::nullopt;
    std::string_view method = method_of(frame);
    if (method.ends_with("_assign")) method.remove_suffix(7);
    if (is_one_of(method, {"index", "index_mut", "copy_from_slice", "split_at", "split_at_mut"})) {
        return Panic::out_of_bounds;
    }
    if (is_one_of(method, {"div", "rem", "div_ceil", "div_euclid", "rem_euclid"})) {
        return Panic::division_by_zero;
    }
    // Not `Iterator::sum`, which also runs the closures that feed it.
    if (frame.function->name.ends_with("::sum::{closure}") ||
        frame.function->name.ends_with("::product::{closure}")) {
        return Panic::overflow;
    }
    if (is_one_of(method, {"add", "sub", "mul", "neg", "shl", "shr", "pow", "abs"}) &&
        !mentions(frame.function->demangled, {"::ptr::"})) {
        return Panic::overflow;
    }
    return std::nullopt;
}

}  // namespace

std::string label_of(Panic panic) {
    return "[PANIC: " + std::string(panic_texts[static_cast<size_t>(panic)].name) + "]";
}

std::string describe(Panic panic) {
    return std::string(panic_texts[static_cast<size_t>(panic)].sentence);
}

std::optional<Panic> panic_in_library(std::span<const symbols::SourceFrame> frames) {
    for (size_t i = 0; i < frames.size(); ++i) {
        const bool called_by_sdk = i > 0 && is_sdk_frame(frames[i - 1]);
        if (is_unwrapping(frames[i])) {
            // The SDKs unwrap a `Result` only to convert a value.
            const bool converts = called_by_sdk && frames[i].function->name.starts_with("Result::");
            return converts ? Panic::bad_argument : Panic::unwrap;
        }
        // A function whose name starts with "try_" hands a failed conversion to its caller.
        if (called_by_sdk && !method_of(frames[0]).starts_with("try_") &&
            method_of(frames[i]).starts_with("try_from_val")) {
            return Panic::bad_argument;
        }
        if (const auto panic = panic_in_core(frames[i])) return panic;
    }
    return std::nullopt;
}

bool raises_panics(const symbols::Function& function) {
    return function.role == symbols::Role::library &&
           (mentions(function.demangled, {"panic", "rust_begin_unwind", "rust_end_short_backtrace",
                                          "ic_cdk::api::trap", "ic0::"}) ||
            function.name.ends_with("_fail") || function.name.ends_with("_failed"));
}

}  // namespace costprof::diagnose

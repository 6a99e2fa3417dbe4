#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string_view>
#include <utility>

#include "support/setting.hpp"

namespace costprof {

/// Bad input. The message names the cause and the fix, and may hold placeholders for settings.
/// The command prints it and exits with 2.
class InputError : public std::runtime_error {
public:
    template <typename... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

/// Runs `work` and returns its result. Prefixes any `InputError` with `context`, if not empty.
template <typename Work>
decltype(auto) with_context(std::string_view context, const Work& work) {
    try {
        return work();
    } catch (const InputError& error) {
        if (context.empty()) throw;
        throw InputError("{}: {}", context, error.what());
    }
}

}  // namespace costprof

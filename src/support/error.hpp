#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace costprof {

/// Bad input. The message names the cause and the fix; the command prints it and exits with 2.
class InputError : public std::runtime_error {
public:
    template <typename... Args>
    explicit InputError(fmt::format_string<Args...> message, Args&&... args)
        : std::runtime_error(fmt::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace costprof

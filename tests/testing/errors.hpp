#pragma once

#include <string>

#include "support/error.hpp"

namespace costprof::testing {

/// The message of the `InputError` that `work` throws, or "no error".
template <typename Work>
std::string error_of(Work&& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace costprof::testing

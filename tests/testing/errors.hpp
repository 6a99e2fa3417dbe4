#pragma once

#include <string>

#include "support/error.hpp"

namespace costprof::testing {

/// The `InputError` that `work` throws, as the command would print it; or "no error".
template <typename Work>
std::string error_of(Work&& work) {
    try {
        work();
    } catch (const InputError& error) {
        return spell_settings(error.what(), Spelling::flag);
    }
    return "no error";
}

}  // namespace costprof::testing

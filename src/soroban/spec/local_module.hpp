#pragma once

// A module from a file, checked and ready to upload.

#include <filesystem>
#include <memory>

#include "record/record.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/hash.hpp"
#include "support/error.hpp"

namespace costprof::soroban {

constexpr const char* constructor_name = "__constructor";

struct LocalModule {
    /// The file as it was given, with the hash of `released`.
    record::Code code;
    Bytes released;
    Hash hash{};
    Spec spec;
    uint32_t protocol = 0;
};

/// Valid Wasm that is not a Soroban contract. A build folder may hold such files.
class NotAContract : public InputError {
public:
    using InputError::InputError;
};

/// Errors name the file and the fix.
std::shared_ptr<const LocalModule> load_module(const std::filesystem::path& file);
std::shared_ptr<const LocalModule> load_module(const std::shared_ptr<const Bytes>& bytes,
                                               const std::filesystem::path& file);

/// The module's spec. An exported function that it lacks is added, with arguments of any type
/// called `arg0`, `arg1` and so on.
Spec callable_spec(ByteView module);

}  // namespace costprof::soroban

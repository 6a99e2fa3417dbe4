#pragma once

// The code that takes the place of a test's native contracts.

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "soroban/ledger/ledger.hpp"
#include "soroban/spec/local_module.hpp"

namespace costprof::soroban {

/// A module as a ledger holds it.
struct UploadedCode {
    record::Code code;
    Hash hash{};
    std::shared_ptr<const Bytes> entry;
    /// The oldest that it runs on.
    uint32_t protocol = 0;
    bool has_constructor = false;
};

UploadedCode uploaded(const LocalModule& module);
/// For a module of the profiler's own making.
UploadedCode uploaded(Bytes generated);

struct TestContracts {
    /// The project's modules.
    std::map<Hash, UploadedCode> modules;
    /// The module that each native type is compiled into. Any other type is a mock.
    std::map<std::string, Hash> by_type;
    /// Signs where a test mocks that.
    UploadedCode stand_in;
};

}  // namespace costprof::soroban

#pragma once

// The code that takes the place of a test's native contracts.

#include <map>
#include <memory>
#include <optional>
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

/// A file that tests import and upload themselves.
struct ImportedCode {
    std::string name;
    /// Among the project's modules: the same package, as it is now and with its symbols.
    std::optional<Hash> rebuilt;
};

struct TestContracts {
    /// The project's modules.
    std::map<Hash, UploadedCode> modules;
    /// The module that each native type is compiled into. Any other type is a mock.
    std::map<std::string, Hash> by_type;
    /// Those that are not among `modules`.
    std::map<Hash, ImportedCode> imported;
    /// Signs where a test mocks that.
    UploadedCode stand_in;
};

}  // namespace costprof::soroban

#pragma once

// Reads the logs that bridge/probe leaves, one for each test.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "soroban/capture/captured_call.hpp"

namespace costprof::soroban {

struct TestLog {
    std::filesystem::path file;
    /// As Cargo prints it.
    std::string test;
    std::string package;
    /// The test program, and where it ran.
    std::filesystem::path program;
    std::filesystem::path directory;

    size_t calls = 0;
    std::set<std::string> native_types;
    bool uses_as_contract = false;
    /// Whether it made more calls than were kept.
    bool is_capped = false;
    /// Whether a panic passed through an `Env`, and whether its thread ended.
    bool has_panicked = false;
    bool has_ended = false;
    /// As for a call, if any.
    bool drew_without_seed = false;
};

/// The logs in a folder, in the order of their tests' names.
std::vector<TestLog> list_test_logs(const std::filesystem::path& folder);

/// Gives a log's calls in order of time. One that the test's end cut short is left out.
class CallReader {
public:
    /// Holds each code entry once, for all tests.
    using CodeFiles = std::map<std::filesystem::path, std::shared_ptr<const Bytes>>;

    CallReader(const TestLog& log, CodeFiles& code);

    std::optional<CapturedCall> next();

private:
    std::filesystem::path m_folder;
    CodeFiles& m_code;
    Bytes m_log;
    size_t m_position = 0;
    std::map<Bytes, LedgerEntry> m_entries;
};

}  // namespace costprof::soroban

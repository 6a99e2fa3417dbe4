#pragma once

// Reads the host's diagnostic events: what was emitted, and the messages around each mark.

#include <string>
#include <vector>

#include "soroban/host/invoke.hpp"
#include "soroban/spec/names.hpp"
#include "soroban/xdr/value.hpp"

namespace costprof::soroban::host {

struct HostMessage {
    HostError error;
    /// Empty if it only passes an error on.
    std::string text;
};

class Diagnostics {
public:
    Diagnostics(const Invoked& invoked, const Names& names) : m_invoked(invoked), m_names(names) {}

    /// The errors that the host raised just before a mark, oldest first. With no mark: at the end.
    [[nodiscard]] std::vector<HostMessage> errors_before(std::optional<size_t> mark) const;
    /// Of the call whose frame began at a mark, and of the one that ended there.
    [[nodiscard]] std::string arguments_before(size_t mark, size_t count) const;
    [[nodiscard]] std::string result_after(size_t mark) const;

    /// The same as values; nothing if the host did not log them.
    [[nodiscard]] std::optional<std::vector<Value>> argument_values(size_t mark,
                                                                    size_t count) const;
    [[nodiscard]] std::optional<Value> result_value(size_t mark) const;

    /// The positions of the events, rolled back or not.
    [[nodiscard]] std::vector<size_t> events() const;
    [[nodiscard]] record::Emitted emitted(size_t index) const;

    /// The latest events and logs.
    void add_emitted(record::Facts& facts) const;

private:
    using Kind = hosts::DiagnosticKind;

    [[nodiscard]] Event decoded(size_t index) const;
    [[nodiscard]] std::string show_list(const std::vector<Value>& values, size_t first = 0) const;
    [[nodiscard]] std::string show_message(const Value& data) const;

    const Invoked& m_invoked;
    const Names& m_names;
};

}  // namespace costprof::soroban::host

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "debug/modules.hpp"

namespace costprof::debug {

/// A failure, in the words that its profile has.
struct ExplainedFailure {
    /// "[PANIC: Overflow]".
    std::string label;
    std::string message;
    std::vector<std::string> details;
    /// The contract's own frame that caused it, if its line is known.
    std::optional<symbols::SourceFrame> culprit;

    [[nodiscard]] std::optional<SourceLine> line() const;
};

/// `failure` is one of the record's run. Null is a caught one that the record had no room for.
ExplainedFailure explain(const record::Record& record, const record::Failure* failure,
                         symbols::SymbolStore& store);

}  // namespace costprof::debug

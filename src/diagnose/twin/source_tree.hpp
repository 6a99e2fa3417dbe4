#pragma once

// What ran, in terms of the source: the debug twins' calls of the contracts' own functions, and the
// lines that each call executed.

#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "diagnose/activation.hpp"
#include "diagnose/symbolized_record.hpp"

namespace costprof::diagnose {

/// Equal for one function of the source, in a module and its twin, whatever its generic arguments.
using FunctionKey = std::tuple<uint32_t, std::string_view, std::string_view>;
FunctionKey key_of(const symbols::Function& function);

struct SourceCall;

/// A position within a call. The line is 0 if it is not known.
struct SourcePlace {
    const SourceCall* call = nullptr;
    const symbols::SourceFile* file = nullptr;
    uint32_t line = 0;
    uint32_t column = 0;

    auto operator<=>(const SourcePlace&) const = default;

    /// In the twin's node that holds the call.
    [[nodiscard]] Activation activation() const;
    /// The place in `outer` that led here, or this one if it is in `outer`; else null.
    [[nodiscard]] const SourcePlace* within(const SourceCall& outer) const;
};

/// One function, as called from one place. A root stands for a whole invocation.
struct SourceCall {
    struct Line {
        const symbols::SourceFile* file = nullptr;
        uint64_t runs = 0;
        std::set<uint32_t> columns;
    };

    /// Has no call in a root.
    SourcePlace called_at;
    const symbols::Function* function = nullptr;
    /// The twin's node, and the frames there that this one is inlined into.
    record::NodeId node = record::root_node;
    symbols::InlineStack around;
    uint64_t calls = 0;
    /// By file and line number.
    std::map<std::pair<std::string_view, uint32_t>, Line> lines;
    std::vector<const SourceCall*> children;

    [[nodiscard]] bool is_root() const { return called_at.call == nullptr; }
};

class SourceTree {
public:
    explicit SourceTree(SymbolizedRecord& symbolized);

    /// The innermost own frame at a twin's instruction, or in its callers.
    SourcePlace place_of(record::Position position);
    /// For any of a twin's nodes.
    [[nodiscard]] const SourceCall& root_of(record::NodeId node) const;
    /// Whether any twin ran the function, which may be a library's. Slow on first use.
    bool has_run(const symbols::Function& function);

private:
    /// Whether the node's function can hold any of the contract's own code.
    bool may_be_own(record::NodeId node);
    void count_lines(record::NodeId node);
    SourceCall& call_of(const SourcePlace& caller, record::NodeId node,
                        std::span<const symbols::SourceFrame> frames);

    SymbolizedRecord& m_symbolized;
    std::deque<SourceCall> m_calls;
    std::map<std::pair<SourcePlace, const symbols::Function*>, SourceCall*> m_known;
    /// By a twin's node: where it was called.
    std::vector<SourcePlace> m_callers;
    std::set<FunctionKey> m_functions_run;
};

}  // namespace costprof::diagnose

#include "diagnose/places.hpp"

#include <algorithm>

#include "diagnose/panic_kind.hpp"

namespace costprof::diagnose {
namespace {

/// Where the innermost contract's frames begin.
size_t first_of_contract(const SymbolizedRecord& symbolized, const Stack& stack) {
    size_t first = stack.size();
    while (first > 0) {
        if (symbolized.is_entry(stack[--first].node)) break;
    }
    return first;
}

}  // namespace

const symbols::SourceFrame* own_frame(const symbols::InlineStack& inline_stack) {
    const auto own = std::find_if(inline_stack.rbegin(), inline_stack.rend(),
                                  [](const auto& frame) { return !frame.is_library(); });
    return own == inline_stack.rend() ? nullptr : &*own;
}

void cut_at_panic_helper(const SymbolizedRecord& symbolized, Stack& stack) {
    size_t kept = stack.size();
    for (size_t i = stack.size(); i > 0 && !symbolized.is_entry(stack[i - 1].node); --i) {
        if (raises_panics(*stack[i - 1].inline_stack.front().function)) kept = i - 1;
    }
    stack.resize(kept);
}

std::optional<Position> find_culprit(const SymbolizedRecord& symbolized, const Stack& stack) {
    const size_t first = first_of_contract(symbolized, stack);
    for (size_t i = stack.size(); i-- > first;) {
        const symbols::InlineStack& inline_stack = stack[i].inline_stack;
        const symbols::SourceFrame* own = own_frame(inline_stack);
        if (own == nullptr) continue;
        // An export that calls generated code is itself a wrapper that an SDK's macro wrote.
        const bool wraps = i == first && own == inline_stack.data() && inline_stack.size() > 1 &&
                           inline_stack[1].function->role == symbols::Role::generated;
        if (!wraps && own->is_own())
            return Position{i, static_cast<size_t>(own - inline_stack.data())};
    }
    return std::nullopt;
}

symbols::InlineStack frames_below_culprit(const SymbolizedRecord& symbolized, const Stack& stack) {
    const auto culprit = find_culprit(symbolized, stack);
    const size_t first = culprit ? culprit->activation : first_of_contract(symbolized, stack);
    symbols::InlineStack frames;
    for (size_t i = first; i < stack.size(); ++i) {
        const symbols::InlineStack& inline_stack = stack[i].inline_stack;
        const auto skipped = static_cast<ptrdiff_t>(culprit && i == first ? culprit->frame + 1 : 0);
        frames.insert(frames.end(), inline_stack.begin() + skipped, inline_stack.end());
    }
    return frames;
}

const std::string* source_of(SymbolizedRecord& symbolized, record::NodeId node,
                             const symbols::SourceFrame& frame) {
    return frame.file != nullptr ? symbolized.symbols(node).source(*frame.file) : nullptr;
}

void add_doubt(Diagnosis& found, std::string_view doubt) {
    if (!found.doubt.empty()) found.doubt += "; ";
    found.doubt += doubt;
}

void add_merged_origins(SymbolizedRecord& symbolized, const Activation& at, Diagnosis& found) {
    symbols::Symbolizer& module = symbolized.symbols(at.node);
    const symbols::SourceFrame* shown = own_frame(at.inline_stack);
    if (shown == nullptr || module.is_certain(at.offset)) return;
    const auto others = module.other_inline_stacks(at.offset);
    const size_t known = found.candidates.size();
    for (const symbols::InlineStack& other : others) {
        const symbols::SourceFrame* own = own_frame(other);
        if (own == nullptr || own->line == 0) continue;
        const auto same_line = [&](const Candidate& other_line) {
            return other_line.frame.file == own->file && other_line.frame.line == own->line;
        };
        if (!same_line({at.node, *shown}) &&
            std::none_of(found.candidates.begin(), found.candidates.end(), same_line)) {
            found.candidates.push_back({at.node, *own});
        }
    }
    add_doubt(found, found.candidates.size() > known
                         ? "the optimiser fused this line's code with another's"
                         : "the optimiser rewrote this code, so the line may be a neighbour's");
}

}  // namespace costprof::diagnose

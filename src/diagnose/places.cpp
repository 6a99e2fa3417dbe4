#include "diagnose/places.hpp"

#include <algorithm>

namespace costprof::diagnose {
namespace {

/// Where the innermost contract's frames begin.
size_t first_of_contract(const Run& run, const Stack& stack) {
    size_t first = stack.size();
    while (first > 0) {
        if (run.is_entry(stack[--first].node)) break;
    }
    return first;
}

}  // namespace

const symbols::SourceFrame* own_frame(const symbols::Chain& chain) {
    const auto own = std::find_if(chain.rbegin(), chain.rend(),
                                  [](const auto& frame) { return !frame.is_library(); });
    return own == chain.rend() ? nullptr : &*own;
}

std::optional<Position> find_culprit(const Run& run, const Stack& stack) {
    const size_t first = first_of_contract(run, stack);
    for (size_t i = stack.size(); i-- > first;) {
        const symbols::Chain& chain = stack[i].chain;
        const symbols::SourceFrame* own = own_frame(chain);
        if (own == nullptr) continue;
        // An export that an SDK's macro wrote shows itself by what it calls.
        const bool wraps = i == first && own == chain.data() && chain.size() > 1 &&
                           chain[1].function->role == symbols::Role::generated;
        if (!wraps) return Position{i, static_cast<size_t>(own - chain.data())};
    }
    return std::nullopt;
}

symbols::Chain frames_below_culprit(const Run& run, const Stack& stack) {
    const auto culprit = find_culprit(run, stack);
    const size_t first = culprit ? culprit->activation : first_of_contract(run, stack);
    symbols::Chain frames;
    for (size_t i = first; i < stack.size(); ++i) {
        const symbols::Chain& chain = stack[i].chain;
        const auto skipped = static_cast<ptrdiff_t>(culprit && i == first ? culprit->frame + 1 : 0);
        frames.insert(frames.end(), chain.begin() + skipped, chain.end());
    }
    return frames;
}

const std::string* source_of(Run& run, record::NodeId node, const symbols::SourceFrame& frame) {
    return frame.file != nullptr ? run.symbols(node).source(*frame.file) : nullptr;
}

void add_doubt(Diagnosis& found, std::string_view doubt) {
    if (!found.doubt.empty()) found.doubt += "; ";
    found.doubt += doubt;
}

void add_merged_origins(Run& run, const Activation& at, Diagnosis& found) {
    symbols::ModuleSymbols& module = run.symbols(at.node);
    const symbols::SourceFrame* shown = own_frame(at.chain);
    if (shown == nullptr || module.is_certain(at.offset)) return;
    const auto others = module.other_chains(at.offset);
    const size_t known = found.candidates.size();
    for (const symbols::Chain& other : others) {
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

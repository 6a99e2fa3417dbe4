#include "diagnose/certainty.hpp"

#include <algorithm>

#include "diagnose/places.hpp"

namespace costprof::diagnose {

Certainty certainty_of(symbols::Symbolizer& module, uint32_t offset,
                       const symbols::InlineStack& inline_stack, size_t depth) {
    if (module.is_certain(offset) || !module.match().origins) return Certainty::certain;
    const symbols::SourceFrame& frame = inline_stack[depth];
    const std::vector<symbols::InlineStack> others = module.other_inline_stacks(offset);
    if (others.empty()) {
        return &frame == own_frame(inline_stack) ? Certainty::line_unknown : Certainty::certain;
    }
    Certainty worst = Certainty::certain;
    for (const symbols::InlineStack& other : others) {
        const auto same = std::ranges::find_if(other, [&](const symbols::SourceFrame& it) {
            return it.function->file == frame.function->file &&
                   it.function->line == frame.function->line;
        });
        if (same == other.end()) return Certainty::function_unknown;
        if (same->line != frame.line && same->line != 0) worst = Certainty::line_unknown;
    }
    return worst;
}

}  // namespace costprof::diagnose

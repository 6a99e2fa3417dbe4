#include "diagnose/panic_site.hpp"

#include <algorithm>

#include "diagnose/function_body.hpp"
#include "diagnose/places.hpp"

namespace costprof::diagnose {
namespace {

using symbols::InlineStack;

/// Code shared by several inlined calls has only the frames that they have in common.
bool lies_within(const InlineStack& inner, const InlineStack& outer) {
    return inner.size() > outer.size() && std::equal(outer.begin(), outer.end(), inner.begin());
}

/// Generated code all has the macro's line, which does not show which check failed.
bool has_own_line(const InlineStack& inline_stack) {
    const symbols::SourceFrame* own = own_frame(inline_stack);
    if (own == nullptr) return inline_stack.back().line != 0;
    return own->line != 0 && own->column != 0 &&
           inline_stack.back().function->role != symbols::Role::generated;
}

/// The last call between the branch and the panic, on a path that ran.
std::optional<uint32_t> last_call_made(SymbolizedRecord& symbolized, const Activation& site,
                                       const std::vector<std::vector<uint32_t>>& paths) {
    const auto costs = symbolized.record().instruction_costs(site.node);
    for (const auto& calls : paths) {
        const auto ran = [&](const record::InstructionCost& instruction) {
            return instruction.offset == calls.back() && instruction.executions > 0;
        };
        if (!calls.empty() && std::any_of(costs.begin(), costs.end(), ran)) return calls.back();
    }
    return std::nullopt;
}

}  // namespace

Evidence move_to_cause(SymbolizedRecord& symbolized, Activation& site) {
    symbols::Symbolizer& module = symbolized.symbols(site.node);
    if (module.detail() != symbols::Detail::dwarf) return Evidence::none;
    const FunctionBody body(module.module(), symbolized.node(site.node).function);
    const auto paths = body.calls_between(site.last_branch, site.offset);
    const auto last_call = last_call_made(symbolized, site, paths);
    const bool branched = site.last_branch != record::no_offset && !last_call && !paths.empty();
    const auto move_to = [&](uint32_t offset, Evidence evidence) {
        site.offset = offset;
        site.inline_stack = symbolized.inline_stack(site.node, offset);
        return evidence;
    };

    if (has_own_line(site.inline_stack) && module.is_certain(site.offset)) {
        if (!branched ||
            !lies_within(symbolized.inline_stack(site.node, site.last_branch), site.inline_stack)) {
            return Evidence::own_code;
        }
    }
    if (branched) return move_to(site.last_branch, Evidence::branch);
    if (last_call) return move_to(*last_call, Evidence::precedes);
    return Evidence::none;
}

}  // namespace costprof::diagnose

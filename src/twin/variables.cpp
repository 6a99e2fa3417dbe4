#include "twin/variables.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "twin/rust_values.hpp"
#include "wasm/instructions.hpp"

namespace costprof::twin {

namespace {

/// Own frames, from the innermost.
constexpr size_t most_frames = 100;

/// The compiler's own variables for `for`, `?`, `async` and the `assert` macros.
bool is_compilers_own(std::string_view name, std::string_view type) {
    return name.empty() || name.starts_with("__") || name == "iter" || name == "residual" ||
           name == "_task_context" || type == "AssertKind";
}

std::vector<symbols::DwarfVariable> variables_in_scope(const symbols::Dwarf& dwarf,
                                                       const PausedFrame& frame) {
    const std::vector<symbols::DwarfFrame> frames = dwarf.frames(frame.values.offset);
    if (frame.depth >= frames.size()) return {};
    return dwarf.variables(frames.front(), frames[frame.depth], frame.values);
}

/// The state of the future that the frame is polling, if it has been suspended before; else null.
const symbols::DwarfType::Member* resumed_state(RustTypes& types,
                                                const symbols::DwarfVariable& first,
                                                ByteView memory) {
    if (!first.name.empty() || types.base_name(first.type) != "Pin") return nullptr;
    const std::optional<Typed> future = types.pointee(Typed{first.type, first.bytes}, memory);
    const auto* state = future ? types.variant(*future) : nullptr;
    const auto is_suspension = [&](const auto& it) {
        return types[it.type].name.starts_with("Suspend");
    };
    const bool may_be_resumed = state != nullptr && types[state->type].name != "Unresumed" &&
                                std::ranges::any_of(types[future->type].members, is_suspension);
    return may_be_resumed ? state : nullptr;
}

/// A future keeps only the variables that it needs after an `await`. DWARF still gives the others a
/// place in the frame, which each poll makes afresh.
void forget_lost_values(std::vector<symbols::DwarfVariable>& variables,
                        const symbols::ModuleSymbols& twin, RustTypes& types, PausedFrame frame) {
    const auto* state = resumed_state(types, variables.front(), frame.values.memory);
    if (state == nullptr) return;
    // Once the future has returned, nothing tells where it was resumed.
    std::vector<symbols::DwarfVariable> at_await = variables;
    wasm::InstructionReader body(twin.module(), frame.function);
    while (types[state->type].name.starts_with("Suspend") && !body.done()) {
        frame.values.offset = body.next().offset;
        const auto& found = twin.look_up(frame.values.offset).frames;
        if (frame.depth >= found.size() || found[frame.depth].line != state->line) continue;
        at_await = variables_in_scope(twin.dwarf(), frame);
        break;
    }
    for (symbols::DwarfVariable& variable : variables) {
        if (!variable.is_indirect &&
            std::ranges::count(at_await, variable.entry, &symbols::DwarfVariable::entry) != 0) {
            variable.bytes.clear();
        }
    }
}

}  // namespace

std::vector<symbols::DwarfVariable> visible_variables(const symbols::ModuleSymbols& twin,
                                                      RustTypes& types, const PausedFrame& frame) {
    std::vector<symbols::DwarfVariable> all = variables_in_scope(twin.dwarf(), frame);
    if (!all.empty()) forget_lost_values(all, twin, types, frame);
    std::vector<symbols::DwarfVariable> visible;
    for (symbols::DwarfVariable& variable : all) {
        std::erase_if(visible,
                      [&](const auto& shadowed) { return shadowed.name == variable.name; });
        if (!is_compilers_own(variable.name, types.base_name(variable.type)) &&
            !types.is_empty(variable.type))
            visible.push_back(std::move(variable));
    }
    return visible;
}

std::vector<record::TwinFrame> read_frames(const engine::PausedCall& paused,
                                           const symbols::ModuleSymbols& twin,
                                           symbols::Symbolizer& symbolizer,
                                           const chain::ShowValue& show) {
    RustTypes types(twin.dwarf());
    std::vector<record::TwinFrame> frames(paused.frames.size());
    size_t frames_read = 0;
    for (size_t index = frames.size(); index-- > 0;) {
        const engine::FrameState& state = paused.frames[index];
        frames[index].at.offset = state.offset;
        const symbols::InlineStack& inlined = symbolizer.inline_stack(state.function, state.offset);
        if (std::ranges::none_of(inlined, &symbols::SourceFrame::is_own) ||
            ++frames_read > most_frames)
            continue;
        try {
            const symbols::FrameValues values{state.offset, state.locals, paused.globals,
                                              paused.memory};
            for (size_t depth = 0; depth < inlined.size(); ++depth) {
                auto& variables = frames[index].variables.emplace_back();
                if (!inlined[depth].is_own()) continue;
                for (const auto& found :
                     visible_variables(twin, types, {state.function, depth, values})) {
                    if (found.bytes.empty()) continue;
                    variables.push_back(
                        {printable(found.name), printable(types.name(found.type)),
                         rust_value({types, paused.memory, show}, {found.type, found.bytes})});
                }
            }
        } catch (const InputError& damage) {
            frames[index].variables = {
                {{"?", "", fmt::format("the twin's DWARF is damaged: {}", damage.what())}}};
        }
    }
    return frames;
}

}  // namespace costprof::twin

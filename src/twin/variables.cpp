#include "twin/variables.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "twin/rust_values.hpp"

namespace costprof::twin {

namespace {

/// Own frames, from the innermost.
constexpr size_t most_frames = 100;

/// The compiler's own variables for `for`, `?` and the `assert` macros.
bool is_compilers_own(std::string_view name, std::string_view type) {
    return name.empty() || name.starts_with("__") || name == "iter" || name == "residual" ||
           type == "AssertKind";
}

}  // namespace

std::vector<symbols::DwarfVariable> visible_variables(const symbols::Dwarf& dwarf, RustTypes& types,
                                                      const symbols::FrameValues& values,
                                                      size_t depth) {
    const std::vector<symbols::DwarfFrame> frames = dwarf.frames(values.offset);
    std::vector<symbols::DwarfVariable> visible;
    if (depth >= frames.size()) return visible;
    for (symbols::DwarfVariable& variable :
         dwarf.variables(frames.front(), frames[depth], values)) {
        std::erase_if(visible,
                      [&](const auto& shadowed) { return shadowed.name == variable.name; });
        if (!is_compilers_own(variable.name, types.base_name(variable.type)) &&
            !variable.bytes.empty() && !types.is_empty(variable.type)) {
            visible.push_back(std::move(variable));
        }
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
                for (const auto& found : visible_variables(twin.dwarf(), types, values, depth)) {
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

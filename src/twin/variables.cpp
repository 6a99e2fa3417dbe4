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

std::vector<record::Variable> variables_of(const std::vector<symbols::DwarfVariable>& found,
                                           RustTypes& types, ByteView memory,
                                           const chain::ShowValue& show) {
    std::vector<record::Variable> variables;
    for (const symbols::DwarfVariable& variable : found) {
        const std::string name = printable(variable.name);
        std::erase_if(variables,
                      [&](const record::Variable& shadowed) { return shadowed.name == name; });
        const std::string type = printable(types.name(variable.type));
        if (is_compilers_own(name, type) || variable.bytes.empty() || types.is_empty(variable.type))
            continue;
        variables.push_back(
            {name, type, rust_value(types, variable.type, variable.bytes, memory, show)});
    }
    return variables;
}

}  // namespace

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
            const std::vector<symbols::DwarfFrame> described = twin.dwarf().frames(state.offset);
            const symbols::FrameValues values{state.offset, state.locals, paused.globals,
                                              paused.memory};
            for (size_t depth = 0; depth < std::min(described.size(), inlined.size()); ++depth) {
                auto& variables = frames[index].variables.emplace_back();
                if (!inlined[depth].is_own()) continue;
                variables = variables_of(
                    twin.dwarf().variables(described.front(), described[depth], values), types,
                    paused.memory, show);
            }
        } catch (const InputError& damage) {
            frames[index].variables = {
                {{"?", "", fmt::format("the twin's DWARF is damaged: {}", damage.what())}}};
        }
    }
    return frames;
}

}  // namespace costprof::twin

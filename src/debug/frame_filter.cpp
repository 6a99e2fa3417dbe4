#include "debug/frame_filter.hpp"

#include <algorithm>

namespace costprof::debug {

bool is_async_body(const symbols::Function& function) {
    return function.instance.starts_with("{async_fn#");
}

std::string_view without_async_suffix(const symbols::Function& function, std::string_view name) {
    return is_async_body(function) ? name.substr(0, name.rfind("::{")) : name;
}

bool FrameFilter::shows(const symbols::SourceFrame& frame) {
    if (m_all_frames) return true;
    if (!frame.is_own()) return false;
    const symbols::Function& function = *frame.function;
    const auto [known, is_new] = m_is_wrapper.try_emplace(&function);
    if (is_new)
        known->second =
            function.instance.starts_with("__canister_method_") || only_makes_future(function);
    return !known->second;
}

/// An `async fn` itself returns at once. DWARF does not mark it, so its source tells.
bool FrameFilter::only_makes_future(const symbols::Function& function) {
    if (function.file == nullptr || function.instance.starts_with('{')) return false;
    const std::string* source = m_symbolizer.source(*function.file);
    if (source == nullptr) return false;
    std::string_view rest = *source;
    for (uint32_t line = 1; line < function.line && !rest.empty(); ++line)
        rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
    return rest.substr(0, rest.find('\n')).find("async fn ") != std::string_view::npos;
}

}  // namespace costprof::debug

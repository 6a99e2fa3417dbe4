#pragma once

#include <string_view>
#include <unordered_map>

#include "symbols/symbolizer.hpp"

namespace costprof::debug {

/// Whether it is what an `async fn` runs when it is polled. The compiler makes that a closure.
bool is_async_body(const symbols::Function& function);

/// "forward", for the body of `async fn forward` too.
std::string_view without_async_suffix(const symbols::Function& function, std::string_view name);

/// Chooses the frames that stepping shows: those of the code that the contract's authors wrote.
class FrameFilter {
public:
    /// With `all_frames`, those of the SDK and `core` too.
    FrameFilter(symbols::Symbolizer& symbolizer, bool all_frames)
        : m_symbolizer(symbolizer), m_all_frames(all_frames) {}

    bool shows(const symbols::SourceFrame& frame);
    /// False only if the Wasm function, unoptimised, has no such frame.
    bool may_show(uint32_t function) { return m_all_frames || !m_symbolizer.is_library(function); }

private:
    bool only_makes_future(const symbols::Function& function);

    symbols::Symbolizer& m_symbolizer;
    bool m_all_frames;
    std::unordered_map<const symbols::Function*, bool> m_is_wrapper;
};

}  // namespace costprof::debug

#include "twin/panic_text.hpp"

#include <cstring>

#include "soroban/host/linear_memory.hpp"
#include "support/text.hpp"

namespace costprof::twin {

namespace {

/// Nothing if the twin lacks the function, or it traps.
std::optional<engine::Cell> call_helper(const engine::Instance& instance, std::string_view name,
                                        const std::vector<engine::Cell>& arguments) {
    constexpr int64_t enough_to_format = 50'000'000;
    const wasm::FunctionType wanted{std::vector(arguments.size(), wasm::ValueType::i32),
                                    {wasm::ValueType::i32}};
    const engine::Function* helper = instance.exported_function(name);
    if (helper == nullptr || *helper->type != wanted) return std::nullopt;
    engine::Machine machine;
    machine.set_fuel(enough_to_format);
    const engine::Outcome outcome = machine.call(*helper, arguments);
    return outcome.trap == engine::Trap::none ? std::optional(outcome.results.front())
                                              : std::nullopt;
}

}  // namespace

std::optional<engine::Cell> panic_info(const engine::PausedCall& paused,
                                       symbols::Symbolizer& symbolizer) {
    for (const engine::FrameState& frame : paused.frames) {
        if (symbolizer.function(frame.function).name.ends_with("rust_begin_unwind") &&
            !frame.locals.empty()) {
            return frame.locals.front();
        }
    }
    return std::nullopt;
}

std::string panic_text(const engine::Instance& instance, engine::Cell info) {
    using soroban::host::MemoryRange;
    const bool is_whole = call_helper(instance, "__costprof_write_panic", {info}) == 1;
    const auto address =
        static_cast<uint32_t>(call_helper(instance, "__costprof_panic_text", {}).value_or(0));
    const ByteView memory = instance.memory() != nullptr ? instance.memory()->bytes() : ByteView{};
    uint32_t length = 0;
    if (address == 0 || !MemoryRange{address, sizeof length}.fits(memory)) return "";
    std::memcpy(&length, &memory[address], sizeof length);
    if (!MemoryRange{address, sizeof length + length}.fits(memory)) return "";

    // The first line is "panicked at FILE:LINE:COLUMN:".
    const std::string_view text = as_text(memory.subspan(address + sizeof length, length));
    const size_t line_end = text.find('\n');
    if (line_end == std::string_view::npos) return "";
    return valid_utf8(text.substr(line_end + 1)) + (is_whole ? "" : "…");
}

}  // namespace costprof::twin

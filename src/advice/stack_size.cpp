// Rust reserves its stack in linear memory, which the host charges for on every instantiation.

#include <fmt/core.h>

#include <bit>

#include "advice/finders.hpp"
#include "engine/memory.hpp"
#include "soroban/spec/spec.hpp"
#include "support/text.hpp"

namespace costprof::advice {
namespace {

constexpr uint64_t rusts_stack = 1 << 20;

struct Layout {
    uint64_t stack = 0;
    /// Past the static data.
    uint64_t end = 0;
    uint64_t pages = 0;
};

/// Nothing unless rustc made it, with the stack below all data. An overflow then traps.
std::optional<Layout> layout_of(const wasm::Module& module) {
    const Bytes meta = soroban::joined_sections(*module.bytes, "contractmetav0");
    if (module.memories.empty() || as_text(meta).find("rsver") == std::string_view::npos)
        return std::nullopt;
    // An optimiser removes a stack pointer that is never used.
    const auto pointer = module.stack_pointer();
    const uint64_t stack = pointer ? module.globals[*pointer].initial.bits[0] : rusts_stack;
    Layout layout{stack, stack, module.memories.front().min};
    for (const wasm::DataSegment& segment : module.data) {
        if (segment.offset.bits[0] < stack) return std::nullopt;
        layout.end = std::max(layout.end, segment.offset.bits[0] + segment.bytes.size());
    }
    if (const wasm::Export* base = module.find_export("__heap_base");
        base != nullptr && base->kind == wasm::ExternKind::global) {
        layout.end = std::max(layout.end, module.globals[base->index].initial.bits[0]);
    }
    // More pages than the data needs were asked for, and a smaller stack would not change that.
    const bool fills_memory =
        (layout.end + engine::page_size - 1) / engine::page_size == layout.pages;
    return fills_memory ? std::optional(layout) : std::nullopt;
}

uint64_t size_with_margin(uint64_t used) {
    constexpr uint64_t margin = 4;
    // Less would seldom save another page.
    constexpr uint64_t least = 32'768;
    return std::max(least, std::bit_ceil(margin * used));
}

std::string stack_message(uint64_t reserved, uint64_t used, bool of_suite, uint64_t size) {
    return fmt::format(
        "Rust reserves {0} bytes of stack, and {1} used {2}. Link with -zstack-size={3}.\n"
        "In .cargo/config.toml:\n"
        "    [target.'cfg(target_arch = \"wasm32\")']\n"
        "    rustflags = [\"-C\", \"link-arg=-zstack-size={3}\"]\n"
        "The risk: a call that needs more stack traps, and changes nothing. {4}",
        with_commas(reserved), of_suite ? "the deepest call of these tests" : "this call",
        with_commas(used), size,
        of_suite ? "Check recursion and large arrays in code that no test ran."
                 : "`soroban-cost-profiler test` finds the deepest stack of all your tests.");
}

}  // namespace

void advise_on_stack(Adviser& adviser, std::optional<uint64_t> suite_stack) {
    std::map<soroban::Hash, Layout> layouts;
    uint64_t used = suite_stack.value_or(0);
    for (const record::ContractId contract : adviser.users_modules()) {
        const record::Code& code =
            adviser.record().codes[adviser.record().contracts[contract].code];
        if (const auto layout = layout_of(adviser.symbols_of(contract).module())) {
            layouts.emplace(soroban::parse_hash(code.hash, "a code hash"), *layout);
            used = std::max(used, code.stack_used);
        }
    }
    const uint64_t size = size_with_margin(used);
    Trial trial;
    uint64_t reserved = 0;
    for (const auto& [hash, layout] : layouts) {
        const uint64_t pages =
            (layout.end - layout.stack + size + engine::page_size - 1) / engine::page_size;
        // A project that chose a small stack has had this advice.
        if (pages + 1 >= layout.pages) continue;
        trial.initial_memory[hash] = engine::bytes_in(pages);
        reserved = std::max(reserved, layout.stack);
    }
    if (trial.initial_memory.empty()) return;
    adviser.offer("stack-size", stack_message(reserved, used, suite_stack.has_value(), size),
                  adviser.measure(trial));
}

}  // namespace costprof::advice

#include "symbols/matching/carried.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "symbols/dwarf.hpp"
#include "symbols/matching/symbol_map.hpp"
#include "symbols/names.hpp"
#include "wasm/instructions.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::symbols {
namespace {

constexpr std::string_view rebuild_advice =
    "Build with `soroban-cost-profiler build`, which keeps the lines of optimised code.";

/// By offset: whether a function or an instruction begins or ends there.
std::vector<bool> instruction_boundaries(const wasm::Module& module) {
    std::vector<bool> boundaries(module.code.size() + 1);
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        boundaries[module.functions[index].begin] = true;
        boundaries[module.functions[index].end] = true;
        for (wasm::InstructionReader body(module, index); !body.done();) {
            boundaries[body.next().offset] = true;
        }
    }
    return boundaries;
}

/// A compiler's line table cuts the code between instructions only. Once code has moved, many of
/// the cuts fall inside one; a single such cut means that no line can be vouched for.
std::string dwarf_refusal(const wasm::Module& module) {
    std::vector<CodeRange> rows;
    try {
        rows = Dwarf(module.sections).rows();
    } catch (const InputError& error) {
        return fmt::format("its DWARF cannot be read ({}). {}", error.what(), rebuild_advice);
    }
    if (rows.empty()) return fmt::format("its DWARF has no lines for its code. {}", rebuild_advice);

    const std::vector<bool> boundaries = instruction_boundaries(module);
    const auto fits = [&](uint32_t offset) {
        return offset < boundaries.size() && boundaries[offset];
    };
    const auto misaligned = std::ranges::count_if(
        rows, [&](const CodeRange& row) { return !fits(row.begin) || !fits(row.end); });
    if (misaligned == 0) return "";
    return fmt::format(
        "its DWARF describes other code ({} of {} line entries miss the instructions): wasm-opt, "
        "which `stellar contract build` runs, or another tool rewrote the module after it was "
        "compiled. {}",
        with_commas(misaligned), with_commas(rows.size()), rebuild_advice);
}

void take_symbol_map(const wasm::Module& module, ByteView section, Carried& carried) {
    SymbolMap map = decode_symbol_map(section);
    if (map.code_fingerprint != fingerprint(module.code)) {
        carried.refusal =
            "its symbol map describes other code: a tool rewrote the module after "
            "`soroban-cost-profiler build`. Profile the file as that command leaves it.";
        return;
    }
    auto original = std::make_shared<const Bytes>(std::move(map.original));
    carried.refusal = dwarf_refusal(*wasm::decode(original));
    if (!carried.refusal.empty()) return;
    carried.debug = std::move(original);
    carried.origins = std::move(map.origins);
}

}  // namespace

Carried carried_symbols(const std::shared_ptr<const Bytes>& module) {
    const std::vector<wasm::Section> sections = wasm::read_sections(*module);
    Carried carried{.has_names = !function_names(sections).empty()};
    const auto holds_debug = [](const wasm::Section& section) {
        return wasm::is_debug_section(section.name);
    };
    if (std::ranges::none_of(sections, holds_debug)) return carried;

    const auto decoded = wasm::decode(module);
    if (const auto section = decoded->custom_section(wasm::symbol_map_section)) {
        try {
            take_symbol_map(*decoded, *section, carried);
        } catch (const InputError& error) {
            carried.refusal =
                fmt::format("its symbol map cannot be read ({}). {}", error.what(), rebuild_advice);
        }
    } else if (!decoded->code.empty()) {
        carried.refusal = dwarf_refusal(*decoded);
        if (carried.refusal.empty()) carried.debug = module;
    }
    return carried;
}

}  // namespace costprof::symbols

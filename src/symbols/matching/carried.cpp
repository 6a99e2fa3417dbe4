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

/// A compiler's line table has rows that begin and end only between instructions. A row that does
/// not shows that the code was rewritten, so no line can be trusted. Empty if all rows fit.
std::string line_table_refusal(const wasm::Module& module, const std::vector<CodeRange>& rows) {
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

void take_dwarf(const wasm::Module& module, Carried& carried) {
    std::shared_ptr<const Dwarf> dwarf;
    std::vector<CodeRange> rows;
    try {
        dwarf = std::make_shared<Dwarf>(module);
        rows = dwarf->rows();
    } catch (const InputError& error) {
        carried.refusal =
            fmt::format("its DWARF cannot be read ({}). {}", error.what(), rebuild_advice);
        return;
    }
    carried.refusal = line_table_refusal(module, rows);
    if (!carried.refusal.empty()) return;
    carried.debug = module.bytes;
    carried.dwarf = std::move(dwarf);
}

void take_symbol_map(const wasm::Module& module, ByteView section, Carried& carried) {
    SymbolMap map = decode_symbol_map(section);
    if (map.code_fingerprint != fingerprint(module.code)) {
        carried.refusal =
            "its symbol map describes other code: a tool rewrote the module after "
            "`soroban-cost-profiler build`. Profile the file as that command leaves it.";
        return;
    }
    take_dwarf(*wasm::decode(std::make_shared<const Bytes>(std::move(map.original))), carried);
    if (carried.debug) carried.origins = std::move(map.origins);
}

bool has_debug_section(std::span<const wasm::Section> sections) {
    return std::ranges::any_of(sections, [](const wasm::Section& section) {
        return wasm::is_debug_section(section.name);
    });
}

}  // namespace

Carried carried_symbols(const std::shared_ptr<const Bytes>& module) {
    const std::vector<wasm::Section> sections = wasm::read_sections(*module);
    if (has_debug_section(sections)) return carried_symbols(*wasm::decode(module));
    return {.has_names = !function_names(sections).empty()};
}

Carried carried_symbols(const wasm::Module& module) {
    Carried carried{.has_names = !function_names(module.sections).empty()};
    if (!has_debug_section(module.sections)) return carried;

    if (const auto section = module.custom_section(wasm::symbol_map_section)) {
        try {
            take_symbol_map(module, *section, carried);
        } catch (const InputError& error) {
            carried.refusal =
                fmt::format("its symbol map cannot be read ({}). {}", error.what(), rebuild_advice);
        }
    } else if (!module.code.empty()) {
        take_dwarf(module, carried);
    }
    return carried;
}

}  // namespace costprof::symbols

// Binaryen optimises less when it has to keep DWARF, and a little less with a source map. So it
// runs twice: on the stripped module, to get the bytes that ship, and with a source map, to learn
// where each instruction came from.

#include "build/optimise.hpp"

#include "build/tracing/trace.hpp"
#include "soroban/spec/release.hpp"
#include "symbols/matching/symbol_map.hpp"
#include "symbols/names.hpp"
#include "wasm/instructions.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::build {
namespace {

using FunctionNames = std::map<uint32_t, std::string>;

std::shared_ptr<const wasm::Module> decode_bytes(Bytes bytes) {
    return wasm::decode(std::make_shared<const Bytes>(std::move(bytes)));
}

void append_name_section(Bytes& module, const FunctionNames& names) {
    constexpr uint8_t function_subsection = 1;
    Bytes list;
    wasm::append_number(list, names.size());
    for (const auto& [function, name] : names) {
        wasm::append_number(list, function);
        wasm::append_number(list, name.size());
        list.insert(list.end(), name.begin(), name.end());
    }
    Bytes section{function_subsection};
    wasm::append_number(section, list.size());
    section.insert(section.end(), list.begin(), list.end());
    wasm::append_custom_section(module, "name", section);
}

/// The names that Binaryen gives the functions of a stripped module. Some passes order their work
/// by name, so the real names could make the two runs differ.
FunctionNames placeholder_names(const wasm::Module& module) {
    FunctionNames names;
    for (uint32_t function = 0; function < module.functions.size(); ++function) {
        names[function] = function < module.imported_functions
                              ? fmt::format("fimport${}", function)
                              : std::to_string(function - module.imported_functions);
    }
    return names;
}

std::vector<Ancestor> ancestors_by_name(const wasm::Module& mapped, const FunctionNames& before) {
    constexpr std::string_view shared_prefix = "byn$mgfn-shared$";
    std::map<std::string_view, uint32_t> indices;
    for (const auto& [function, name] : before) indices[name] = function;

    FunctionNames names = symbols::function_names(mapped.sections);
    std::vector<Ancestor> ancestors(mapped.functions.size());
    for (uint32_t function = 0; function < ancestors.size(); ++function) {
        std::string_view name = names[function];
        for (; name.starts_with(shared_prefix); name.remove_prefix(shared_prefix.size())) {
            ancestors[function].shared = true;
        }
        // Binaryen adds a suffix to a name that is already in use.
        const auto found = indices.find(name.substr(0, name.find('_')));
        if (found == indices.end()) {
            throw InputError("wasm-opt made a function of unknown origin, '{}'; pass {}=false",
                             names[function], Setting::optimize);
        }
        ancestors[function].function = found->second;
    }
    return ancestors;
}

uint32_t code_start(const wasm::Module& module) {
    return module.code.empty() ? 0
                               : static_cast<uint32_t>(module.code.data() - module.bytes->data());
}

/// A source map in which each instruction's "line" is its own code offset.
LineMap own_offsets(const wasm::Module& module) {
    LineMap lines;
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        for (wasm::InstructionReader body(module, index); !body.done();) {
            const uint32_t offset = body.next().offset;
            lines[code_start(module) + offset] = offset;
        }
    }
    return lines;
}

FunctionNames inherited_names(const wasm::Module& original,
                              const std::vector<Ancestor>& ancestors) {
    const FunctionNames before = symbols::function_names(original.sections);
    FunctionNames names;
    for (uint32_t function = 0; function < ancestors.size(); ++function) {
        const auto name = before.find(ancestors[function].function);
        if (name != before.end()) names[function] = name->second;
    }
    return names;
}

}  // namespace

Bytes optimise_with_symbols(const std::shared_ptr<const Bytes>& debug_build,
                            const Binaryen& binaryen) {
    const auto original = wasm::decode(debug_build);
    const auto released = decode_bytes(soroban::as_released(*debug_build));
    const auto shipped = decode_bytes(binaryen.optimise(*released->bytes));

    const FunctionNames placeholders = placeholder_names(*released);
    Bytes named = *released->bytes;
    append_name_section(named, placeholders);
    Binaryen::Mapped second = binaryen.optimise_mapped(named, own_offsets(*released));
    const auto mapped = decode_bytes(std::move(second.module));
    if (mapped->functions.size() != shipped->functions.size()) {
        throw InputError(
            "wasm-opt gave other functions when asked for their origins; pass {}=false",
            Setting::optimize);
    }

    MappedRun run{.module = *mapped, .ancestors = ancestors_by_name(*mapped, placeholders)};
    for (const auto& [offset, source] : second.lines)
        run.sources[offset - code_start(*mapped)] = source;

    const symbols::SymbolMap map{.code_fingerprint = symbols::fingerprint(shipped->code),
                                 .original = *debug_build,
                                 .origins = trace_origins(*original, *shipped, run)};
    Bytes result = *shipped->bytes;
    append_name_section(result, inherited_names(*original, run.ancestors));
    wasm::append_custom_section(result, wasm::symbol_map_section, symbols::encode_symbol_map(map));
    return result;
}

}  // namespace costprof::build

#include "symbols/code_size.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "wasm/instructions.hpp"

namespace costprof::symbols {
namespace {

/// The start of the first path in a name: "core" in "<T as core::ops::Try>::branch".
std::string crate_of(const std::string& demangled) {
    const size_t end = demangled.find("::");
    if (end == std::string::npos) return "(no crate)";
    size_t begin = end;
    while (begin > 0 && (std::isalnum(static_cast<unsigned char>(demangled[begin - 1])) != 0 ||
                         demangled[begin - 1] == '_'))
        --begin;
    // A method of a primitive type: "<u32>::pow".
    return begin == end ? "core" : demangled.substr(begin, end - begin);
}

template <typename Name>
std::vector<CodeShare> summed_by(const std::map<const Function*, uint64_t>& sizes, Name name_of) {
    std::map<std::string, uint64_t> sums;
    for (const auto& [function, bytes] : sizes) sums[name_of(*function)] += bytes;
    std::vector<CodeShare> shares;
    shares.reserve(sums.size());
    for (const auto& [name, bytes] : sums) shares.push_back({name, bytes});
    std::ranges::stable_sort(shares, std::greater(), &CodeShare::bytes);
    return shares;
}

}  // namespace

CodeSizes code_sizes(Symbolizer& symbols) {
    // Resolving each instruction of a large canister would take many seconds.
    constexpr size_t most_resolved_bytes = 300'000;
    const wasm::Module& module = symbols.module();
    const bool resolves =
        symbols.detail() == Detail::dwarf && module.code.size() <= most_resolved_bytes;
    std::map<const Function*, uint64_t> by_owner;
    std::map<const Function*, uint64_t> by_writer;
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        uint64_t rest = module.functions[index].end - module.functions[index].begin;
        for (wasm::InstructionReader body(module, index); resolves && !body.done();) {
            const wasm::Instruction& instruction = body.next();
            const InlineStack& frames = symbols.inline_stack(index, instruction.offset);
            const auto own =
                std::ranges::find_if(frames.rbegin(), frames.rend(), &SourceFrame::is_own);
            const uint64_t bytes = instruction.end - instruction.offset;
            by_owner[own == frames.rend() ? frames.front().function : own->function] += bytes;
            by_writer[frames.back().function] += bytes;
            rest -= bytes;
        }
        by_owner[&symbols.function(index)] += rest;
        by_writer[&symbols.function(index)] += rest;
    }
    return {summed_by(by_owner, [](const Function& function) { return function.name; }),
            summed_by(by_writer,
                      [](const Function& function) { return crate_of(function.demangled); })};
}

}  // namespace costprof::symbols

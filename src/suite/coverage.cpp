#include "suite/coverage.hpp"

#include <algorithm>

#include "profile/queries.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/symbolizer.hpp"
#include "wasm/instructions.hpp"

namespace costprof::suite {
namespace {

using LinesByFile = std::map<const symbols::SourceFile*, std::set<uint32_t>>;

LinesByFile lines_with_code(symbols::Symbolizer& symbols, bool is_twin) {
    LinesByFile lines;
    const wasm::Module& module = symbols.module();
    for (uint32_t index = module.imported_functions; index < module.functions.size(); ++index) {
        // Only an optimiser puts the project's code into a library's function.
        if (is_twin && symbols.is_library(index)) continue;
        for (wasm::InstructionReader body(module, index); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            // These only give a function its shape, and the compiler leaves them at any line.
            if (instruction.opcode == wasm::Opcode::end ||
                instruction.opcode == wasm::Opcode::unreachable)
                continue;
            for (const symbols::SourceFrame& frame :
                 symbols.inline_stack(index, instruction.offset)) {
                if (frame.is_own() && frame.line != 0 &&
                    frame.file->owner == symbols::SourceFile::Owner::project) {
                    lines[frame.file].insert(frame.line);
                }
            }
        }
    }
    return lines;
}

}  // namespace

std::vector<profile::CoveredFile> line_coverage(const std::vector<record::Code>& modules,
                                                symbols::SymbolStore& store,
                                                profile::ProfileMerger& merged) {
    symbols::Sources sources(store.source_roots());
    std::map<profile::FileId, profile::CoveredFile> files;
    for (const record::Code& code : modules) {
        const auto twin = store.twin(code.hash, code.bytes, code.file).symbols;
        symbols::Symbolizer symbols(twin ? twin : store.get(code.hash, code.bytes, code.file),
                                    sources);
        for (const auto& [file, lines] : lines_with_code(symbols, twin != nullptr)) {
            const symbols::FoundSource* found = symbols.find_source(*file);
            if (found == nullptr) continue;
            profile::CoveredFile& covered =
                files[merged.add_file({file->path, code.file.stem(), found->text, found->path})];
            covered.path = symbols::as_typed(found->path);
            for (const uint32_t line : lines) covered.runs.try_emplace(line);
        }
    }
    for (const profile::LineCost& line : profile::by_line(merged.sum)) {
        const auto file = files.find(line.at.file);
        if (file == files.end()) continue;
        if (line.executions != 0) file->second.runs[line.at.line] = line.executions;
        if (line.total[profile::Metric::cpu] != 0) file->second.costs[line.at.line] = line.total;
    }
    std::vector<profile::CoveredFile> coverage;
    for (auto& [id, file] : files) {
        merged.sum.files[id].path = file.path;
        coverage.push_back(std::move(file));
    }
    std::ranges::sort(coverage, {}, &profile::CoveredFile::path);
    return coverage;
}

}  // namespace costprof::suite

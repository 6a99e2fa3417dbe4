#include "twin/error_origin.hpp"

#include <map>

#include "diagnose/places.hpp"
#include "diagnose/rust_tokens.hpp"
#include "diagnose/words.hpp"
#include "wasm/instructions.hpp"

namespace costprof::twin {

namespace {

using diagnose::is_one_of;
using diagnose::Tokens;
/// A line and a column.
using SourcePoint = std::pair<uint32_t, uint32_t>;
using InstructionsAt = std::map<SourcePoint, std::vector<uint32_t>>;

std::map<const symbols::SourceFile*, InstructionsAt> own_instructions(
    const std::set<uint32_t>& functions, symbols::Symbolizer& twin) {
    std::map<const symbols::SourceFile*, InstructionsAt> files;
    for (const uint32_t function : functions) {
        if (twin.function(function).role == symbols::Role::library) continue;
        for (wasm::InstructionReader body(twin.module(), function); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            // These keep the position of the code before them, which may not have run.
            const wasm::Opcode opcode = instruction.opcode;
            if (opcode == wasm::Opcode::end || opcode == wasm::Opcode::block ||
                opcode == wasm::Opcode::loop)
                continue;
            const symbols::SourceFrame* own =
                diagnose::own_frame(twin.inline_stack(function, instruction.offset));
            if (own != nullptr && own->file != nullptr)
                files[own->file][{own->line, own->column}].push_back(instruction.offset);
        }
    }
    return files;
}

/// Whether the variant at the token is matched or compared, and not made.
bool is_tested(const Tokens& tokens, size_t variant) {
    size_t next = variant + 1;
    while (tokens.text(next) == ")") ++next;
    size_t first = variant;
    while (tokens.text(first - 1) == "::") first -= 2;
    return is_one_of(tokens.text(next), {"=>", "|", "=", "==", "!=", "if"}) ||
           is_one_of(tokens.text(first - 1), {"==", "!="});
}

/// The first token of the statement, match arm or closure's body that holds the token.
size_t start_of_statement(const Tokens& tokens, size_t at) {
    while (at > 0 && !is_one_of(tokens.text(at - 1), {";", "{", "}", "=>", "|", "||"})) {
        --at;
        if (is_one_of(tokens.text(at), {")", "]"}) && tokens[at].partner < at)
            at = tokens[at].partner;
    }
    return at;
}

}  // namespace

std::set<uint32_t> instructions_making(std::string_view variant,
                                       const std::set<uint32_t>& functions,
                                       symbols::Symbolizer& twin) {
    std::set<uint32_t> making;
    for (const auto& [file, instructions] : own_instructions(functions, twin)) {
        const std::string* source = twin.source(*file);
        if (source == nullptr) continue;
        const Tokens tokens(*source);
        const auto point_of = [&](size_t at) {
            return SourcePoint(tokens[at].line, tokens[at].column);
        };
        for (size_t at = 0; at < tokens.size(); ++at) {
            if (tokens.text(at) != variant || is_tested(tokens, at)) continue;
            // A constant has no instruction of its own. That of the `Err` or the call before it
            // has.
            const auto after = instructions.upper_bound(point_of(at));
            if (after == instructions.begin()) continue;
            const auto& [point, offsets] = *std::prev(after);
            if (point >= point_of(start_of_statement(tokens, at)))
                making.insert(offsets.begin(), offsets.end());
        }
    }
    return making;
}

}  // namespace costprof::twin

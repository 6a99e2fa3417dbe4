#include "diagnose/loop_head.hpp"

#include <algorithm>
#include <set>

#include "diagnose/places.hpp"
#include "diagnose/rust_tokens.hpp"
#include "diagnose/words.hpp"

namespace costprof::diagnose {
namespace {

using record::LoopCount;
using symbols::InlineStack;

struct LineRange {
    uint32_t first = 0;
    uint32_t last = 0;

    [[nodiscard]] bool holds(uint32_t line) const { return line >= first && line <= last; }
};

/// The loops in the source, in order of their keywords, so an outer loop precedes its inner ones.
std::vector<LineRange> written_loops(const std::string& source, uint32_t from_line) {
    const Tokens tokens(source);
    std::vector<LineRange> loops;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].line < from_line || !is_one_of(tokens.text(i), {"loop", "while", "for"}))
            continue;
        const size_t body = tokens.next_in_statement(i, "{");
        // "impl Trait for Type" has no "in".
        if (tokens.text(i) == "for" && tokens.next_in_statement(i, "in") > body) continue;
        loops.push_back({tokens[i].line, tokens[tokens[body].partner].line});
    }
    return loops;
}

class LoopReader {
public:
    LoopReader(SymbolizedRecord& symbolized, record::NodeId node)
        : m_symbolized(symbolized),
          m_node(node),
          m_loops(symbolized.record().loops(node)),
          m_instructions(symbolized.record().instruction_costs(node)) {}

    InlineStack head(record::CodeOffset begin) {
        const auto loop = std::find_if(m_loops.begin(), m_loops.end(),
                                       [&](const LoopCount& it) { return it.begin == begin; });
        const std::vector<const InlineStack*> body = hot_inline_stacks(*loop);
        if (body.empty()) return {{m_symbolized.inline_stack(m_node, begin).front().function}};

        InlineStack around = common_frames(body);
        symbols::SourceFrame& frame = around.back();
        std::set<uint32_t> lines;
        for (const InlineStack* inline_stack : body) {
            const symbols::SourceFrame& here = (*inline_stack)[around.size() - 1];
            if (here.file == frame.function->file) lines.insert(here.line);
        }
        if (lines.empty()) return around;
        frame = {frame.function, frame.function->file, *lines.begin()};
        if (const auto written = written_loop(frame, lines, nested_heads(*loop, around))) {
            frame.line = written->first;
        }
        return around;
    }

private:
    static bool is_inside(uint32_t offset, const LoopCount& loop) {
        return offset > loop.begin && offset < loop.end;
    }

    /// The inline stacks of instructions that have a line and run in most iterations. The others
    /// may be code that the compiler moved into the loop.
    std::vector<const InlineStack*> hot_inline_stacks(const LoopCount& loop) {
        std::vector<const InlineStack*> inline_stacks;
        for (const record::InstructionCost& instruction : m_instructions) {
            if (!is_inside(instruction.offset, loop) || instruction.billed == 0) continue;
            if (instruction.executions * 2 < loop.iterations) continue;
            const InlineStack& inline_stack = m_symbolized.inline_stack(m_node, instruction.offset);
            const bool placed = inline_stack.back().line != 0 &&
                                inline_stack.back().function->role != symbols::Role::generated;
            if (placed && m_symbolized.symbols(m_node).is_certain(instruction.offset))
                inline_stacks.push_back(&inline_stack);
        }
        return inline_stacks;
    }

    /// The frames that all stacks share, down to the first one whose line varies.
    static InlineStack common_frames(const std::vector<const InlineStack*>& inline_stacks) {
        InlineStack common = *inline_stacks.front();
        for (const InlineStack* inline_stack : inline_stacks) {
            size_t depth = 1;
            while (depth < std::min(common.size(), inline_stack->size()) &&
                   common[depth - 1] == (*inline_stack)[depth - 1] &&
                   common[depth].function == (*inline_stack)[depth].function) {
                ++depth;
            }
            common.resize(depth);
        }
        return common;
    }

    /// The first lines of the loops inside this one that are written in the same function.
    std::set<uint32_t> nested_heads(const LoopCount& loop, const InlineStack& around) {
        std::set<uint32_t> heads;
        uint32_t covered = loop.begin;
        for (const LoopCount& inner : m_loops) {
            if (!is_inside(inner.begin, loop) || inner.begin < covered) continue;
            covered = inner.end;
            const InlineStack nested = head(inner.begin);
            if (nested.size() == around.size() &&
                nested.back().function == around.back().function) {
                heads.insert(nested.back().line);
            }
        }
        return heads;
    }

    /// The innermost source loop that contains `lines`, ignoring lines outside any loop. `taken`
    /// are the first lines of nested loops, which are not chosen.
    std::optional<LineRange> written_loop(const symbols::SourceFrame& frame,
                                          std::set<uint32_t> lines,
                                          const std::set<uint32_t>& taken) {
        const std::string* source =
            frame.is_library() ? nullptr : source_of(m_symbolized, m_node, frame);
        if (source == nullptr) return std::nullopt;
        const auto loops = written_loops(*source, frame.function->line);
        std::erase_if(lines, [&](uint32_t line) {
            return std::none_of(loops.begin(), loops.end(),
                                [&](const LineRange& it) { return it.holds(line); });
        });
        std::optional<LineRange> found;
        for (const LineRange& loop : loops) {
            if (lines.empty() || !loop.holds(*lines.begin()) || !loop.holds(*lines.rbegin()))
                continue;
            if (found && taken.contains(loop.first)) break;
            found = loop;
        }
        return found;
    }

    SymbolizedRecord& m_symbolized;
    record::NodeId m_node;
    std::vector<LoopCount> m_loops;
    std::vector<record::InstructionCost> m_instructions;
};

}  // namespace

InlineStack loop_head(SymbolizedRecord& symbolized, record::NodeId node, record::CodeOffset begin) {
    return LoopReader(symbolized, node).head(begin);
}

}  // namespace costprof::diagnose

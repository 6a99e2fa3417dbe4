#include "debug/places.hpp"

#include <map>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "wasm/instructions.hpp"

namespace costprof::debug {
namespace {

using wasm::Opcode;

/// Follows which lines and calls every path to the current instruction has been on.
class Visited {
public:
    /// Returns whether some path has not been there.
    bool add_line(uint32_t id) { return m_now && m_now->lines.insert(id).second; }
    bool add_call(uint32_t id) { return m_now && m_now->calls.insert(id).second; }

    void pass(const wasm::Instruction& instruction) {
        switch (instruction.opcode) {
            case Opcode::loop:
                if (m_now) m_now->lines.clear();
                m_blocks.push_back({.is_loop = true});
                break;
            case Opcode::block:
                m_blocks.emplace_back();
                break;
            case Opcode::if_:
                m_blocks.push_back({.otherwise = m_now});
                break;
            case Opcode::else_:
                branch_to(0);
                m_now = std::exchange(m_blocks.back().otherwise, std::nullopt);
                break;
            case Opcode::end:
                join(m_now, m_blocks.back().at_end);
                join(m_now, m_blocks.back().otherwise);
                m_blocks.pop_back();
                break;
            case Opcode::br_if:
                branch_to(instruction.index);
                break;
            case Opcode::br:
            case Opcode::br_table:
                for (const uint32_t depth : instruction.targets) branch_to(depth);
                branch_to(instruction.index);
                [[fallthrough]];
            case Opcode::return_:
            case Opcode::unreachable:
                m_now.reset();
                break;
            default:
                break;
        }
    }

private:
    struct Ids {
        std::set<uint32_t> lines;
        std::set<uint32_t> calls;
    };
    /// Nothing where no path leads.
    using State = std::optional<Ids>;
    struct Block {
        bool is_loop = false;
        State at_end;
        State otherwise;
    };

    static void join(State& state, const State& other) {
        if (!other) return;
        if (!state) state = other;
        std::erase_if(state->lines, [&](uint32_t id) { return !other->lines.contains(id); });
        std::erase_if(state->calls, [&](uint32_t id) { return !other->calls.contains(id); });
    }

    void branch_to(uint32_t depth) {
        Block& target = m_blocks[m_blocks.size() - 1 - depth];
        if (!target.is_loop) join(target.at_end, m_now);
    }

    State m_now = Ids{};
    std::vector<Block> m_blocks{1};
};

/// The prologue has the function's own line and no column. Arguments are not in place until its
/// end.
bool has_line(const symbols::SourceFrame& frame) {
    return frame.file != nullptr && (frame.column != 0 || frame.line != frame.function->line);
}

/// These keep the position of the code before them, which may not have run.
bool is_structure(Opcode opcode) {
    return opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::end ||
           opcode == Opcode::else_;
}

class LinePlacer {
public:
    LinePlacer(uint32_t function, bool all_frames)
        : m_function(function), m_all_frames(all_frames) {}

    void add(const wasm::Instruction& instruction, const symbols::InlineStack& frames) {
        std::optional<Place> innermost;
        uint32_t call = 0;
        for (uint32_t level = 0; level < frames.size(); ++level) {
            const symbols::SourceFrame& frame = frames[level];
            call = id_of({call, frame.function, nullptr, 0, 0});
            if (is_stepped(frame, m_all_frames) && has_line(frame)) {
                innermost = Place{{instruction.offset},
                                  Place::Kind::line,
                                  false,
                                  m_function,
                                  instruction.offset,
                                  level,
                                  &frame,
                                  id_of({call, nullptr, frame.file, frame.line, 0})};
                if (visited.add_line(innermost->line_id)) {
                    places.push_back(*innermost);
                    places.back().is_entry = visited.add_call(call);
                }
            }
            call = id_of({call, nullptr, frame.file, frame.line, frame.column + 1});
        }
        if (innermost &&
            (instruction.opcode == Opcode::call || instruction.opcode == Opcode::call_indirect)) {
            innermost->offset = instruction.end;
            innermost->kind = Place::Kind::returned;
            places.push_back(*innermost);
        }
    }

    Visited visited;
    std::vector<Place> places;

private:
    /// Within the id before it: a function, a line, or the position of an inlined call.
    using Key = std::tuple<uint32_t, const symbols::Function*, const symbols::SourceFile*, uint32_t,
                           uint32_t>;

    uint32_t id_of(const Key& key) {
        return m_ids.try_emplace(key, m_ids.size() + 1).first->second;
    }

    uint32_t m_function;
    bool m_all_frames;
    std::map<Key, uint32_t> m_ids;
};

}  // namespace

std::vector<Place> line_places(symbols::Symbolizer& symbolizer, uint32_t function,
                               bool all_frames) {
    LinePlacer placer(function, all_frames);
    for (wasm::InstructionReader body(symbolizer.module(), function); !body.done();) {
        const wasm::Instruction& instruction = body.next();
        if (!is_structure(instruction.opcode) && symbolizer.is_certain(instruction.offset))
            placer.add(instruction, symbolizer.inline_stack(function, instruction.offset));
        placer.visited.pass(instruction);
    }
    return std::move(placer.places);
}

std::vector<Place> instruction_places(const wasm::Module& module, uint32_t function) {
    std::vector<Place> places;
    for (wasm::InstructionReader body(module, function); !body.done();) {
        const uint32_t offset = body.next().offset;
        places.push_back(
            {{offset}, Place::Kind::line, places.empty(), function, offset, 0, nullptr, offset});
    }
    return places;
}

}  // namespace costprof::debug

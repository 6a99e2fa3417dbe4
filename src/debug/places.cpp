#include "debug/places.hpp"

#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "debug/visited_lines.hpp"
#include "wasm/instructions.hpp"

namespace costprof::debug {
namespace {

using wasm::Opcode;

/// A prologue has the function's own line and no column, and arguments are not in place until its
/// end. An `async fn` has only its resumption on that line.
bool has_line(const symbols::SourceFrame& frame) {
    if (frame.file == nullptr) return false;
    return frame.line != frame.function->line ||
           (frame.column != 0 && !is_async_body(*frame.function));
}

/// A poll of an `async` function or block begins at its first line, or goes on from an `await`.
void mark_awaits(std::vector<Place>& places) {
    std::map<const symbols::Function*, Place*> starts;
    for (Place& place : places) {
        if (!place.is_entry || !place.source->function->instance.starts_with("{async_")) continue;
        const auto [start, is_first] = starts.try_emplace(place.source->function, &place);
        if (is_first) continue;
        const bool is_earlier = place.source->line < start->second->source->line;
        Place& later = is_earlier ? *std::exchange(start->second, &place) : place;
        later.kind = Place::Kind::resumed;
        later.is_entry = false;
    }
}

/// These keep the position of the code before them, which may not have run.
bool is_structure(Opcode opcode) {
    return opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::end ||
           opcode == Opcode::else_;
}

class LinePlacer {
public:
    LinePlacer(symbols::Symbolizer& symbolizer, uint32_t function, FrameFilter& filter,
               bool is_optimised)
        : m_symbolizer(symbolizer),
          m_function(function),
          m_filter(filter),
          m_is_optimised(is_optimised) {}

    std::vector<Place> places() {
        const std::map<uint32_t, std::set<uint32_t>> repeated = repeated_lines();
        std::vector<Place> places;
        VisitedLines visited;
        for (wasm::InstructionReader body(m_symbolizer.module(), m_function); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            const std::vector<Level> levels = levels_at(instruction);
            for (const Level& level : levels) {
                if (!visited.add_line(level.place.line_id)) continue;
                places.push_back(level.place);
                places.back().is_entry = visited.add_call(level.call);
            }
            const Opcode opcode = instruction.opcode;
            if (!levels.empty() && (opcode == Opcode::call || opcode == Opcode::call_indirect)) {
                places.push_back(levels.back().place);
                places.back().offset = instruction.end;
                places.back().kind = Place::Kind::returned;
            }
            if (opcode == Opcode::loop) visited.forget_lines(repeated.at(instruction.offset));
            visited.pass(instruction);
        }
        mark_awaits(places);
        return places;
    }

private:
    /// One of an instruction's frames that stepping shows.
    struct Level {
        Place place;
        /// The id of the inlined call.
        uint32_t call = 0;
    };

    std::vector<Level> levels_at(const wasm::Instruction& instruction) {
        const uint32_t offset = instruction.offset;
        std::vector<Level> levels;
        if (is_structure(instruction.opcode) || !m_symbolizer.is_certain(offset)) return levels;
        const symbols::InlineStack& frames = m_symbolizer.inline_stack(m_function, offset);
        uint32_t position = 0;
        for (uint32_t level = 0; level < frames.size(); ++level) {
            const symbols::SourceFrame& frame = frames[level];
            const uint32_t call = id_of({position, frame.function, nullptr, 0, 0});
            position = id_of({call, nullptr, frame.file, frame.line, frame.column + 1});
            if (!m_filter.shows(frame) || !has_line(frame)) continue;
            const uint32_t line = id_of({call, nullptr, frame.file, frame.line, 0});
            levels.push_back(
                {{{offset}, Place::Kind::line, false, m_function, offset, level, &frame, line},
                 call});
        }
        return levels;
    }

    /// For each loop, the lines that it runs again. In optimised code, a loop that is all on one
    /// line is nearly always that of a library's inlined function.
    std::map<uint32_t, std::set<uint32_t>> repeated_lines() {
        struct OpenLoop {
            std::set<uint32_t>& lines;
            size_t depth = 0;
            /// By call.
            std::map<uint32_t, Level> first_levels;
        };
        std::map<uint32_t, std::set<uint32_t>> repeated;
        std::vector<OpenLoop> open;
        size_t depth = 0;
        for (wasm::InstructionReader body(m_symbolizer.module(), m_function); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            const Opcode opcode = instruction.opcode;
            if (opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::if_) ++depth;
            if (opcode == Opcode::loop) open.push_back({repeated[instruction.offset], depth});
            if (opcode == Opcode::end && !open.empty() && open.back().depth == depth)
                open.pop_back();
            if (opcode == Opcode::end) --depth;
            for (const Level& level :
                 open.empty() ? std::vector<Level>() : levels_at(instruction)) {
                for (OpenLoop& loop : open) {
                    const Level& first =
                        loop.first_levels.try_emplace(level.call, level).first->second;
                    if (!m_is_optimised || level.place.line_id != first.place.line_id)
                        loop.lines.insert({first.place.line_id, level.place.line_id});
                }
            }
        }
        return repeated;
    }

    /// Within the id before it: a function, a line, or the position of an inlined call.
    using Key = std::tuple<uint32_t, const symbols::Function*, const symbols::SourceFile*, uint32_t,
                           uint32_t>;

    uint32_t id_of(const Key& key) {
        return m_ids.try_emplace(key, m_ids.size() + 1).first->second;
    }

    symbols::Symbolizer& m_symbolizer;
    uint32_t m_function;
    FrameFilter& m_filter;
    bool m_is_optimised;
    std::map<Key, uint32_t> m_ids;
};

}  // namespace

std::vector<Place> line_places(symbols::Symbolizer& symbolizer, uint32_t function,
                               FrameFilter& filter, bool is_optimised) {
    return LinePlacer(symbolizer, function, filter, is_optimised).places();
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

#pragma once

#include <optional>
#include <set>
#include <vector>

#include "wasm/instructions.hpp"

namespace costprof::debug {

/// Goes through a function in order, and knows which lines and which inlined calls every path to
/// the current instruction has been in.
class VisitedLines {
public:
    /// These two return whether some path has not been there.
    bool add_line(uint32_t id) { return m_now && m_now->lines.insert(id).second; }
    bool add_call(uint32_t id) { return m_now && m_now->calls.insert(id).second; }
    void forget_lines(const std::set<uint32_t>& ids);
    void pass(const wasm::Instruction& instruction);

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

    static void join(State& state, const State& other);
    void branch_to(uint32_t depth);

    State m_now = Ids{};
    std::vector<Block> m_blocks{1};
};

}  // namespace costprof::debug

#include "profile/queries.hpp"

#include <optional>

#include "profile/call_tree.hpp"
#include "profile/names.hpp"

namespace costprof::profile {
namespace {

/// For each stack, the row that it counts towards, if any.
using RowOfStack = std::vector<std::optional<uint32_t>>;

/// Numbers rows by their key, in order of appearance.
template <typename Key, typename Row>
uint32_t row_for(std::map<Key, uint32_t>& index, std::vector<Row>& rows, const Key& key,
                 Row blank) {
    const auto [entry, is_new] = index.try_emplace(key, static_cast<uint32_t>(rows.size()));
    if (is_new) rows.push_back(std::move(blank));
    return entry->second;
}

/// The stacks in depth-first order, each with the position at which its descendants end.
struct DepthFirst {
    StackId stack = root_stack;
    size_t end = 0;
};

std::vector<DepthFirst> depth_first_order(const std::vector<Stack>& stacks) {
    std::vector<size_t> sizes(stacks.size(), 1);
    for (size_t id = stacks.size(); id-- > 1;) sizes[stacks[id].parent] += sizes[id];
    std::vector<DepthFirst> order(stacks.size(), {root_stack, stacks.size()});
    std::vector<size_t> next_child(stacks.size(), 1);
    for (StackId id = 1; id < stacks.size(); ++id) {
        const size_t position = next_child[stacks[id].parent];
        next_child[stacks[id].parent] += sizes[id];
        next_child[id] = position + 1;
        order[position] = {id, position + sizes[id]};
    }
    return order;
}

template <typename Row>
void sum_into_rows(const Profile& profile, const RowOfStack& row_of, std::vector<Row>& rows) {
    const std::vector<Amounts> inclusive = inclusive_amounts(profile);
    const std::vector<DepthFirst> order = depth_first_order(profile.stacks);
    std::vector<size_t> counted_until(rows.size());
    for (size_t position = 0; position < order.size(); ++position) {
        const auto [stack, end] = order[position];
        if (!row_of[stack]) continue;
        const uint32_t row = *row_of[stack];
        rows[row].self += self_amounts(profile.stacks[stack]);
        if (position < counted_until[row]) continue;
        rows[row].total += inclusive[stack];
        counted_until[row] = end;
    }
}

/// A built-in contract has no lines, so the line that called it pays for what it stores and emits.
void add_fees_of_builtins(const Profile& profile, const RowOfStack& row_of,
                          std::vector<LineCost>& rows) {
    RowOfStack payer(row_of.size());
    for (StackId id = 1; id < row_of.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const FrameKind kind = profile.frames[stack.frame].kind;
        if (!is_code(kind)) payer[id] = payer[stack.parent];
        if (kind == FrameKind::builtin && row_of[stack.parent]) payer[id] = row_of[stack.parent];
        if (payer[id]) rows[*payer[id]].self.fee += stack.fee;
    }
}

bool has_lines(const Frame& frame) {
    return is_code(frame.kind) && !frame.is_library;
}

/// Loop and label frames are not functions: they mark a position in their parent frame.
bool marks_a_place(FrameKind kind) {
    return kind == FrameKind::loop || is_label(kind);
}

}  // namespace

Amounts total_amounts(const Profile& profile) {
    Amounts total;
    for (const Stack& stack : profile.stacks) total += self_amounts(stack);
    return total;
}

std::vector<FunctionCost> by_function(const Profile& profile) {
    std::vector<FunctionCost> rows;
    std::map<std::string, uint32_t> index;
    std::vector<std::optional<uint32_t>> row_of_frame(profile.frames.size());
    RowOfStack row_of(profile.stacks.size());
    for (StackId id = 0; id < row_of.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const Frame& frame = profile.frames[stack.frame];
        const bool is_parents = id != root_stack && (marks_a_place(frame.kind) || frame.is_part);
        std::optional<uint32_t>& row =
            is_parents ? row_of[stack.parent] : row_of_frame[stack.frame];
        if (!row) row = row_for(index, rows, frame_name(profile, frame), FunctionCost{stack.frame});
        row_of[id] = row;
        rows[*row].calls += stack.calls;
        for (const auto& [type, cost] : stack.by_cost_type) rows[*row].by_cost_type[type] += cost;
    }
    sum_into_rows(profile, row_of, rows);
    return rows;
}

std::vector<ContractCost> by_contract(const Profile& profile) {
    std::vector<ContractCost> rows(1);
    std::map<std::string, uint32_t> index{{"", 0}};
    RowOfStack row_of(profile.stacks.size(), 0);
    for (StackId id = 1; id < row_of.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const std::string& contract = profile.frames[stack.frame].contract;
        row_of[id] = contract.empty() ? row_of[stack.parent]
                                      : row_for(index, rows, contract, ContractCost{contract});
    }
    sum_into_rows(profile, row_of, rows);
    return rows;
}

std::vector<LineCost> by_line(const Profile& profile) {
    std::vector<LineCost> rows;
    std::map<Location, uint32_t> index;
    RowOfStack row_of(profile.stacks.size());
    std::vector<FrameId> function_of(profile.stacks.size(), profile.stacks[root_stack].frame);
    std::vector<bool> is_uncertain(profile.stacks.size());
    // By row and function. A closure on a line runs within one execution of that line.
    std::map<std::pair<uint32_t, std::string_view>, uint64_t> runs;
    for (StackId id = 1; id < row_of.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const FrameKind kind = profile.frames[stack.frame].kind;
        const bool is_own = has_lines(profile.frames[stack.frame]);
        function_of[id] = is_own ? stack.frame : function_of[stack.parent];
        if (!is_own && kind != FrameKind::loop) {
            if (kind != FrameKind::builtin) row_of[id] = row_of[stack.parent];
            is_uncertain[id] = is_uncertain[stack.parent];
        } else if (stack.at.file != no_file && stack.at.line != 0) {
            row_of[id] = row_for(index, rows, stack.at, LineCost{stack.at, function_of[id]});
            runs[{*row_of[id], profile.frames[function_of[id]].function}] += stack.executions;
            is_uncertain[id] = stack.uncertain;
        }
        if (row_of[id] && is_uncertain[id]) rows[*row_of[id]].uncertain += self_amounts(stack);
    }
    for (const auto& [key, count] : runs) {
        uint64_t& executions = rows[key.first].executions;
        if (executions == 0 || (count != 0 && !key.second.ends_with("{closure}")))
            executions = count;
    }
    sum_into_rows(profile, row_of, rows);
    add_fees_of_builtins(profile, row_of, rows);
    return rows;
}

Amounts without_line(const Profile& profile) {
    Amounts sum;
    std::vector<bool> lacks_line(profile.stacks.size());
    for (StackId id = 1; id < lacks_line.size(); ++id) {
        const Stack& stack = profile.stacks[id];
        const Frame& frame = profile.frames[stack.frame];
        lacks_line[id] = has_lines(frame) || frame.kind == FrameKind::loop
                             ? frame.declared.line != 0 && stack.at.line == 0
                             : frame.kind != FrameKind::builtin && lacks_line[stack.parent];
        if (lacks_line[id]) sum += self_amounts(stack);
    }
    return sum;
}

}  // namespace costprof::profile

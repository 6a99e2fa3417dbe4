#include "soroban/host/trial.hpp"

#include <algorithm>

#include "soroban/host/linear_memory.hpp"
#include "soroban/host/val.hpp"

namespace costprof::soroban::host {

std::optional<engine::Cell> Trial::apply(const Edit& edit, std::string_view function,
                                         std::span<engine::Cell> arguments, ByteView memory) {
    if (const auto* constant = std::get_if<Constant>(&edit)) return constant->value;
    if (const auto* same = std::get_if<SameAs>(&edit)) return m_values.at(same->call);
    if (const auto* memoised = std::get_if<Memoised>(&edit)) {
        const MemoryRange range = copied_range(function, arguments).value_or(MemoryRange{});
        if (!range.fits(memory)) return std::nullopt;
        const Input input{memoised->group,
                          {arguments.begin(), arguments.end()},
                          to_bytes(memory.subspan(range.address, range.size))};
        return m_values.at(m_first_calls.try_emplace(input, m_calls - 1).first->second);
    }
    // Every extension ends with its numbers of ledgers.
    const size_t numbers = function.ends_with("_v2") ? 3 : 2;
    for (engine::Cell& number : arguments.last(std::min(numbers, arguments.size())))
        number = val::of_u32(std::min(val::major(number), std::get<Capped>(edit).ledgers));
    return std::nullopt;
}

Trial::Begun Trial::begin(std::string_view function, std::span<engine::Cell> arguments,
                          ByteView memory) {
    Begun begun{m_calls++};
    if (edits.empty() || begun.call > edits.rbegin()->first) return begun;
    m_values.emplace_back();
    if (function == "put_contract_data") m_values.back() = arguments[1];
    if (const auto edit = edits.find(begun.call); edit != edits.end())
        begun.result = apply(edit->second, function, arguments, memory);
    if (begun.result) {
        ++m_skipped;
        end(begun.call, *begun.result);
    }
    return begun;
}

void Trial::end(size_t call, engine::Cell result) {
    if (call < m_values.size() && !m_values[call]) m_values[call] = result;
}

}  // namespace costprof::soroban::host

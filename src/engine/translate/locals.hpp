#pragma once

#include <algorithm>
#include <vector>

#include "engine/op.hpp"
#include "wasm/instructions.hpp"

namespace costprof::engine {

/// The slots of a function's locals, and which of them must start at zero. Compilers set nearly
/// every local before they read it, so most calls clear nothing.
class Locals {
public:
    /// A bit for each of the first 64 slots: whether every path so far has set it.
    using Assigned = uint64_t;
    static constexpr Assigned all = ~Assigned{0};

    Locals(const wasm::FunctionType& type, const std::vector<wasm::LocalGroup>& groups) {
        Slot next = -static_cast<Slot>(cell_count(type.params));
        const auto add = [&](wasm::ValueType value_type) {
            m_locals.push_back({next, value_type == wasm::ValueType::v128});
            next += m_locals.back().is_vector ? 2 : 1;
        };
        std::ranges::for_each(type.params, add);
        next = Header::size;
        for (const wasm::LocalGroup& group : groups) {
            for (uint32_t i = 0; i < group.count; ++i) add(group.type);
        }
        m_end = next;
    }

    struct Local {
        Slot slot = 0;
        bool is_vector = false;
    };

    [[nodiscard]] const Local& operator[](uint32_t index) const { return m_locals[index]; }
    [[nodiscard]] uint32_t count() const { return static_cast<uint32_t>(m_locals.size()); }
    /// The slot after the last local.
    [[nodiscard]] Slot end() const { return m_end; }

    void note_set(Slot slot) { assigned |= bit(slot); }
    void note_read(Slot slot) {
        if (slot < 0 || (assigned & bit(slot)) != 0) return;
        m_first_unset = std::min(m_first_unset, slot);
        m_last_unset = std::max(m_last_unset, slot);
    }

    /// The slots that may be read before they are set lie in this range.
    [[nodiscard]] Slot first_to_clear() const { return m_first_unset; }
    [[nodiscard]] uint32_t count_to_clear() const {
        return m_last_unset < m_first_unset ? 0 : m_last_unset - m_first_unset + 1;
    }

    Assigned assigned = 0;

private:
    static Assigned bit(Slot slot) {
        const auto index = static_cast<uint32_t>(slot - Header::size);
        return index < 64 ? Assigned{1} << index : 0;
    }

    std::vector<Local> m_locals;
    Slot m_end = 0;
    Slot m_first_unset = INT32_MAX;
    Slot m_last_unset = 0;
};

}  // namespace costprof::engine

#include "engine/bulk.hpp"

#include <algorithm>

namespace costprof::engine {
namespace {

class BulkInstruction {
public:
    BulkInstruction(const Op& op, const Registers& r, Instance& instance, FuelCounter& fuel)
        : m_op(op),
          m_counters(r.counters),
          m_operands(r.frame + op.x),
          m_instance(instance),
          m_schedule(instance.program()->schedule()),
          m_fuel(fuel) {}

    Trap run() {
        using enum wasm::Opcode;
        const auto opcode = static_cast<wasm::Opcode>(m_op.y);
        const auto index = static_cast<uint32_t>(m_op.out);
        switch (opcode) {
            case ref_func:
                return set_result(std::bit_cast<Cell>(&m_instance.function(index)));
            case memory_size:
                return set_result(memory().pages());
            case memory_grow:
                return grow_memory(m_operands[0]);
            case memory_fill:
                return on_bytes([&] { return fill(memory().bytes()); });
            case memory_copy:
                return on_bytes([&] { return copy<uint8_t>(memory().bytes(), memory().bytes()); });
            case memory_init:
                return on_bytes(
                    [&] { return copy(memory().bytes(), m_instance.data_segment(index)); });
            case data_drop:
                m_instance.data_segment(index) = {};
                return Trap::none;
            case elem_drop:
                m_instance.element_segment(index) = {};
                return Trap::none;
            case table_size:
                return set_result(table(index).size());
            case table_grow:
                return grow_table(m_instance.table(index), m_operands[1]);
            case table_fill:
                return on_elements([&] { return fill(table(index)); });
            case table_copy:
                return on_elements([&] { return copy<Cell>(table(index), table(m_op.cost)); });
            case table_init:
                return on_elements([&] {
                    return copy<Cell>(table(m_op.cost), m_instance.element_segment(index));
                });
            default:
                if (m_operands[0] >= table(index).size()) return Trap::table_out_of_bounds;
                if (opcode == table_get) return set_result(table(index)[m_operands[0]]);
                table(index)[m_operands[0]] = m_operands[1];
                return Trap::none;
        }
    }

private:
    [[nodiscard]] Memory& memory() const { return *m_instance.memory(); }
    [[nodiscard]] std::span<Cell> table(uint32_t index) const {
        return m_instance.table(index).elements;
    }
    [[nodiscard]] bool bills_regions() const {
        return m_schedule.billing == Schedule::Billing::regions;
    }

    Trap set_result(Cell result) {
        m_operands[0] = result;
        return Trap::none;
    }
    Trap set_failure(const wasm::Limits& limits) {
        return set_result(limits.is64 ? UINT64_MAX : UINT32_MAX);
    }

    bool pay(uint64_t units, uint32_t units_per_fuel) {
        // The cap is above any fuel limit, and too small to overflow the fuel counter.
        constexpr uint64_t most = uint64_t{1} << 56;
        if (units_per_fuel == 0) return true;
        const auto amount = static_cast<int64_t>(std::min(units / units_per_fuel, most));
        if (bills_regions() && amount > m_fuel.remaining()) return false;
        m_fuel.consume(amount);
        m_counters[m_op.counter] += amount;
        return m_fuel.remaining() >= 0;
    }

    template <typename Work>
    Trap on_bytes(Work work) {
        uint64_t size = m_operands[2];
        if (m_schedule.sign_extends_bulk_size) {
            size = static_cast<uint64_t>(int64_t{static_cast<int32_t>(size)});
        }
        if (!pay(size, m_schedule.bytes_per_fuel)) return Trap::out_of_fuel;
        return work() ? Trap::none : Trap::memory_out_of_bounds;
    }

    template <typename Work>
    Trap on_elements(Work work) {
        if (!pay(m_operands[2], m_schedule.elements_per_fuel)) return Trap::out_of_fuel;
        return work() ? Trap::none : Trap::table_out_of_bounds;
    }

    template <typename T>
    bool fill(std::span<T> items) const {
        if (!in_range(m_operands[0], m_operands[2], items.size())) return false;
        std::ranges::fill(items.subspan(m_operands[0], m_operands[2]),
                          static_cast<T>(m_operands[1]));
        return true;
    }

    template <typename T>
    bool copy(std::span<T> to, std::span<const T> from) const {
        return copy_range(to, m_operands[0], from, m_operands[1], m_operands[2]);
    }

    Trap grow_memory(uint64_t more) {
        const uint64_t pages = memory().pages();
        const uint64_t addressable = wasm::addressable_pages(memory().limits());
        if (more > addressable) return set_failure(memory().limits());
        if (!pay(bytes_in(more), m_schedule.grown_bytes_per_fuel)) return Trap::out_of_fuel;
        if (more == 0) return set_result(pages);

        const Limiter& limiter = m_instance.limiters().memory;
        const uint64_t desired = bytes_in(pages + more);
        const Growth answer =
            limiter ? limiter(bytes_in(pages), desired, bytes_in(memory().max_pages()))
                    : Growth::allow;
        if (answer == Growth::trap) return Trap::growth_limited;
        return answer == Growth::allow && memory().grow(more) ? set_result(pages)
                                                              : set_failure(memory().limits());
    }

    Trap grow_table(Table& grown, uint64_t more) {
        const uint64_t size = grown.elements.size();
        const wasm::Limits& limits = grown.type.limits;
        if (more == 0) return set_result(size);
        if (more > max_table_elements - size) return set_failure(limits);

        const Limiter& limiter = m_instance.limiters().table;
        const Growth answer = limiter ? limiter(size, size + more, limits.max) : Growth::allow;
        if (answer == Growth::trap) return Trap::growth_limited;
        if (answer == Growth::refuse || size + more > limits.max.value_or(UINT64_MAX)) {
            return set_failure(limits);
        }
        grown.elements.resize(size + more, m_operands[0]);
        return set_result(size);
    }

    const Op& m_op;
    Cell* m_counters;
    Cell* m_operands;
    Instance& m_instance;
    const Schedule& m_schedule;
    FuelCounter& m_fuel;
};

}  // namespace

Trap run_bulk_instruction(const Op& op, const Registers& r, Instance& instance, FuelCounter& fuel) {
    return BulkInstruction(op, r, instance, fuel).run();
}

}  // namespace costprof::engine

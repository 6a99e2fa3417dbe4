#include "engine_run.hpp"

#include <algorithm>
#include <functional>

#include "engine/machine.hpp"
#include "harness.hpp"
#include "soroban/fuel/schedule.hpp"

namespace costprof::engine {
namespace {

constexpr size_t most_calls = 16;

Limiter up_to(uint64_t most) {
    return [most](uint64_t, uint64_t desired, std::optional<uint64_t>) {
        return desired <= most ? Growth::allow : Growth::refuse;
    };
}

Schedule segment_schedule() {
    Schedule schedule;
    schedule.costs.fill(1);
    return schedule;
}

/// Functions that return zeroes. A module that imports anything else does not link.
std::vector<Extern> stub_imports(const wasm::Module& module) {
    const auto stub = [](Machine&, std::span<Cell> cells) {
        std::ranges::fill(cells, 0);
        return Trap::none;
    };
    std::vector<Extern> imports;
    for (const wasm::Import& import : module.imports) {
        const bool is_function = import.kind == wasm::ExternKind::function;
        imports.emplace_back(
            HostImport{is_function ? module.type_of(import.index) : wasm::FunctionType{}, stub});
    }
    return imports;
}

std::vector<Cell> arguments_for(const wasm::FunctionType& type, Cell number) {
    std::vector<Cell> cells;
    for (const wasm::ValueType parameter : type.params) {
        cells.push_back(wasm::is_reference(parameter) ? 0 : number);
        if (parameter == wasm::ValueType::v128) cells.push_back(number);
    }
    return cells;
}

void add_values(std::span<const wasm::ValueType> types, std::span<const Cell> cells,
                Observed& seen) {
    // A reference is an address, which differs between runs.
    if (std::ranges::none_of(types, wasm::is_reference))
        seen.insert(seen.end(), cells.begin(), cells.end());
}

void add_state(const Instance& instance, Observed& seen) {
    for (const Global* global : instance.globals()) {
        const size_t cells = global->type == wasm::ValueType::v128 ? 2 : 1;
        add_values({&global->type, 1}, {global->value.data(), cells}, seen);
    }
    if (instance.memory() != nullptr)
        seen.push_back(std::hash<std::string_view>()(as_text(instance.memory()->bytes())));
}

/// Returns their sum.
uint64_t add_costs(const record::Record& record, Observed& seen) {
    uint64_t billed = 0;
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        seen.push_back(record.node(id).calls);
        for (const record::InstructionCost& cost : record.instruction_costs(id)) {
            fuzz::require(cost.unexecuted <= cost.billed, "what did not run is part of the bill");
            seen.insert(seen.end(), {cost.offset, cost.executions, cost.billed, cost.unexecuted});
            billed += cost.billed;
        }
    }
    return billed;
}

}  // namespace

Observed observe(const std::shared_ptr<const wasm::Module>& module, Billing billing, int64_t fuel) {
    const Schedule schedule =
        billing == Billing::as_soroban ? soroban::soroban_schedule() : segment_schedule();
    Instance instance(std::make_shared<Program>(module, schedule),
                      {.memory = up_to(32 * page_size), .table = up_to(10'000)});
    if (instance.link(stub_imports(*module)) != LinkError::none) return {};

    Observed seen;
    record::Record record;
    Machine machine(&record);
    uint64_t consumed = 0;
    const size_t end = std::min(module->functions.size(), module->imported_functions + most_calls);
    for (uint32_t index = module->imported_functions; index < end; ++index) {
        const wasm::FunctionType& type = module->type_of(index);
        machine.set_fuel(fuel);
        const Outcome outcome =
            machine.call(instance.function(index), arguments_for(type, index % 5));
        consumed += fuel - machine.fuel();
        seen.insert(seen.end(), {consumed, static_cast<uint64_t>(outcome.trap)});
        add_values(type.results, outcome.results, seen);
        for (const record::StackFrame& frame : outcome.stack)
            seen.insert(seen.end(), {frame.node, frame.offset, frame.last_branch});
    }
    add_state(instance, seen);
    fuzz::require(add_costs(record, seen) == consumed, "the profile sums to the fuel consumed");
    return seen;
}

}  // namespace costprof::engine

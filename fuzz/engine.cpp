// Checks that any valid module runs without crashing under both billing modes, and that its profile
// sums to the fuel consumed, wherever the run stopped.

#include <algorithm>
#include <cstdlib>

#include "engine/machine.hpp"
#include "soroban/fuel/schedule.hpp"

namespace {

using namespace costprof;
using namespace costprof::engine;

constexpr int64_t fuel_for_a_call = 20'000;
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

uint64_t billed_in(const record::Record& record) {
    uint64_t billed = 0;
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        for (const record::InstructionCost& cost : record.instruction_costs(id)) {
            if (cost.unexecuted > cost.billed) std::abort();
            billed += cost.billed;
        }
    }
    return billed;
}

void run(const std::shared_ptr<const wasm::Module>& module, const Schedule& schedule) {
    Instance instance(std::make_shared<Program>(module, schedule),
                      {.memory = up_to(32 * page_size), .table = up_to(10'000)});
    if (instance.link(stub_imports(*module)) != LinkError::none) return;

    record::Record record;
    Machine machine(&record);
    uint64_t consumed = 0;
    const size_t end = std::min(module->functions.size(), module->imported_functions + most_calls);
    for (uint32_t index = module->imported_functions; index < end; ++index) {
        machine.set_fuel(fuel_for_a_call);
        machine.call(instance.function(index), arguments_for(module->type_of(index), index % 5));
        consumed += fuel_for_a_call - machine.fuel();
    }
    if (billed_in(record) != consumed) std::abort();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    std::shared_ptr<const wasm::Module> module;
    try {
        module = wasm::decode(std::make_shared<const Bytes>(data, data + size));
    } catch (const InputError&) {
        return 0;
    }
    run(module, segment_schedule());
    try {
        module = wasm::decode(module->bytes, wasm::Features::soroban());
    } catch (const InputError&) {
        return 0;
    }
    run(module, soroban::soroban_schedule());
    return 0;
}

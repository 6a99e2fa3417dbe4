#include "debug/wasm_values.hpp"

#include <fmt/format.h>

#include <bit>

#include "wasm/instructions.hpp"

namespace costprof::debug {
namespace {

using wasm::ValueType;

std::string cell_text(engine::Cell cell, ValueType type) {
    switch (type) {
        case ValueType::i32:
            return fmt::to_string(static_cast<int32_t>(cell));
        case ValueType::i64:
            return fmt::to_string(static_cast<int64_t>(cell));
        case ValueType::f32:
            return fmt::to_string(std::bit_cast<float>(static_cast<uint32_t>(cell)));
        case ValueType::f64:
            return fmt::to_string(std::bit_cast<double>(cell));
        case ValueType::v128:
            return fmt::format("…{:016x}", cell);
        case ValueType::funcref:
        case ValueType::externref:
            break;
    }
    return cell == 0 ? "null" : "a reference";
}

/// An `i64` may be a Soroban value. One below the first object's is far more often a plain number.
chain::ShownValue shown_cell(std::string name, engine::Cell cell, ValueType type,
                             const chain::ShowValue& show) {
    constexpr engine::Cell first_object = 64;
    std::optional<chain::ShownValue> value;
    if (show && type == ValueType::i64 && cell >= first_object) value = show(cell);
    chain::ShownValue shown = value.value_or(chain::ShownValue{});
    shown.name = std::move(name);
    shown.text = cell_text(cell, type) + (value ? fmt::format(" (Val: {})", value->text) : "");
    shown.type = wasm::type_name(type);
    return shown;
}

std::vector<ValueType> local_types(const wasm::Module& module, uint32_t function) {
    std::vector<ValueType> types = module.type_of(function).params;
    const wasm::InstructionReader body(module, function);
    for (const wasm::LocalGroup& group : body.locals())
        types.insert(types.end(), group.count, group.type);
    return types;
}

}  // namespace

std::vector<chain::ShownValue> wasm_scopes(const Frame& frame) {
    const SteppedModule& stepped = *frame.invocation->module;
    const wasm::Module& module = stepped.module();
    const auto cells_of = [&](const char* prefix, const std::vector<engine::Cell>& cells,
                              const auto& type_of) {
        std::vector<chain::ShownValue> values;
        values.reserve(cells.size());
        for (size_t index = 0; index < cells.size(); ++index) {
            values.push_back(shown_cell(fmt::format("{}{}", prefix, index), cells[index],
                                        type_of(index), frame.invocation->show));
        }
        return values;
    };
    const std::vector<ValueType> types = local_types(module, frame.state->function);
    std::vector<chain::ShownValue> scopes{group_of(
        "Locals", cells_of("local", frame.state->locals, [&](size_t at) { return types[at]; }))};
    if (!stepped.has_lines() && frame.state == &frame.call->frames.back()) {
        // The engine keeps no types for operands.
        std::vector<chain::ShownValue> operands =
            cells_of("stack", frame.call->operands, [](size_t) { return ValueType::i64; });
        for (chain::ShownValue& operand : operands) operand.type.clear();
        scopes.push_back(group_of("Operand stack", std::move(operands)));
    }
    scopes.push_back(group_of("Globals", cells_of("global", frame.call->globals, [&](size_t at) {
                                  return module.globals.at(at).type;
                              })));
    return scopes;
}

}  // namespace costprof::debug

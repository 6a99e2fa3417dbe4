#include "wasm/module.hpp"

#include <algorithm>

namespace costprof::wasm {

std::string_view type_name(ValueType type) {
    switch (type) {
        case ValueType::i32:
            return "i32";
        case ValueType::i64:
            return "i64";
        case ValueType::f32:
            return "f32";
        case ValueType::f64:
            return "f64";
        case ValueType::v128:
            return "v128";
        case ValueType::funcref:
            return "funcref";
        case ValueType::externref:
            return "externref";
    }
    return {};
}

std::optional<ByteView> Module::custom_section(std::string_view name) const {
    for (const Section& section : sections) {
        if (section.id == 0 && section.name == name) return section.data;
    }
    return std::nullopt;
}

const Export* Module::find_export(std::string_view name) const {
    for (const Export& candidate : exports) {
        if (candidate.name == name) return &candidate;
    }
    return nullptr;
}

const FunctionType& Module::type_of(uint32_t function) const {
    return types[functions[function].type];
}

std::optional<uint32_t> Module::stack_pointer() const {
    for (uint32_t index = 0; index < globals.size(); ++index) {
        if (globals[index].is_mutable && globals[index].type == ValueType::i32) return index;
    }
    return std::nullopt;
}

std::optional<uint32_t> Module::function_at(uint32_t offset) const {
    const auto found = std::partition_point(functions.begin(), functions.end(),
                                            [&](const Function& f) { return f.end <= offset; });
    if (found == functions.end() || found->begin > offset) return std::nullopt;
    return static_cast<uint32_t>(found - functions.begin());
}

}  // namespace costprof::wasm

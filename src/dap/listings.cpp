#include "dap/listings.hpp"

#include <algorithm>

#include "debug/operators.hpp"
#include "support/text.hpp"
#include "wasm/instructions.hpp"

namespace costprof::dap {
namespace {

using wasm::Opcode;

struct Listed {
    uint32_t offset = 0;
    uint32_t end = 0;
    std::string text;
};

std::string function_name(debug::SteppedModule& module, uint32_t function) {
    if (function >= module.module().imported_functions)
        return printable(module.symbolizer.function(function).name);
    const auto import = std::ranges::find_if(module.module().imports, [&](const wasm::Import& it) {
        return it.kind == wasm::ExternKind::function && it.index == function;
    });
    return printable(import->module + "." + import->name);
}

std::vector<Listed> list_function(debug::SteppedModule& module, uint32_t function) {
    constexpr size_t deepest_indent = 20;
    std::vector<Listed> listed;
    size_t depth = 1;
    for (wasm::InstructionReader body(module.module(), function); !body.done();) {
        const wasm::Instruction& instruction = body.next();
        const Opcode opcode = instruction.opcode;
        if (opcode == Opcode::end || opcode == Opcode::else_) --depth;
        std::string text = std::string(2 * std::min(depth, deepest_indent), ' ') +
                           wasm::instruction_text(instruction);
        if (opcode == Opcode::call || opcode == Opcode::return_call)
            text += "  ;; " + function_name(module, instruction.index);
        listed.push_back({instruction.offset, instruction.end, std::move(text)});
        if (opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::if_ ||
            opcode == Opcode::else_) {
            ++depth;
        }
    }
    return listed;
}

/// Every instruction's function and offset.
std::vector<std::pair<uint32_t, uint32_t>> all_instructions(const wasm::Module& module) {
    std::vector<std::pair<uint32_t, uint32_t>> all;
    for (uint32_t function = module.imported_functions; function < module.functions.size();
         ++function) {
        for (wasm::InstructionReader body(module, function); !body.done();)
            all.emplace_back(function, body.next().offset);
    }
    return all;
}

}  // namespace

std::string Address::text() const {
    return fmt::format("{:#x}", uint64_t{module} << 32 | offset);
}

Address Address::parse(std::string_view reference, int64_t bytes_after) {
    const std::optional<debug::Integer> number = debug::integer_in(reference);
    if (!number || *number < 0 || *number > UINT64_MAX)
        throw InputError("`{}` is not an instruction's address", printable(reference));
    const auto address = static_cast<uint64_t>(*number + bytes_after);
    return {static_cast<uint32_t>(address >> 32), static_cast<uint32_t>(address)};
}

Json Listings::source(debug::SteppedModule& module, uint32_t function) {
    const auto index =
        std::ranges::find(m_functions, Function(&module, function)) - m_functions.begin();
    if (std::cmp_equal(index, m_functions.size())) m_functions.emplace_back(&module, function);
    return {{"name", function_name(module, function) + ".wat"}, {"sourceReference", index + 1}};
}

uint32_t Listings::line_of(debug::SteppedModule& module, uint32_t function, uint32_t offset) {
    const std::vector<debug::Place>& places = module.places_in(function);
    const auto found = std::ranges::lower_bound(places, offset, {}, &debug::Place::offset);
    return static_cast<uint32_t>(found - places.begin() + 1);
}

const Listings::Function& Listings::function_of(int64_t reference) const {
    if (reference < 1 || std::cmp_greater(reference, m_functions.size()))
        throw InputError("there is no source with the reference {}", reference);
    return m_functions[reference - 1];
}

std::string Listings::text(int64_t reference) const {
    const auto [module, function] = function_of(reference);
    std::string text;
    for (const Listed& each : list_function(*module, function))
        text += fmt::format("(;{:06x};){}\n", each.offset, each.text);
    return text;
}

Address Listings::address(int64_t reference, int64_t line) const {
    const auto [module, function] = function_of(reference);
    const std::vector<debug::Place>& places = module->places_in(function);
    const bool exists = line >= 1 && std::cmp_less_equal(line, places.size());
    return {module->id, exists ? places[line - 1].offset : 0};
}

Json Listings::disassemble(debug::Modules& modules, Address from, int64_t skipped, int64_t count) {
    constexpr int64_t most = 100'000;
    if (from.module < 1 || from.module > modules.all().size())
        throw InputError("no module has the address {}", from.text());
    if (count < 0 || count > most || skipped < INT32_MIN || skipped > INT32_MAX)
        throw InputError("at most {} instructions can be shown at once", with_commas(most));
    debug::SteppedModule& module = modules.all()[from.module - 1];
    const auto all = all_instructions(module.module());
    const int64_t first =
        std::ranges::lower_bound(all, from.offset, {}, [](const auto& it) { return it.second; }) -
        all.begin() + skipped;
    Json instructions = Json::array();
    std::vector<Listed> listed;
    for (int64_t index = first; index < first + count; ++index) {
        if (index < 0 || std::cmp_greater_equal(index, all.size())) {
            // Clients want an address of its own for each, in order.
            const int64_t outside =
                index < 0 ? index : index + static_cast<int64_t>(module.module().code.size());
            instructions.push_back(
                {{"address", Address::parse(Address{module.id}.text(), outside).text()},
                 {"instruction", ""},
                 {"presentationHint", "invalid"}});
            continue;
        }
        const auto [function, offset] = all[index];
        if (listed.empty() || listed.back().offset < offset)
            listed = list_function(module, function);
        const Listed& own = *std::ranges::lower_bound(listed, offset, {}, &Listed::offset);
        Json& instruction = instructions.emplace_back(Json{
            {"address", Address{module.id, offset}.text()},
            {"instructionBytes", to_hex(module.module().code.subspan(offset, own.end - offset))},
            {"instruction", trim(own.text)}});
        if (&own == listed.data()) instruction["symbol"] = function_name(module, function);
    }
    return instructions;
}

}  // namespace costprof::dap

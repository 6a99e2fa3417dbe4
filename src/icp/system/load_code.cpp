#include "icp/system/load_code.hpp"

#include <utility>

#include "bridge/formats.hpp"
#include "engine/machine.hpp"
#include "icp/state/costs.hpp"
#include "icp/system/link.hpp"
#include "support/error.hpp"
#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::icp {
namespace {

void check_heap(const wasm::Module& module) {
    const uint64_t most = limits::heap_bytes(module.has_memory64());
    if (!module.memories.empty() && module.memories[0].min > most / engine::page_size) {
        throw InputError("its memory starts at {} pages, and a canister's heap holds {} GiB",
                         with_commas(module.memories[0].min), most >> 30);
    }
}

/// Calls the function that `export_candid!` adds, on an instance that has no System API. It returns
/// the address of a C string. Empty if there is none, or it traps.
std::string exported_candid(const std::shared_ptr<const wasm::Module>& module) {
    const wasm::Export* entry = module->find_export("get_candid_pointer");
    if (entry == nullptr || entry->kind != wasm::ExternKind::function) return "";
    const wasm::FunctionType& type = module->type_of(entry->index);
    if (!type.params.empty() || type.results.size() != 1 || module->memories.empty()) return "";

    std::vector<engine::Extern> imports;
    imports.reserve(module->imported_functions);
    for (uint32_t index = 0; index < module->imported_functions; ++index) {
        imports.emplace_back(engine::HostImport{
            module->type_of(index),
            [](engine::Machine&, std::span<engine::Cell>) { return engine::Trap::host; }});
    }
    engine::Instance instance(std::make_shared<engine::Program>(module, replica_schedule(false)));
    if (instance.link(std::move(imports)) != engine::LinkError::none) return "";
    engine::Machine machine;
    machine.set_fuel(limits::query_instructions);
    const engine::Outcome outcome = machine.call(instance.function(entry->index), {});
    const std::string_view heap = as_text(instance.memory()->bytes());
    if (outcome.trap != engine::Trap::none || outcome.results[0] >= heap.size()) return "";
    const std::string_view rest = heap.substr(outcome.results[0]);
    return std::string(rest.substr(0, rest.find('\0')));
}

}  // namespace

Interface own_interface(const std::shared_ptr<const wasm::Module>& module) {
    if (metadata(module->sections, "candid:service"))
        return Interface::from_metadata(module->sections);
    const std::string exported = exported_candid(module);
    try {
        if (!exported.empty()) return Interface::from_text(exported);
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it runs without types too
    }
    return Interface::from_metadata(module->sections);
}

Bytes sha256(ByteView bytes) {
    return to_bytes(formats::sha256({bytes.data(), bytes.size()}));
}

record::Code hashed_module(std::shared_ptr<const Bytes> bytes, std::filesystem::path file) {
    std::string hash = to_hex(sha256(*bytes));
    return {std::move(hash), std::move(bytes), std::move(file)};
}

std::shared_ptr<const Code> load_code(const record::Code& source,
                                      const std::optional<Interface>& interface) {
    auto code = std::make_shared<Code>();
    code->source = source;
    with_context(fmt::format("{} cannot be installed", printable(source.file.string())), [&] {
        const auto module = wasm::decode(source.bytes);
        ic0::check_imports(*module);
        check_heap(*module);
        code->methods = exported_methods(*module);
        code->function_names = symbols::function_names(module->sections);
        code->program =
            std::make_shared<engine::Program>(module, replica_schedule(module->has_memory64()));
        code->interface = interface ? *interface : own_interface(module);
    });
    return code;
}

std::shared_ptr<const Code> with_program(const Code& code,
                                         std::shared_ptr<const engine::Program> program) {
    auto changed = std::make_shared<Code>(code);
    const wasm::Module& module = program->module();
    changed->is_twin = as_text(module.code) != as_text(code.module().code);
    if (changed->is_twin) {
        ic0::check_imports(module);
        changed->methods = exported_methods(module);
        changed->function_names = symbols::function_names(module.sections);
    }
    changed->program = std::move(program);
    return changed;
}

}  // namespace costprof::icp

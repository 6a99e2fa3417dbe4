#include "icp/state/code.hpp"

#include <algorithm>
#include <array>

#include "bridge/formats.hpp"
#include "icp/system/link.hpp"
#include "icp/state/costs.hpp"
#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::icp {
namespace {

/// By `MethodKind`.
constexpr std::array<std::string_view, 3> method_kinds{"update", "query", "composite_query"};

constexpr std::array<std::string_view, 7> system_entry_points{"canister_init",
                                                              "canister_pre_upgrade",
                                                              "canister_post_upgrade",
                                                              "canister_heartbeat",
                                                              "canister_global_timer",
                                                              "canister_inspect_message",
                                                              "canister_on_low_wasm_memory"};

void add_entry_point(Methods& methods, const wasm::Export& entry) {
    for (size_t kind = 0; kind < method_kinds.size(); ++kind) {
        const std::string prefix = fmt::format("canister_{} ", method_kinds[kind]);
        if (!entry.name.starts_with(prefix)) continue;
        const std::string name = entry.name.substr(prefix.size());
        if (methods.emplace(name, Method{static_cast<MethodKind>(kind), entry.index}).second)
            return;
        throw InputError("it exports the method '{}' twice; keep one kind", printable(name));
    }
    if (std::ranges::count(system_entry_points, entry.name) == 0) {
        throw InputError("it exports '{}', but names that start with canister_ are reserved",
                         printable(entry.name));
    }
}

void check_heap(const wasm::Module& module) {
    const uint64_t most = limits::heap_bytes(module.has_memory64());
    if (!module.memories.empty() && module.memories[0].min > most / engine::page_size) {
        throw InputError("its memory starts at {} pages, and a canister's heap holds {} GiB",
                         with_commas(module.memories[0].min), most >> 30);
    }
}

}  // namespace

Methods exported_methods(const wasm::Module& module) {
    Methods methods;
    for (const wasm::Export& entry : module.exports) {
        if (entry.kind != wasm::ExternKind::function || !entry.name.starts_with("canister_")) {
            continue;
        }
        add_entry_point(methods, entry);
        if (module.type_of(entry.index) != wasm::FunctionType{}) {
            throw InputError("its entry point '{}' must take and return nothing",
                             printable(entry.name));
        }
    }
    return methods;
}

const Method* Code::find_method(const std::string& name) const {
    const auto found = methods.find(name);
    return found == methods.end() ? nullptr : &found->second;
}

std::shared_ptr<const Code> load_code(const std::filesystem::path& file,
                                      const std::filesystem::path& did) {
    const auto bytes = wasm::read_module_file(file);
    auto code = std::make_shared<Code>();
    code->source = {to_hex(formats::sha256({bytes->data(), bytes->size()})), bytes, file};
    if (!did.empty()) code->interface = Interface::from_file(did);
    try {
        const auto module = wasm::decode(bytes);
        api::check_imports(*module);
        check_heap(*module);
        code->methods = exported_methods(*module);
        code->function_names = symbols::function_names(module->sections);
        code->program =
            std::make_shared<engine::Program>(module, replica_schedule(module->has_memory64()));
        if (did.empty()) code->interface = Interface::from_metadata(module->sections);
    } catch (const InputError& error) {
        throw InputError("{} cannot be installed: {}", printable(file.string()), error.what());
    }
    return code;
}

void require_method(const Code& code, const std::string& canister, const std::string& method) {
    if (code.find_method(method) != nullptr) return;
    std::vector<std::string> names;
    for (const auto& [name, known] : code.methods) {
        if (!is_internal_method(name)) names.push_back(name);
    }
    throw InputError("{} has no method '{}'; it has: {}{}", printable(canister), printable(method),
                     names.empty() ? "none" : printable(join(names)), suggestion(method, names));
}

std::string signature(const std::string& name, const Method& method, const Interface& interface) {
    const std::string_view kind = method_kinds[static_cast<size_t>(method.kind)];
    const std::string arguments = interface.types(Slot::arguments, name);
    if (arguments.empty()) return fmt::format("{} : {}", name, kind);
    return fmt::format("{} : {} -> {} {}", name, arguments, interface.types(Slot::reply, name),
                       kind);
}

bool is_internal_method(std::string_view name) {
    return name.starts_with("<ic-cdk internal>") || name.starts_with("__motoko_");
}

}  // namespace costprof::icp

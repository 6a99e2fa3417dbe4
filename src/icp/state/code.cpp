#include "icp/state/code.hpp"

#include <algorithm>
#include <array>

#include "support/error.hpp"
#include "support/text.hpp"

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

void require_method(const Code& code, const std::string& canister, const std::string& method) {
    if (code.find_method(method) != nullptr) return;
    std::vector<std::string> names;
    for (const auto& [name, known] : code.methods) {
        if (!is_internal_method(name)) names.push_back(name);
    }
    throw InputError("{} has no method '{}'; it has: {}{}", printable(canister), printable(method),
                     names.empty() ? "none" : printable(first_few(names)),
                     suggestion(method, names));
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

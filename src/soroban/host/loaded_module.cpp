#include "soroban/host/loaded_module.hpp"

#include <algorithm>
#include <deque>

#include "soroban/fuel/schedule.hpp"
#include "soroban/host/host_scope.hpp"
#include "soroban/host/slices.hpp"

namespace costprof::soroban::host {
namespace {

shim::Slice<uint8_t> type_bytes(const std::vector<wasm::ValueType>& types) {
    return {reinterpret_cast<const uint8_t*>(types.data()), types.size()};
}

template <typename ImportOrExport>
shim::Item shim_item(const wasm::Module& module, const ImportOrExport& from) {
    shim::Item item{
        .name = slice(from.name), .index = from.index, .kind = static_cast<uint8_t>(from.kind)};
    if (from.kind == wasm::ExternKind::function) {
        item.params = type_bytes(module.type_of(from.index).params);
        item.results = type_bytes(module.type_of(from.index).results);
    }
    return item;
}

engine::Schedule schedule_of(const shim::FuelCosts& costs) {
    return soroban_schedule({.base = static_cast<uint32_t>(costs.base),
                             .entity = static_cast<uint32_t>(costs.entity),
                             .load = static_cast<uint32_t>(costs.load),
                             .store = static_cast<uint32_t>(costs.store),
                             .call = static_cast<uint32_t>(costs.call)});
}

std::shared_ptr<const LoadedModule> load_module(ByteView bytes, const shim::FuelCosts& costs) {
    const auto module =
        wasm::decode(std::make_shared<const Bytes>(to_bytes(bytes)), wasm::Features::soroban());
    auto loaded = std::make_shared<LoadedModule>();
    loaded->program = std::make_shared<const engine::Program>(module, schedule_of(costs));
    loaded->costs = costs;
    loaded->hash = sha256(bytes);
    loaded->spec = std::make_shared<const Spec>(readable_spec(bytes));
    for (const wasm::Import& import : module->imports) {
        loaded->imports.push_back(shim_item(*module, import));
        loaded->imports.back().module = slice(import.module);
    }
    for (const wasm::Export& exported : module->exports) {
        loaded->exports.push_back(shim_item(*module, exported));
    }
    for (const wasm::Section& section : module->sections) {
        if (section.id == 0) {
            loaded->custom_sections.push_back({slice(section.name), slice(section.data)});
        }
    }
    return loaded;
}

/// The simulation parses a module on every call, so recent ones are kept, with their translations.
std::shared_ptr<const LoadedModule> recent_or_new(ByteView bytes, const shim::FuelCosts& costs) {
    constexpr size_t kept_modules = 32;
    thread_local std::deque<std::shared_ptr<const LoadedModule>> recent;
    for (const auto& loaded : recent) {
        if (loaded->costs == costs && as_text(*loaded->program->module().bytes) == as_text(bytes)) {
            return loaded;
        }
    }
    recent.push_front(load_module(bytes, costs));
    if (recent.size() > kept_modules) recent.pop_back();
    return recent.front();
}

shim::ModuleView view_module(ByteView bytes, const shim::FuelCosts& costs) {
    try {
        const auto loaded = recent_or_new(bytes, costs);
        return {.module = new shim::Module{loaded},
                .imports = slice(loaded->imports),
                .exports = slice(loaded->exports),
                .custom_sections = slice(loaded->custom_sections),
                .has_start = loaded->program->module().start.has_value()};
    } catch (const InputError& refusal) {
        thread_local std::string reason;
        reason = refusal.what();
        return {.error = slice(reason)};
    }
}

}  // namespace
}  // namespace costprof::soroban::host

namespace costprof::shim {

ModuleView costprof_module_new(Slice<uint8_t> bytes, const FuelCosts* costs) {
    using namespace soroban::host;
    return HostScope::guarded(ModuleView{}, [&] { return view_module(view(bytes), *costs); });
}

void costprof_module_drop(Module* module) {
    delete module;
}

}  // namespace costprof::shim

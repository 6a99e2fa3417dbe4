#include "soroban/world/deploy.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "soroban/world/addresses.hpp"
#include "soroban/world/arguments.hpp"
#include "soroban/world/entries.hpp"
#include "soroban/world/envelope.hpp"
#include "soroban/world/strkey.hpp"
#include "soroban/world/upload.hpp"
#include "support/interrupt.hpp"
#include "support/text.hpp"
#include "wasm/module.hpp"

namespace costprof::soroban {
namespace {

constexpr const char* callable_constructor_name = "x_constructor";

Json preimage_of_asset(World& world, const std::string& code) {
    return asset_preimage(code, world.names.account(code + "-issuer").address());
}

void declare_contract(World& world, const scenario::ModuleFile& file) {
    const std::string address =
        file.id.empty() ? address_of(module_preimage(file.name), world.chain.ledger.info.network_id)
                        : file.id;
    if (!is_contract_address(address)) {
        throw InputError("'{}' is not a contract's address; give the C... address to put {} at",
                         address, file.name);
    }
    world.names.add_contract(file.name, address);
    world.names.add_code(file.name, world.module(file).code);
}

void declare_step(World& world, const scenario::Step& step) {
    if (const auto* upload = std::get_if<scenario::Upload>(&step.action)) {
        world.names.add_code(upload->module.name, world.module(upload->module).code);
    } else if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
        declare_contract(world, deploy->module);
    } else if (const auto* asset = std::get_if<scenario::Asset>(&step.action)) {
        world.names.add_contract(asset->name, address_of(preimage_of_asset(world, asset->name),
                                                         world.chain.ledger.info.network_id));
    } else if (const auto* call = std::get_if<scenario::Call>(&step.action)) {
        if (!call->result.empty()) {
            world.names.announce_result(call->result);
        }
    }
}

/// A symbol that several of the state's assets share names none of them.
void declare_assets_of_state(World& world) {
    std::multimap<std::string, std::string> assets;
    for (const std::string& contract : contracts_in(world.chain.ledger)) {
        if (const auto symbol = asset_symbol(world.chain, contract)) {
            assets.emplace(*symbol, contract);
        }
    }
    for (const auto& [symbol, contract] : assets) {
        if (assets.count(symbol) == 1) {
            world.names.offer_contract(symbol, contract);
        }
    }
}

Json constructor_arguments(World& world, const scenario::ModuleFile& file,
                           std::vector<std::string>& filled) {
    const Spec& spec = world.module(file).spec;
    const SpecFunction* constructor = spec.find_function(constructor_name);
    if (constructor == nullptr && file.init) {
        throw InputError("{} has no constructor, so it takes no arguments when it is deployed",
                         file.name);
    }
    try {
        return constructor == nullptr ? Json::array()
                                      : bind_arguments(file.init.value_or(scenario::Arguments{}),
                                                       *constructor, spec, world.names, filled);
    } catch (const InputError& error) {
        const std::string advice = fmt::format(
            "\n  give them with --init '{}={{...}}', or as a scenario's args", file.name);
        throw InputError("the constructor of {}: {}{}", file.name, error.what(),
                         file.init ? "" : advice);
    }
}

/// The host lets no one call `__constructor`, and chooses the address when it calls it itself.
Bytes with_callable_constructor(Bytes module) {
    constexpr uint8_t export_section = 7;
    const std::string name = std::string("\x0d") + constructor_name;
    for (const wasm::Section& section : wasm::read_sections(module)) {
        if (const size_t at = as_text(section.data).find(name);
            section.id == export_section && at != std::string_view::npos) {
            module[section.begin + at + 1] = callable_constructor_name[0];
        }
    }
    return module;
}

void put_code_at(World& world, const std::string& address, const Hash& code) {
    LedgerEntry instance = instance_running(world.chain, address, code);
    world.chain.ledger.entries[instance_key(address)] = std::move(instance);
}

void construct_in_place(World& world, const LocalModule& module, const std::string& address,
                        const Json& arguments, const std::string& what) {
    const Hash variant = upload_code(world.chain, with_callable_constructor(module.released));
    put_code_at(world, address, variant);
    world.set_up(world.invocation(contract_call(address, callable_constructor_name, arguments)),
                 what);
    // The constructor may have extended its code's lifetime.
    auto& entries = world.chain.ledger.entries;
    auto& live_until = entries.at(code_key(module.hash)).live_until;
    live_until = std::max(live_until, entries.at(code_key(variant)).live_until);
}

/// The modules whose addresses are among a constructor's arguments, by their place in the plan.
std::vector<size_t> modules_named_by(World& world, const scenario::ModuleFile& file) {
    std::string arguments;
    try {
        std::vector<std::string> filled;
        arguments = constructor_arguments(world, file, filled).dump();
    } catch (const InputError&) {
        return {};  // said when its turn comes
    }
    std::vector<size_t> named;
    for (size_t index = 0; index < world.modules.size(); ++index) {
        if (arguments.find(world.names.contract(world.modules[index].name)) != std::string::npos) {
            named.push_back(index);
        }
    }
    return named;
}

/// Contracts that name each other need only the addresses, so a cycle is cut anywhere.
std::vector<size_t> construction_order(World& world) {
    std::vector<size_t> order;
    std::vector<bool> visited(world.modules.size());
    const std::function<void(size_t)> visit = [&](size_t index) {
        if (!visited[index]) {
            visited[index] = true;
            std::ranges::for_each(modules_named_by(world, world.modules[index]), visit);
            order.push_back(index);
        }
    };
    for (size_t index = 0; index < visited.size(); ++index) {
        visit(index);
    }
    return order;
}

}  // namespace

void declare_names(World& world) {
    for (const scenario::ModuleFile& file : world.modules) {
        declare_contract(world, file);
    }
    for (const scenario::Step& step : world.plan.steps) {
        at_origin(step.origin, [&] { declare_step(world, step); });
    }
    declare_assets_of_state(world);
}

void upload(World& world, const scenario::ModuleFile& file) {
    at_origin(printable(file.file.string()),
              [&] { upload_code(world.chain, world.module(file).released); });
}

void deploy(World& world, const scenario::ModuleFile& file) {
    upload(world, file);
    const LocalModule& module = world.module(file);
    const std::string address = world.names.contract(file.name);
    const bool exists = find_executable(world.chain, address).has_value();
    if (exists && !file.init) {
        put_code_at(world, address, module.hash);
        return;
    }
    std::vector<std::string> filled;
    const Json arguments = constructor_arguments(world, file, filled);
    const std::string what = "the constructor of " + file.name;
    if (file.id.empty() && !exists) {
        const Json creation{{"contract_id_preimage", module_preimage(file.name)},
                            {"executable", {{"wasm", to_hex(module.hash)}}},
                            {"constructor_args", arguments}};
        world.set_up(world.invocation({{"create_contract_v2", creation}}), what);
    } else {
        if (module.spec.find_function(constructor_name) != nullptr) {
            construct_in_place(world, module, address, arguments, what);
        }
        put_code_at(world, address, module.hash);
    }
    if (!filled.empty()) {
        world.notes.push_back(filled_note(filled, what));
    }
}

void create_asset(World& world, const scenario::Asset& asset) {
    if (!find_executable(world.chain, world.names.contract(asset.name))) {
        const Json creation{{"contract_id_preimage", preimage_of_asset(world, asset.name)},
                            {"executable", "stellar_asset"}};
        world.set_up(world.invocation({{"create_contract", creation}}), "creating " + asset.name);
    }
}

void deploy_modules(World& world) {
    // A constructor may deploy from any module's hash.
    for (const scenario::ModuleFile& file : world.modules) {
        upload(world, file);
    }
    for (const size_t index : construction_order(world)) {
        const scenario::ModuleFile& file = world.modules[index];
        try {
            deploy(world, file);
        } catch (const InputError& error) {
            if (file.name == world.plan.target || file.init || !file.id.empty() ||
                interrupt_requested) {
                throw;
            }
            world.names.withdraw_contract(file.name, error.what());
            const std::string_view reason = error.what();
            world.warn(fmt::format("{} is only uploaded: {}", printable(file.name),
                                   reason.substr(0, reason.find('\n'))));
        }
    }
}

}  // namespace costprof::soroban

#include "soroban/steps/deploy.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/simulate/upload.hpp"
#include "soroban/spec/arguments.hpp"
#include "soroban/steps/addresses.hpp"
#include "soroban/xdr/host_function.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"
#include "wasm/module.hpp"

namespace costprof::soroban {
namespace {

constexpr const char* callable_constructor_name = "x_constructor";

Bytes preimage_of_asset(SorobanChain& chain, const std::string& code) {
    return asset_preimage(code, chain.names.account(code + "-issuer").address());
}

void declare_contract(SorobanChain& chain, const scenario::ModuleFile& file) {
    const std::string address =
        file.id.empty() ? address_of(module_preimage(file.name), chain.state.ledger.info.network_id)
                        : file.id;
    if (!is_contract_address(address)) {
        throw InputError("'{}' is not a contract's address; give the C... address to put {} at",
                         address, file.name);
    }
    chain.names.add_contract(file.name, address);
    chain.names.add_code(file.name, chain.module(file).code);
}

void declare_step(SorobanChain& chain, const scenario::Step& step) {
    if (const auto* upload = std::get_if<scenario::Upload>(&step.action)) {
        chain.names.add_code(upload->module.name, chain.module(upload->module).code);
    } else if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
        declare_contract(chain, deploy->module);
    } else if (const auto* asset = std::get_if<scenario::Asset>(&step.action)) {
        chain.names.add_contract(asset->name, address_of(preimage_of_asset(chain, asset->name),
                                                         chain.state.ledger.info.network_id));
    } else if (const auto* call = std::get_if<scenario::Call>(&step.action)) {
        if (!call->result.empty()) {
            chain.names.announce_result(call->result);
        }
    }
}

/// A symbol that several of the state's assets share names none of them.
void declare_assets_of_state(SorobanChain& chain) {
    std::multimap<std::string, std::string> assets;
    for (const std::string& contract : contracts_in(chain.state.ledger)) {
        if (const auto symbol = asset_symbol(chain.state.ledger, contract)) {
            assets.emplace(*symbol, contract);
        }
    }
    for (const auto& [symbol, contract] : assets) {
        if (assets.count(symbol) == 1) {
            chain.names.offer_contract(symbol, contract);
        }
    }
}

std::vector<Bytes> constructor_arguments(SorobanChain& chain, const scenario::ModuleFile& file,
                                         std::vector<std::string>& filled) {
    const Spec& spec = chain.module(file).spec;
    const SpecFunction* constructor = spec.find_function(constructor_name);
    if (constructor == nullptr && file.init) {
        throw InputError("{} has no constructor, so it takes no arguments when it is deployed",
                         file.name);
    }
    chain.names.set_clock(chain.state.ledger.info.timestamp, chain.state.ledger.info.sequence);
    try {
        return constructor == nullptr ? std::vector<Bytes>()
                                      : bind_arguments(file.init.value_or(scenario::Arguments{}),
                                                       *constructor, spec, chain.names, filled);
    } catch (const InputError& error) {
        const std::string advice = fmt::format("\n  give them with {} {}, or as a scenario's args",
                                               Setting::init, shell_word(file.name + "={...}"));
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

void put_code_at(SorobanChain& chain, const std::string& address, const Hash& code) {
    LedgerEntry instance = instance_running(chain.state, address, code);
    chain.state.ledger.entries[instance_key(address)] = std::move(instance);
}

void construct_in_place(SorobanChain& chain, const LocalModule& module, const std::string& address,
                        const std::vector<Bytes>& arguments, const std::string& what) {
    const Hash variant = upload_code(chain.state, with_callable_constructor(module.released));
    put_code_at(chain, address, variant);
    chain.set_up(chain.invocation(call_function(address, callable_constructor_name, arguments)),
                 what);
    // The constructor may have extended its code's lifetime.
    auto& entries = chain.state.ledger.entries;
    auto& live_until = entries.at(code_key(module.hash)).live_until;
    live_until = std::max(live_until, entries.at(code_key(variant)).live_until);
}

/// The modules whose addresses are among a constructor's arguments, by their place in the plan.
std::vector<size_t> modules_named_by(SorobanChain& chain, const scenario::ModuleFile& file) {
    std::set<std::string> addresses;
    try {
        std::vector<std::string> filled;
        addresses = addresses_in(constructor_arguments(chain, file, filled));
    } catch (const InputError&) {
        return {};  // reported when the module is deployed
    }
    std::vector<size_t> named;
    for (size_t index = 0; index < chain.modules.size(); ++index) {
        if (addresses.contains(chain.names.contract(chain.modules[index].name))) {
            named.push_back(index);
        }
    }
    return named;
}

/// Contracts that name each other need only the addresses, so a cycle is cut anywhere.
std::vector<size_t> construction_order(SorobanChain& chain) {
    std::vector<size_t> order;
    std::vector<bool> visited(chain.modules.size());
    const std::function<void(size_t)> visit = [&](size_t index) {
        if (!visited[index]) {
            visited[index] = true;
            std::ranges::for_each(modules_named_by(chain, chain.modules[index]), visit);
            order.push_back(index);
        }
    };
    for (size_t index = 0; index < visited.size(); ++index) {
        visit(index);
    }
    return order;
}

}  // namespace

void declare_names(SorobanChain& chain) {
    for (const scenario::ModuleFile& file : chain.modules) {
        declare_contract(chain, file);
    }
    for (const scenario::Step& step : chain.plan.steps) {
        with_context(step.origin, [&] { declare_step(chain, step); });
    }
    declare_assets_of_state(chain);
}

void upload(SorobanChain& chain, const scenario::ModuleFile& file) {
    with_context(printable(file.file.string()),
                 [&] { upload_code(chain.state, chain.module(file).released); });
}

void deploy(SorobanChain& chain, const scenario::ModuleFile& file) {
    upload(chain, file);
    const LocalModule& module = chain.module(file);
    const std::string address = chain.names.contract(file.name);
    const bool exists = find_executable(chain.state, address).has_value();
    if (exists && !file.init) {
        put_code_at(chain, address, module.hash);
        return;
    }
    std::vector<std::string> filled;
    const std::vector<Bytes> arguments = constructor_arguments(chain, file, filled);
    const std::string what = "the constructor of " + file.name;
    if (file.id.empty() && !exists) {
        chain.set_up(chain.invocation(create_contract_function(module_preimage(file.name),
                                                               module.hash, arguments)),
                     what);
    } else {
        if (module.spec.find_function(constructor_name) != nullptr) {
            construct_in_place(chain, module, address, arguments, what);
        }
        put_code_at(chain, address, module.hash);
    }
    if (!filled.empty()) {
        chain.notes.push_back(filled_note(filled, what));
    }
}

void create_asset(SorobanChain& chain, const scenario::Asset& asset) {
    if (!find_executable(chain.state, chain.names.contract(asset.name))) {
        chain.set_up(chain.invocation(create_asset_function(preimage_of_asset(chain, asset.name))),
                     "creating " + asset.name);
    }
}

void deploy_plan_modules(SorobanChain& chain) {
    // A constructor may deploy from any module's hash.
    for (const scenario::ModuleFile& file : chain.modules) {
        upload(chain, file);
    }
    for (const size_t index : construction_order(chain)) {
        const scenario::ModuleFile& file = chain.modules[index];
        try {
            deploy(chain, file);
        } catch (const InputError& error) {
            if (file.name == chain.plan.target || file.init || !file.id.empty() ||
                chain.state.session.stopped()) {
                throw;
            }
            chain.names.withdraw_contract(file.name, error.what());
            const std::string_view reason = error.what();
            chain.state.session.warn(fmt::format("{} is only uploaded: {}", printable(file.name),
                                                 reason.substr(0, reason.find('\n'))));
        }
    }
}

}  // namespace costprof::soroban

#include "soroban/world/callee.hpp"

#include <algorithm>

#include "soroban/world/arguments.hpp"
#include "soroban/world/entries.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

std::vector<std::string> those_with(const std::vector<Callee>& contracts,
                                    const std::string& function) {
    std::vector<std::string> names;
    for (const Callee& contract : contracts) {
        if (match_function(*contract.spec, function) != nullptr) {
            names.push_back(contract.name);
        }
    }
    return names;
}

}  // namespace

std::vector<Callee> planned_contracts(const World& world) {
    std::vector<Callee> contracts;
    contracts.reserve(world.modules.size());
    for (const scenario::ModuleFile& file : world.modules) {
        contracts.push_back({file.name, &world.module(file).spec});
    }
    for (const scenario::Step& step : world.plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
            contracts.push_back({deploy->module.name, &world.module(deploy->module).spec});
        } else if (const auto* asset = std::get_if<scenario::Asset>(&step.action)) {
            contracts.push_back({asset->name, &asset_spec()});
        }
    }
    return contracts;
}

std::vector<Callee> saved_contracts(World& world) {
    std::vector<Callee> contracts;
    const std::vector<Callee> planned = planned_contracts(world);
    const auto& shown = world.names.shown().addresses;
    for (const std::string& address : contracts_in(world.chain.ledger)) {
        const std::string& name = shown.contains(address) ? shown.at(address) : address;
        try {
            if (std::ranges::count(planned, name, &Callee::name) == 0) {
                contracts.push_back({name, &world.spec_at(address)});
            }
        } catch (const InputError&) {
            continue;  // it has no code, which is said elsewhere
        }
    }
    return contracts;
}

std::string contract_with(World& world, const std::string& function) {
    std::vector<Callee> contracts = planned_contracts(world);
    std::vector<std::string> found = those_with(contracts, function);
    if (found.empty()) {
        std::ranges::copy(saved_contracts(world), std::back_inserter(contracts));
        found = those_with(contracts, function);
    }
    if (found.size() > 1) {
        throw InputError("several contracts have a function '{}': {}; name one, as in {}.{}",
                         function, join(found), found.front(), function);
    }
    if (found.empty()) {
        std::vector<std::string> functions;
        for (const Callee& contract : contracts) {
            std::ranges::copy(callable_names(*contract.spec), std::back_inserter(functions));
        }
        const std::string nearest = suggestion(function, functions);
        throw InputError(
            "no contract has a function '{}'{}", function,
            nearest.empty() ? "; end the command with -- --help to list them" : nearest);
    }
    return found.front();
}

}  // namespace costprof::soroban

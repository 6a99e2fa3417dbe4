#include "soroban/steps/callee.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/arguments.hpp"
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

std::vector<Callee> planned_contracts(const SorobanChain& chain) {
    std::vector<Callee> contracts;
    contracts.reserve(chain.modules.size());
    for (const scenario::ModuleFile& file : chain.modules) {
        contracts.push_back({file.name, &chain.module(file).spec});
    }
    for (const scenario::Step& step : chain.plan.steps) {
        if (const auto* deploy = std::get_if<scenario::Deploy>(&step.action)) {
            contracts.push_back({deploy->module.name, &chain.module(deploy->module).spec});
        } else if (const auto* asset = std::get_if<scenario::Asset>(&step.action)) {
            contracts.push_back({asset->name, &asset_spec()});
        }
    }
    return contracts;
}

std::vector<Callee> saved_contracts(SorobanChain& chain) {
    std::vector<Callee> contracts;
    const std::vector<Callee> planned = planned_contracts(chain);
    const auto& shown = chain.names.shown().addresses;
    for (const std::string& address : contracts_in(chain.state.ledger)) {
        const std::string& name = shown.contains(address) ? shown.at(address) : address;
        try {
            if (std::ranges::count(planned, name, &Callee::name) == 0) {
                contracts.push_back({name, &chain.spec_at(address)});
            }
        } catch (const InputError&) {
            continue;  // it has no code, which is reported elsewhere
        }
    }
    return contracts;
}

std::string contract_with(SorobanChain& chain, const std::string& function) {
    std::vector<Callee> contracts = planned_contracts(chain);
    std::vector<std::string> found = those_with(contracts, function);
    if (found.empty()) {
        std::ranges::copy(saved_contracts(chain), std::back_inserter(contracts));
        found = those_with(contracts, function);
    }
    if (found.size() > 1) {
        throw InputError("several contracts have a function '{}': {}; name one, as in {}.{}",
                         function, first_few(found), found.front(), function);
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

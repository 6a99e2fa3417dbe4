#pragma once

// Contracts and assets, at addresses that are known before any of them exists.

#include "soroban/steps/soroban_chain.hpp"

namespace costprof::soroban {

/// Gives a name to every contract, module, asset and result of the plan, and to the state's assets.
void declare_names(SorobanChain& chain);

void upload(SorobanChain& chain, const scenario::ModuleFile& file);
/// If the state has the contract already, the module replaces its code.
void deploy(SorobanChain& chain, const scenario::ModuleFile& file);
void create_asset(SorobanChain& chain, const scenario::Asset& asset);

/// Deploys the plan's modules, each after those that its constructor names.
/// One that cannot be constructed is only uploaded, unless the user surely needs it.
void deploy_plan_modules(SorobanChain& chain);

}  // namespace costprof::soroban

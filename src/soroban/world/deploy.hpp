#pragma once

// Contracts and assets, at addresses that are known before any of them exists.

#include "soroban/world/world.hpp"

namespace costprof::soroban {

/// Gives a name to every contract, module, asset and result of the plan, and to the state's assets.
void declare_names(World& world);

void upload(World& world, const scenario::ModuleFile& file);
/// Over a contract that the state has, the module takes the place of its code.
void deploy(World& world, const scenario::ModuleFile& file);
void create_asset(World& world, const scenario::Asset& asset);

/// The modules of `--wasm`, `--extra-wasm` and `--wasm-dir`, each after those that its constructor
/// names. One that cannot be constructed is only uploaded, unless the user surely needs it.
void deploy_modules(World& world);

}  // namespace costprof::soroban

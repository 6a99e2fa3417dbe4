#pragma once

#include <memory>
#include <vector>

#include "bridge/shim.hpp"
#include "engine/program.hpp"
#include "soroban/spec/spec.hpp"
#include "soroban/xdr/hash.hpp"

namespace costprof::soroban::host {

/// A module that a host has accepted, with the lists that the shim reads from it.
struct LoadedModule {
    std::shared_ptr<const engine::Program> program;
    shim::FuelCosts costs{};
    Hash hash{};
    std::shared_ptr<const Spec> spec;
    std::vector<shim::Item> imports;
    std::vector<shim::Item> exports;
    std::vector<shim::CustomSection> custom_sections;
};

}  // namespace costprof::soroban::host

struct costprof::shim::Module {
    std::shared_ptr<const soroban::host::LoadedModule> loaded;
};

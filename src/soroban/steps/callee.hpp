#pragma once

// Which contract a call means when it names none.

#include <string>
#include <vector>

#include "soroban/steps/soroban_chain.hpp"

namespace costprof::soroban {

struct Callee {
    /// A name or a strkey.
    std::string name;
    const Spec* spec = nullptr;
};

/// The plan's contracts and assets, whether deployed yet or not.
std::vector<Callee> planned_contracts(const SorobanChain& chain);
/// Those of the state that have code, and are not among them.
std::vector<Callee> saved_contracts(SorobanChain& chain);

/// The one that has the function; the plan's come before the state's.
std::string contract_with(SorobanChain& chain, const std::string& function);

}  // namespace costprof::soroban

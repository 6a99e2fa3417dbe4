#pragma once

// Turns the options for authorisation into a `Signing`.

#include <functional>

#include "scenario/plan.hpp"
#include "soroban/simulate/simulation.hpp"

namespace costprof::soroban {

/// Gives the strkey of what the user typed.
using AddressOfName = std::function<std::string(const std::string&)>;

/// With nobody withheld.
Signing signing_from(const scenario::Options& options, const AddressOfName& address_of);

void withhold(Signing& signing, const std::vector<std::string>& signers,
              const AddressOfName& address_of);

}  // namespace costprof::soroban

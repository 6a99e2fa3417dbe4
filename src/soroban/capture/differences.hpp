#pragma once

#include <string>
#include <vector>

#include "soroban/capture/substitution.hpp"
#include "soroban/host/outcome.hpp"

namespace costprof::soroban {

/// For a constructor, which runs at another address than in the test. So do the contracts that it
/// deploys; this adds their aliases, by the order in which they were constructed.
void add_deployed_aliases(const CapturedCall& call, const Outcome& outcome, Substitution& made);

/// How a replay differs from what the test saw: in its result, the calls between contracts, the
/// entries or the events. One sentence for each of those; none if it is reproduced. `ran_on` is the
/// ledger of its case.
std::vector<std::string> differences_from_test(const CapturedCall& call, const Substitution& made,
                                               const Ledger& ran_on, const Outcome& outcome);

}  // namespace costprof::soroban

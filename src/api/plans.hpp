#pragma once

// What every front end does with a plan before its steps run.

#include <memory>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "scenario/flags.hpp"
#include "symbols/store.hpp"

namespace costprof::api {

/// From the plan's modules, else from the kind of its snapshot.
record::Platform platform_of_plan(const scenario::Plan& plan, const scenario::Flags& flags);

/// The names of the calls that will be profiled. Throws `InputError` if there is none.
std::vector<std::string> call_names(const scenario::Plan& plan, const scenario::Flags& flags);

/// Throws now what a missing file or folder would throw in a later step, or after the run.
void check_inputs(const scenario::Plan& plan, symbols::SymbolStore& store);

std::unique_ptr<chain::Chain> open_chain(record::Platform platform, scenario::Plan plan,
                                         chain::Session session);

}  // namespace costprof::api

#pragma once

// A plan's options and names, in the Internet Computer's terms.

#include <optional>
#include <string>

#include "icp/state/subnet.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// The same plan, with a snapshot's own module as the target if it has no other, and with
/// `--upgrade-from` as an upgrade step before the first profiled one.
scenario::Plan spelt_out(scenario::Plan plan);

/// No canister exists in it yet, but every name that the plan gives to one is known.
Subnet empty_subnet(const scenario::Plan& plan);

/// Arguments as Candid bytes. `file`, if not empty, holds them in place of `arguments`.
Bytes encode_arguments(const Interface& interface, Slot slot, const std::string& method,
                       const std::optional<scenario::Arguments>& arguments,
                       const std::filesystem::path& file, const Names& names);

Response scripted_response(const scenario::Answer& answer, const Names& names);

}  // namespace costprof::icp

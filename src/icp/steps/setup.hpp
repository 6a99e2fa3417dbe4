#pragma once

// A plan's options and names, in the Internet Computer's terms.

#include <optional>
#include <string>

#include "icp/state/subnet.hpp"
#include "icp/steps/input_files.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// The same plan, with a snapshot's own module as the target if it has no other, and with
/// `--upgrade-from` as an upgrade step before the first profiled one.
scenario::Plan expand_plan(scenario::Plan plan);

/// No canister exists in it yet, but every name that the plan gives to one is known.
Subnet empty_subnet(const scenario::Plan& plan);

/// The settings of every canister in the plan. They have at least one controller.
CanisterSettings canister_settings(const scenario::IcpOptions& options, const Names& names);

ByteView read_argument_file(const std::filesystem::path& file, InputFiles& files);

/// Arguments as Candid bytes. `file`, if not empty, holds them in place of `arguments`.
Bytes encode_arguments(const Interface& interface, Slot slot, const std::string& method,
                       const std::optional<scenario::Arguments>& arguments,
                       const std::filesystem::path& file, InputFiles& files, const Names& names);

Response scripted_response(const scenario::Answer& answer, const Names& names);

}  // namespace costprof::icp

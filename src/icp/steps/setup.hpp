#pragma once

// Turns a plan's options, names and arguments into Internet Computer values.

#include <optional>
#include <string>

#include "icp/state/subnet.hpp"
#include "icp/steps/input_files.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// Adds what the options imply: a snapshot's module as the target if there is no other, and for
/// `upgrade_from` an upgrade step before the first profiled step.
scenario::Plan expand_plan(scenario::Plan plan);

/// A subnet with no canisters yet, which knows every canister name in the plan.
Subnet empty_subnet(const scenario::Plan& plan);

/// The canister's own, else the plan's, else `deployer`.
std::vector<std::string> controller_names(const scenario::IcpOptions& options,
                                          const scenario::CanisterOptions& own);

/// They have at least one controller.
CanisterSettings canister_settings(const scenario::Plan& plan, const scenario::ModuleFile& module,
                                   const Names& names);

/// A variable with the id of each canister in the plan.
Variables::Table canister_id_variables(const scenario::Plan& plan, const Names& names);

/// The interface that the plan gives, else a `.did` file beside a module that has none in its
/// metadata. Nothing if the module's own is to be used.
std::optional<Interface> given_interface(const scenario::ModuleFile& module, InputFiles& files);

ByteView read_argument_file(const std::filesystem::path& file, InputFiles& files);

/// Arguments as Candid bytes. `file`, if not empty, holds them in place of `arguments`.
Bytes encode_arguments(const Interface& interface, Slot slot, const std::string& method,
                       const std::optional<scenario::Arguments>& arguments,
                       const std::filesystem::path& file, InputFiles& files, const Names& names);

Response scripted_response(const scenario::Answer& answer, const Names& names);

}  // namespace costprof::icp

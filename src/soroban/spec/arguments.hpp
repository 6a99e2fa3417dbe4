#pragma once

// A call's arguments, as `stellar contract invoke` takes them or as a JSON object.

#include <set>
#include <string>
#include <vector>

#include "scenario/plan.hpp"
#include "soroban/spec/name_table.hpp"
#include "soroban/spec/spec.hpp"

namespace costprof::soroban {

/// Whether two names differ only in case, hyphens and underscores.
bool is_same_name(std::string_view typed, std::string_view name);

/// By its name, in kebab-case too; null if there is none.
const SpecFunction* match_function(const Spec& spec, std::string_view typed);
/// The same, or an error that names the nearest and `contract`.
const SpecFunction& require_function(const Spec& spec, const std::string& typed,
                                     const std::string& contract);

/// `ScVal`s in XDR. Errors end with the signature. An argument that was left out and
/// has a loaded contract's name is filled in, and its name added to `filled`.
std::vector<Bytes> bind_arguments(const scenario::Arguments& arguments,
                                  const SpecFunction& function, const Spec& spec, NameTable& names,
                                  std::vector<std::string>& filled);

/// The strkeys of all addresses in the arguments, at any depth.
std::set<std::string> addresses_in(const std::vector<Bytes>& arguments);

/// The note about arguments that were filled in. `call` is "router.swap" or "the constructor of
/// pool".
std::string filled_note(const std::vector<std::string>& filled, const std::string& call);

}  // namespace costprof::soroban

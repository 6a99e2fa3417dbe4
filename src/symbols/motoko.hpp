#pragma once

// Motoko's compiler puts the program, its own helpers and the runtime in one module, with no
// namespaces. Their names tell them apart.

#include <string_view>

#include "symbols/roles.hpp"
#include "wasm/module.hpp"

namespace costprof::symbols {

bool is_motoko(const wasm::Module& module);

/// For a function that is no exported method.
Role motoko_role(std::string_view name);
Service motoko_service(std::string_view name);

}  // namespace costprof::symbols

#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "soroban/capture/test_contracts.hpp"
#include "symbols/store.hpp"

namespace costprof::suite {

/// "pool", for "pool::contract::Pool".
std::string crate_of_type(const std::string& type);

/// Finds which of the `built` modules each native type is compiled into. Other modules in their
/// folder only lend their names and symbols, where a test uploads the same code.
soroban::TestContracts match_contracts(const std::vector<std::filesystem::path>& built,
                                       const std::set<std::string>& native_types,
                                       symbols::SymbolStore& store);

/// Each imported file, with the built module that stands for it, or else an empty path.
using Imports = std::map<std::filesystem::path, std::filesystem::path>;

void match_imports(const Imports& imports, soroban::TestContracts& contracts);

}  // namespace costprof::suite

#pragma once

// Cases made by hand, with no simulation: the footprint is the whole ledger.

#include <string>
#include <vector>

#include "soroban/ledger/state.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::testing {

/// A contract from the text inside `(module ...)`. Common host functions are imported by name.
Bytes wat_contract(std::string_view body);

/// Host values as `i64.const` instructions.
std::string symbol_value(std::string_view name);
std::string u32_value(uint32_t number);
std::string contract_error_value(uint32_t number);

class Sandbox {
public:
    static constexpr uint32_t ample = 100'000'000;

    explicit Sandbox(uint32_t protocol = soroban::default_protocol);

    /// Uploads and deploys it, and returns its address as an `ScVal` in JSON.
    std::string deploy(const std::string& name, ByteView module);

    /// `arguments` are `ScVal`s in JSON, with commas between. The keys of `writable` are added.
    [[nodiscard]] soroban::Case call(const std::string& name, const std::string& function,
                                     const std::string& arguments = "") const;
    [[nodiscard]] soroban::Case upload(ByteView module) const;
    [[nodiscard]] soroban::Case invoke(const std::string& host_function_json) const;

    [[nodiscard]] static std::string address(const std::string& name);
    /// `key` is an `ScVal` in JSON.
    [[nodiscard]] static Bytes data_key(const std::string& name, const std::string& key,
                                        const std::string& durability = "persistent");

    soroban::LedgerState state;
    soroban::Names names;
    std::vector<Bytes> writable;
    std::vector<Bytes> auth;
};

/// XDR from JSON text.
Bytes xdr_of(std::string_view type, const std::string& json);

/// The case with what `change` makes of its declared resources.
soroban::Case redeclared(soroban::Case run,
                         const std::function<void(soroban::DeclaredResources&)>& change);
soroban::Case with_instructions(soroban::Case run, uint64_t instructions);
soroban::Case with_memory(soroban::Case run, uint64_t bytes);

}  // namespace costprof::testing

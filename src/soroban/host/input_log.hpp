#pragma once

// What last came into a contract: its arguments, a storage read, a call's result. A release build
// traps without a word when one of these is absent or has another type.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bridge/hosts.hpp"
#include "engine/instance.hpp"
#include "soroban/host/invoke.hpp"
#include "soroban/spec/names.hpp"

namespace costprof::soroban::host {

/// What describing an input needs to know of a run whose frames have all ended.
struct EndedRun {
    const ParsedCase& parsed;
    /// It has its contracts and storage accesses.
    const record::Record& record;
    const Names& names;
    const hosts::Objects& objects;
};

/// For one frame of the host. Values that it keeps have the host's own handles.
class InputLog {
public:
    /// Whether `left_host` needs the handle of this function's result.
    static bool needs_handle(std::string_view function);

    /// The index in the record's storage accesses of the one that is being made.
    void uses_key(size_t access) { m_access = access; }
    /// The contract whose frame has just ended above this one.
    void called(record::ContractId contract, std::string function);
    /// There is no result if the function failed.
    void left_host(std::string_view function, std::span<const engine::Cell> given,
                   std::optional<engine::Cell> result, uint32_t handle);
    /// Call it when the contract fails, while its memory is still there.
    void read_wanted_fields(ByteView memory);

    [[nodiscard]] record::Inputs describe(const EndedRun& run, record::ContractId contract,
                                          const std::string& function) const;

    std::vector<engine::Cell> arguments;

private:
    enum class Last : uint8_t { nothing, absent, stored, returned };

    void take(Last last, engine::Cell result, uint32_t handle);
    [[nodiscard]] std::string absence(const EndedRun& run) const;
    void describe_value(const EndedRun& run, record::Inputs& inputs) const;

    size_t m_access = 0;
    std::pair<record::ContractId, std::string> m_callee;

    Last m_last = Last::nothing;
    size_t m_last_access = 0;
    std::pair<record::ContractId, std::string> m_last_callee;
    engine::Cell m_value = 0;
    /// The same value as the contract holds it.
    engine::Cell m_own_value = 0;
    /// The arguments of the call that unpacked it as a struct.
    std::vector<engine::Cell> m_unpacking;
    std::vector<std::string> m_wanted_fields;
    std::optional<engine::Cell> m_item;
};

}  // namespace costprof::soroban::host

#pragma once

#include <cstdint>
#include <string>

namespace costprof::soroban {

/// XDR's `ScErrorType`. A contract can make up other numbers.
enum class ErrorType : uint32_t {
    contract,
    wasm_vm,
    context,
    storage,
    object,
    crypto,
    events,
    budget,
    value,
    auth,
};

/// XDR's `ScErrorCode`.
enum class ErrorCode : uint32_t {
    arith_domain,
    index_bounds,
    invalid_input,
    missing_value,
    existing_value,
    exceeded_limit,
    invalid_action,
    internal_error,
    unexpected_type,
    unexpected_size,
};

struct HostError {
    ErrorType type = ErrorType::contract;
    /// An `ErrorCode`, or a contract's own number.
    uint32_t code = 0;

    static constexpr HostError of(ErrorType type, ErrorCode code) {
        return {type, static_cast<uint32_t>(code)};
    }

    /// From and to the 64 bits that Wasm holds it in.
    static constexpr HostError of_val(uint64_t val) {
        return {static_cast<ErrorType>(static_cast<uint32_t>(val) >> 8),
                static_cast<uint32_t>(val >> 32)};
    }
    [[nodiscard]] constexpr uint64_t val() const {
        constexpr uint64_t error_tag = 3;
        return uint64_t{code} << 32 | static_cast<uint64_t>(type) << 8 | error_tag;
    }

    /// As the host prints it: "Error(Contract, #3)", "Error(Auth, InvalidAction)".
    [[nodiscard]] std::string text() const;
    /// For a frame's name: "Contract #3", "Auth InvalidAction".
    [[nodiscard]] std::string label() const;

    bool operator==(const HostError&) const = default;
};

constexpr HostError budget_error = HostError::of(ErrorType::budget, ErrorCode::exceeded_limit);
/// A key is not in the footprint.
constexpr HostError footprint_error = HostError::of(ErrorType::storage, ErrorCode::exceeded_limit);
/// A call lacks an authorisation.
constexpr HostError auth_error = HostError::of(ErrorType::auth, ErrorCode::invalid_action);

}  // namespace costprof::soroban

#pragma once

#include <span>

#include "icp/management/management.hpp"

namespace costprof::icp::management {

/// One call of a method. Its body rejects it by throwing a `Response`.
struct Call {
    Subnet& subnet;
    Meter& meter;
    const Request& request;
    const Principal& caller;
    /// As `Interface::first_value` gives it.
    nlohmann::json argument;
    /// The attached cycles that are left, and will be refunded.
    Cycles cycles = 0;
    Canister* stopping = nullptr;

    /// The canister that a field of the argument names.
    [[nodiscard]] Canister& target(const char* field = "canister_id") const;
    /// The same, if the caller controls it.
    [[nodiscard]] Canister& controlled(const char* field = "canister_id") const;
    /// The same, or if it is the caller.
    [[nodiscard]] Canister& own_or_controlled(const char* field = "canister_id") const;
    /// Takes the fee from the attached cycles.
    void charge(Fee kind, Cycles price);
    /// `value` is Candid text.
    [[nodiscard]] Response reply(const std::string& value = "") const;
};

/// Reports show `label` after "ERROR: Canister ".
[[noreturn]] void reject(RejectCode code, std::string_view label, const std::string& message);

struct Method {
    std::string_view name;
    Response (*body)(Call&);
    /// Whether a user may call it too.
    bool takes_ingress = false;
    /// Whether the body runs although a scenario answers it, since the fee is due all the same.
    bool reads_answer = false;
};

std::span<const Method> lifecycle_methods();
std::span<const Method> code_methods();
std::span<const Method> http_methods();
std::span<const Method> key_methods();

}  // namespace costprof::icp::management

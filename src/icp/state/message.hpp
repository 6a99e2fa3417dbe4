#pragma once

// The input and output of one message execution.

#include <optional>
#include <string>
#include <vector>

#include "icp/state/context.hpp"
#include "icp/state/costs.hpp"
#include "icp/state/fault.hpp"

namespace costprof::icp {

enum class RejectCode : uint8_t {
    none = 0,
    system_fatal = 1,
    system_transient = 2,
    destination_invalid = 3,
    canister_reject = 4,
    canister_error = 5,
};

/// A slot in the canister's table, and the argument to call it with.
struct Closure {
    uint64_t slot = 0;
    uint64_t environment = 0;
};

struct Request {
    Principal callee;
    std::string method;
    Bytes argument;
    Cycles cycles = 0;
    /// Withheld from the caller's balance until the response arrives.
    Cycles reserved = 0;
    /// In nanoseconds; 0 if the caller waits for ever.
    uint64_t deadline = 0;
    Closure on_reply;
    Closure on_reject;
    std::optional<Closure> on_cleanup;
    /// The caller's `call_perform`.
    record::StackFrame site;
};

struct Response {
    RejectCode code = RejectCode::none;
    /// The reply, or the reject's message.
    Bytes data;
    Cycles refund = 0;
    /// The cause of a reject.
    std::optional<record::Failure> failure;
    /// Where the canister responded, if it did.
    record::StackFrame site;

    /// A reject that no trap caused. Reports show `label` after "ERROR: ".
    static Response rejection(RejectCode code, std::string label, const std::string& message) {
        return {.code = code,
                .data = to_bytes(as_bytes(message)),
                .failure = record::Failure{.kind = record::FailureKind::host_error,
                                           .name = std::move(label),
                                           .error = message}};
    }
    static Response no_reply(const Principal& canister) {
        return rejection(RejectCode::canister_error, "Canister DidNotReply",
                         fmt::format("Canister {} did not reply to the call", to_text(canister)));
    }
    /// The reject that a fault turns into.
    static Response of_fault(const Fault& fault, const Principal& canister, bool with_backtrace) {
        return {.code = RejectCode::canister_error,
                .data = to_bytes(as_bytes(fault.reject_text(canister, with_backtrace))),
                .failure = fault.failure};
    }
};

struct Message {
    Context context = Context::update;
    /// The method, or the system's entry point, that the message belongs to.
    std::string method;
    /// A function's index, unless it is a callback.
    uint32_t function = 0;
    std::optional<Closure> callback;
    Principal caller;
    /// Where it was sent from, if by a canister.
    record::StackFrame origin;
    /// The argument; in a callback, the reply or the reject's message.
    ByteView data;
    RejectCode reject_code = RejectCode::none;
    Cycles available = 0;
    Cycles refunded = 0;
    uint64_t deadline = 0;
    /// True if the call has been answered, or is a task and needs no answer.
    bool answered = false;
    /// What `performance_counter` counted in earlier messages of the same call context.
    uint64_t earlier_instructions = 0;
    /// Instructions already used from a shared limit: an upgrade's or a composite query's.
    uint64_t spent_of_limit = 0;
    /// As in `chain::Message`.
    uint32_t call_context = 0;
    uint32_t calling_context = 0;
};

/// The result of a message. With a fault, only the first three fields are valid.
struct Effects {
    std::optional<Fault> fault;
    uint64_t instructions = 0;
    uint64_t estimated_page_charges = 0;
    std::optional<Response> response;
    std::vector<Request> requests;
    /// The attached cycles that were not accepted.
    Cycles available = 0;
    bool accepted = false;
};

}  // namespace costprof::icp

#pragma once

// Why a message failed. Canisters receive these texts in rejects and pay for their length, so a
// change of wording changes costs.

#include <string>
#include <string_view>

#include "engine/trap.hpp"
#include "icp/state/code.hpp"
#include "icp/state/context.hpp"

namespace costprof::icp {

struct Fault {
    /// `error` is the replica's text: "Canister trapped: unreachable".
    record::Failure failure;
    /// The replica's advice, if it has any.
    std::string help;
    /// What follows "[TRAP]: " in the log. Only traps have it, and only they get a backtrace.
    std::string logged;
    /// "Canister Backtrace:" and its lines; empty if the module names none of the functions.
    std::string backtrace;
    /// The cleanup callback's error, if it failed too.
    std::string cleanup_error;

    [[nodiscard]] std::string log_record() const;
    [[nodiscard]] std::string description(bool with_backtrace) const;
    /// The message of the reject that the caller gets.
    [[nodiscard]] std::string reject_text(const Principal& canister, bool with_backtrace) const;
};

namespace faults {
/// `label` is ours, `text` the replica's: "StableMemoryOutOfBounds", "stable memory out of bounds".
Fault trapped(std::string_view label, std::string_view text);
/// For any trap but `host` and `growth_limited`, whose causes the engine does not know.
Fault of_engine(engine::Trap trap, uint64_t instruction_limit);
Fault called_trap(const std::string& message);
Fault violation(std::string_view detail);
Fault wrong_context(std::string_view system_call, Context context);
Fault instruction_limit(uint64_t limit);
Fault heap_limit(uint64_t wanted, uint64_t limit);
Fault stable_access_limit(uint64_t limit);
Fault out_of_memory(std::string detail);
Fault no_method(std::string_view kind, const std::string& method);
Fault no_callback(uint64_t slot);
Fault no_module();
Fault not_running(bool has_stopped);
Fault uninstalled();
Fault too_deep();
Fault query_graph_limit(uint64_t calls, uint64_t limit);
Fault not_accepted();
}  // namespace faults

/// `import` is a system call that the replica runs as a Wasm function, so it is the top frame.
std::string replica_backtrace(const Code& code, std::span<const record::StackFrame> stack,
                              std::optional<uint32_t> import);

}  // namespace costprof::icp

#include "icp/state/fault.hpp"

#include "icp/state/costs.hpp"
#include "support/text.hpp"
#include "symbols/names.hpp"

namespace costprof::icp {
namespace {
using record::FailureKind;

constexpr size_t max_replica_frames = 20;

constexpr std::string_view trap_advice =
    "Consider gracefully handling failures from this canister or altering the canister to handle "
    "exceptions.";
constexpr std::string_view toolchain_advice =
    "This is likely an error with the compiler/CDK toolchain being used to build the canister. "
    "Please report the error to IC devs on the forum: https://forum.dfinity.org and include which "
    "language/CDK was used to create the canister.";

std::string documented(std::string_view advice, std::string_view anchor) {
    return fmt::format(
        "{} See documentation: "
        "https://internetcomputer.org/docs/current/references/execution-errors#{}",
        advice, anchor);
}

Fault make_fault(FailureKind kind, std::string_view name, std::string error,
                 std::string_view help = {}) {
    return {.failure = {.kind = kind, .name = std::string(name), .error = std::move(error)},
            .help = std::string(help)};
}

std::string_view replica_trap_text(engine::Trap trap) {
    switch (trap) {
        case engine::Trap::unreachable:
            return "unreachable";
        case engine::Trap::memory_out_of_bounds:
            return "heap out of bounds";
        case engine::Trap::table_out_of_bounds:
            return "table out of bounds";
        case engine::Trap::division_by_zero:
            return "integer division by 0";
        case engine::Trap::stack_overflow:
            return "stack overflow";
        default:
            return "unknown";
    }
}

}  // namespace

std::string Fault::log_record() const {
    return fmt::format("[TRAP]: {}{}{}", logged, backtrace.empty() ? "" : "\n", backtrace);
}

std::string Fault::description(bool with_backtrace) const {
    return with_backtrace && !backtrace.empty() ? failure.error + "\n" + backtrace : failure.error;
}

std::string Fault::reject_text(const Principal& canister, bool with_backtrace) const {
    const std::string text =
        fmt::format("Error from Canister {}: {}", to_text(canister), description(with_backtrace));
    if (!cleanup_error.empty())
        return text + "\n\ncall_on_cleanup also failed:\n\n" + cleanup_error;
    return help.empty() ? text : text + ".\n" + help;
}

Fault faults::trapped(std::string_view label, std::string_view text) {
    Fault fault = make_fault(FailureKind::trap, label, fmt::format("Canister trapped: {}", text),
                             documented(trap_advice, "trapped"));
    fault.logged = text;
    return fault;
}

Fault faults::of_engine(engine::Trap trap, uint64_t limit) {
    if (trap == engine::Trap::out_of_fuel) return instruction_limit(limit);
    if (trap == engine::Trap::interrupted) {
        return make_fault(FailureKind::interrupted, "", "Interrupted");
    }
    Fault fault = trap == engine::Trap::bad_signature
                      ? violation("function invocation does not match its signature")
                      : trapped("", replica_trap_text(trap));
    fault.failure.name = engine::trap_name(trap);
    if (trap == engine::Trap::unreachable) fault.failure.kind = FailureKind::unreachable;
    return fault;
}

Fault faults::called_trap(const std::string& message) {
    Fault fault = make_fault(FailureKind::explicit_trap, "",
                             fmt::format("Canister called `ic0.trap` with message: '{}'", message),
                             documented(trap_advice, "trapped-explicitly"));
    fault.failure.message = message;
    fault.logged = message.empty() ? "(no message)" : message;
    return fault;
}

Fault faults::violation(std::string_view detail) {
    return make_fault(FailureKind::trap, "ContractViolation",
                      fmt::format("Canister violated contract: {}", detail), toolchain_advice);
}

Fault faults::wrong_context(std::string_view system_call, Context context) {
    Fault fault = violation(fmt::format("\"ic0_{}\" cannot be executed in {} mode", system_call,
                                        context_name(context)));
    fault.help = documented(
        "Check the ICP documentation to make sure APIs are being called in the correct message "
        "types.",
        "calling-a-system-api-from-the-wrong-mode");
    return fault;
}

Fault faults::instruction_limit(uint64_t limit) {
    return make_fault(
        FailureKind::cpu_limit, "",
        fmt::format("Canister exceeded the limit of {} instructions for single message execution.",
                    limit),
        documented("Try optimizing this method to consume fewer instructions or split the work "
                   "across multiple messages.",
                   "instruction-limit-exceeded"));
}

Fault faults::heap_limit(uint64_t wanted, uint64_t limit) {
    Fault fault =
        make_fault(FailureKind::memory_limit, "",
                   fmt::format("Canister exceeded its current Wasm memory limit of {} bytes. "
                               "The peak Wasm memory usage was {} bytes.",
                               limit, wanted));
    if (limit == limits::default_wasm_memory_limit) {
        fault.failure.details.push_back(fmt::format(
            "That is the default wasm_memory_limit; {} gives another.", Setting::max_memory));
    }
    return fault;
}

Fault faults::stable_access_limit(uint64_t limit) {
    return make_fault(
        FailureKind::trap, "StableMemoryAccessLimit",
        fmt::format("Canister exceeded memory access limits: Exceeded the limit for the number of "
                    "accessed pages in the stable memory in a single message execution: limit {} "
                    "KB.",
                    limit >> 10),
        documented("Try optimizing the use of stable memory so that individual messages don't need "
                   "to access as much stable memory.",
                   "memory-access-limit-exceeded"));
}

Fault faults::out_of_memory(std::string detail) {
    Fault fault = make_fault(FailureKind::trap, "OutOfMemory",
                             "Canister exceeded its allowed memory allocation.");
    fault.failure.details.push_back(std::move(detail));
    return fault;
}

Fault faults::no_method(std::string_view kind, const std::string& method) {
    return make_fault(
        FailureKind::host_error, "Canister MethodNotFound",
        fmt::format("Canister has no {} method '{}'.", kind, method),
        documented("Check that the method being called is exported by the target canister.",
                   "method-not-found"));
}

Fault faults::no_callback(uint64_t slot) {
    return make_fault(
        FailureKind::host_error, "Canister FunctionNotFound",
        fmt::format("Canister requested to invoke a non-existent Wasm function {} from table 0",
                    slot),
        toolchain_advice);
}

Fault faults::no_module() {
    return make_fault(FailureKind::host_error, "Canister WasmModuleNotFound",
                      "Attempted to execute a message, but the canister contains no Wasm module.",
                      documented("Please install code to this canister before calling it.",
                                 "wasm-module-not-found"));
}

Fault faults::not_running(bool has_stopped) {
    return make_fault(FailureKind::host_error, "Canister Stopped",
                      has_stopped ? "Canister is stopped" : "Canister is stopping");
}

Fault faults::uninstalled() {
    return make_fault(FailureKind::host_error, "Canister Uninstalled",
                      "Canister has been uninstalled.");
}

Fault faults::too_deep() {
    return make_fault(FailureKind::host_error, "Canister QueryCallGraphTooDeep",
                      "Composite query calls exceeded the maximum call depth.");
}

Fault faults::query_graph_limit(uint64_t calls, uint64_t limit) {
    Fault fault =
        make_fault(FailureKind::host_error, "Canister QueryCallGraphTotalInstructionLimitExceeded",
                   "Composite query calls exceeded the instruction limit.");
    fault.failure.message = fmt::format(
        "A composite query and its calls share {} instructions. Each call takes {} of them, on top "
        "of what it runs, and this one made {}.",
        with_commas(limit), with_commas(limits::query_call_overhead), with_commas(calls));
    return fault;
}

Fault faults::not_accepted() {
    Fault fault = make_fault(FailureKind::host_error, "Canister RejectedMessage",
                             "Canister rejected the message");
    fault.failure.message = "canister_inspect_message did not accept it";
    return fault;
}

std::string replica_backtrace(const Code& code, std::span<const record::StackFrame> stack,
                              std::optional<uint32_t> import) {
    std::vector<uint32_t> functions;
    if (import) functions.push_back(*import);
    for (const record::StackFrame& frame : stack | std::views::reverse) {
        if (functions.size() == max_replica_frames) break;
        if (const auto function = code.module().function_at(frame.offset)) {
            functions.push_back(*function);
        }
    }
    std::string text = "Canister Backtrace:\n";
    bool any_named = false;
    for (const uint32_t function : functions) {
        const auto name = code.function_names.find(function);
        if (name != code.function_names.end()) {
            any_named = true;
            text += symbols::demangle(name->second);
        } else if (function == import) {
            text += code.module().imports[function].name;
        } else {
            text += fmt::format("unknown function at index {}", function);
        }
        text += '\n';
    }
    return any_named ? text : "";
}

}  // namespace costprof::icp

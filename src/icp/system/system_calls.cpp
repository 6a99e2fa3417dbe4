// The remaining system calls: identity, time, certified data, logs and traps.

#include <array>
#include <utility>

#include "icp/system/certificate.hpp"
#include "icp/system/system_call.hpp"
#include "support/text.hpp"

namespace costprof::icp::ic0 {
namespace {

constexpr uint64_t max_certified_bytes = 32;
constexpr uint64_t max_text_bytes = 32 << 10;
constexpr Contexts with_certificate(Context::query, Context::composite_query);

ByteView own_id(Invocation& call) {
    return call.canister.id;
}

Principal subnet_id(Invocation& /*call*/) {
    return Names().resolve("subnet");
}

ByteView root_key(Invocation& /*call*/) {
    return mainnet_root_key();
}

Bytes data_certificate(Invocation& call) {
    return unsigned_certificate(call.canister, call.execution.subnet.time);
}

uint64_t has_certificate(Invocation& call) {
    return with_certificate.has(call.message.context) ? 1 : 0;
}

uint64_t set_certified_data(Invocation& call) {
    if (call[1] > max_certified_bytes) {
        call.refuse(fmt::format(" failed because the passed data must be no larger than {} bytes.",
                                max_certified_bytes));
    }
    call.canister.state.certified_data = to_bytes(call.bytes_at(0));
    return 0;
}

uint64_t own_status(Invocation& call) {
    return static_cast<uint64_t>(call.canister.status);
}

uint64_t own_version(Invocation& call) {
    return call.canister.state.version;
}

uint64_t current_time(Invocation& call) {
    return call.execution.subnet.time;
}

uint64_t set_timer(Invocation& call) {
    return std::exchange(call.canister.state.timer, call[0]);
}

uint64_t performance_counter(Invocation& call) {
    if (call[0] > 1) {
        throw faults::violation(fmt::format("Error getting performance counter type {}", call[0]));
    }
    return call.execution.instructions() + call.execution.estimated_page_charges() +
           (call[0] == 1 ? call.message.earlier_instructions : 0);
}

uint64_t is_controller(Invocation& call) {
    if (call[1] > max_principal_size) call.refuse(": the argument is not a valid principal.");
    return call.canister.settings.is_controller(to_bytes(call.bytes_at(0))) ? 1 : 0;
}

uint64_t is_replicated(Invocation& call) {
    return contexts::unreplicated.has(call.message.context) ? 0 : 1;
}

uint64_t count_variables(Invocation& call) {
    return call.canister.settings.variables.all().size();
}

ByteView variable_name(Invocation& call) {
    const auto variables = call.canister.settings.variables.all();
    if (call[0] >= variables.size()) {
        call.refuse(fmt::format(": the index {} is out of bounds; there are {} variables.", call[0],
                                variables.size()));
    }
    return as_bytes(variables[call[0]]->first);
}

std::string given_variable_name(Invocation& call) {
    if (call[1] > limits::variable_bytes) call.refuse(": Variable name is too large.");
    const std::string_view name = as_text(call.bytes_at(0));
    if (!is_utf8(name)) call.refuse(": Variable name is not a valid UTF-8 string.");
    return std::string(name);
}

uint64_t has_variable(Invocation& call) {
    return call.canister.settings.variables.find(given_variable_name(call)) != nullptr ? 1 : 0;
}

ByteView variable_value(Invocation& call) {
    const std::string name = given_variable_name(call);
    if (const std::string* value = call.canister.settings.variables.find(name))
        return as_bytes(*value);
    Fault fault = faults::violation(fmt::format("Environment variable {} not found.", name));
    fault.failure.details.push_back(
        fmt::format("Set it with {} {}", Setting::env, shell_word(printable(name) + "=VALUE")));
    throw std::move(fault);
}

/// Charges for logging `(source, size)`. A bad address never fails a print or hides a trap.
std::string_view text_to_log(Invocation& call, std::string_view out_of_bounds) {
    call.charge(call.execution.log.price(call[1]));
    const uint64_t size = std::min(call[1], max_text_bytes);
    return call.heap_contains(call[0], size) ? as_text(call.heap(call[0], size)) : out_of_bounds;
}

uint64_t debug_print(Invocation& call) {
    const std::string_view text = text_to_log(call, "(debug_print message out of memory bounds)");
    call.execution.log.add(text);
    call.execution.meter.print(call.canister, text);
    return 0;
}

uint64_t trap_with_text(Invocation& call) {
    throw faults::called_trap(valid_utf8(text_to_log(call, "(trap message out of memory bounds)")));
}

}  // namespace

std::span<const SystemCall> system_calls() {
    using namespace contexts;
    constexpr Contexts replicated = ~(unreplicated | Contexts(start));
    constexpr Contexts certifying = tasks | Contexts(init, pre_upgrade, update, reply, reject);
    static constexpr auto calls = std::to_array<SystemCall>({
        {"canister_self_size", ":a", after_start, {}, size_of<own_id>},
        {"canister_self_copy", "aaa:", after_start, copy_price, copy_of<own_id>},
        {"canister_status", ":i", after_start, {}, own_status},
        {"canister_version", ":I", after_start, {}, own_version},
        {"subnet_self_size", ":a", after_start, {}, size_of<subnet_id>},
        {"subnet_self_copy", "aaa:", after_start, copy_price, copy_of<subnet_id>},
        {"root_key_size", ":a", replicated, {}, size_of<root_key>},
        {"root_key_copy", "aaa:", replicated, copy_price, copy_of<root_key>},
        {"certified_data_set", "aa:", certifying, {500, 1, 1}, set_certified_data},
        {"data_certificate_present", ":i", after_start, {}, has_certificate},
        {"data_certificate_size", ":a", with_certificate, {}, size_of<data_certificate>},
        {"data_certificate_copy", "aaa:", with_certificate, copy_price, copy_of<data_certificate>},
        {"time", ":I", after_start, {}, current_time},
        {"global_timer_set", "I:I", certifying | Contexts(cleanup), {}, set_timer},
        {"performance_counter", "i:I", all, {200}, performance_counter},
        {"is_controller", "aa:i", all, {1'000, 1, 1}, is_controller},
        {"in_replicated_execution", ":i", all, {}, is_replicated},
        {"env_var_count", ":a", after_start, {}, count_variables},
        {"env_var_name_size", "a:a", after_start, {}, size_of<variable_name>},
        {"env_var_name_copy", "aaaa:", after_start, {500, 1, 3}, copy_of<variable_name, 1>},
        {"env_var_name_exists", "aa:i", after_start, {}, has_variable},
        {"env_var_value_size", "aa:a", after_start, {}, size_of<variable_value>},
        {"env_var_value_copy", "aaaaa:", after_start, {500, 1, 4}, copy_of<variable_value, 2>},
        {"debug_print", "aa:", all, {100}, debug_print},
        {"trap", "aa:", all, {500, 1, 1}, trap_with_text},
    });
    return calls;
}

}  // namespace costprof::icp::ic0

#include "soroban/host/invocation_log.hpp"

#include "soroban/host/linear_memory.hpp"
#include "soroban/host/val.hpp"

namespace costprof::soroban::host {

InvocationLog::InvocationLog(const engine::Instance& instance,
                             std::span<const engine::Cell> arguments,
                             std::span<const uint32_t> handles)
    : m_instance(&instance), m_arguments(arguments.begin(), arguments.end()) {
    for (size_t index = 0; index < std::min(arguments.size(), handles.size()); ++index) {
        inputs.arguments.push_back(val::with_handle(arguments[index], handles[index]));
    }
}

void InvocationLog::follow_handles() {
    if (m_handles) return;
    m_handles = std::make_shared<Handles>();
    for (size_t index = 0; index < inputs.arguments.size(); ++index) {
        m_handles->add(m_arguments[index], val::major(inputs.arguments[index]));
    }
}

record::NodeId InvocationLog::align(const record::Alignment& alignment, uint32_t invocation,
                                    record::Position caller, record::Record& record) {
    m_aligned = &alignment.invocations.at(invocation);
    m_invocation = invocation;
    follow_handles();
    return m_site = record.site(caller, {m_aligned->entry});
}

ByteView InvocationLog::memory() const {
    const engine::Memory* own = m_instance != nullptr ? m_instance->memory() : nullptr;
    return own != nullptr ? own->bytes() : ByteView{};
}

std::optional<record::Position> InvocationLog::entering_host(std::string_view function) {
    m_needs_handle = m_handles != nullptr || InputLog::needs_handle(function);
    m_handle = 0;
    const uint32_t call = m_host_calls++;
    return m_aligned != nullptr ? std::optional(m_aligned->host_calls.at(call)) : std::nullopt;
}

void InvocationLog::left_host(std::string_view function, std::span<const engine::Cell> arguments,
                              std::optional<engine::Cell> result) {
    m_needs_handle = false;
    inputs.left_host(function, arguments, result, m_handle);
    if (!m_handles || !result) return;
    m_handles->add(*result, m_handle);
    if (is_unpacking(function)) m_handles->add_unpacked(function, arguments, memory());
}

void InvocationLog::returned(engine::Trap trap) {
    if (m_aligned != nullptr && trap == engine::Trap::unreachable) m_twin_trap = m_aligned->exit;
    if (m_aligned != nullptr && trap == engine::Trap::host)
        m_twin_trap = m_aligned->host_calls.back();
    inputs.read_wanted_fields(memory());
    m_instance = nullptr;
}

InputLog InvocationLog::failing_inputs() const {
    InputLog failing = inputs;
    if (m_instance != nullptr) failing.read_wanted_fields(memory());
    return failing;
}

std::optional<record::TwinStack> InvocationLog::twin_stack() const {
    if (m_aligned == nullptr) return std::nullopt;
    record::TwinStack stack{.site = m_site, .invocation = m_invocation};
    if (m_instance != nullptr) {
        stack.host_call = m_host_calls - 1;
    } else {
        stack.exit = m_aligned->exit;
    }
    return stack;
}

}  // namespace costprof::soroban::host

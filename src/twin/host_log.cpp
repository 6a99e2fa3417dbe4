#include "twin/host_log.hpp"

#include "soroban/host/linear_memory.hpp"

namespace costprof::twin {

void HostLog::before_invocation(const chain::Invocation& invocation) {
    LoggedInvocation logged{.placement = invocation.placement,
                            .function = std::string(invocation.function),
                            .arguments = {invocation.arguments.begin(), invocation.arguments.end()},
                            .program = invocation.instance.program()};
    if (!m_running.empty()) {
        const uint32_t caller = m_running.back().index;
        logged.caller = {caller, m_invocations[caller].calls.size() - 1};
    }
    m_running.push_back({static_cast<uint32_t>(m_invocations.size()), &invocation.instance});
    m_invocations.push_back(std::move(logged));
}

void HostLog::after_invocation(const engine::Outcome& outcome) {
    LoggedInvocation& logged = m_invocations[m_running.back().index];
    if (const engine::Memory* memory = m_running.back().instance->memory())
        logged.memory_size = memory->bytes().size();
    logged.trap = outcome.trap;
    if (outcome.trap == engine::Trap::none) logged.result = outcome.results.front();
    m_running.pop_back();
}

LoggedInvocation* HostLog::kept() {
    LoggedInvocation& logged = m_invocations[m_running.back().index];
    return m_kept.contains(logged.placement.contract) && !is_full() ? &logged : nullptr;
}

void HostLog::before_host_call(const chain::HostCall& call) {
    LoggedInvocation* logged = kept();
    if (logged == nullptr) return;
    auto function = m_functions.find(call.function);
    if (function == m_functions.end()) {
        const wasm::Import& import = m_running.back().instance->module().imports[call.import];
        const HostFunction added{{import.module, import.name}, std::string(call.function)};
        function = m_functions.emplace(added.name, added).first;
    }
    logged->calls.push_back({&function->second,
                             static_cast<uint32_t>(logged->call_arguments.size()),
                             static_cast<uint32_t>(logged->written.size())});
    logged->call_arguments.insert(logged->call_arguments.end(), call.arguments.begin(),
                                  call.arguments.end());
    ++m_calls;
}

void HostLog::after_host_call(const chain::HostCall& call, const chain::HostResult& result) {
    LoggedInvocation* logged = kept();
    if (logged == nullptr || result.failed) return;
    logged->calls.back().result = result.values.front();
    if (const auto range = soroban::host::written_range(call.function, call.arguments)) {
        const ByteView bytes =
            m_running.back().instance->memory()->bytes().subspan(range->address, range->size);
        logged->written.insert(logged->written.end(), bytes.begin(), bytes.end());
        m_written += bytes.size();
    }
}

}  // namespace costprof::twin

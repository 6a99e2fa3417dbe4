// The profiler's part in following authorisations: who is asked, in which call, and at what cost.

#include "soroban/host/profiler.hpp"
#include "soroban/host/slices.hpp"

namespace costprof::soroban::host {

std::vector<AuthLog::Caller> Profiler::callers() const {
    std::vector<AuthLog::Caller> stack;
    for (const Frame& frame : m_frames) {
        if (frame.kind != hosts::FrameKind::call)
            stack.push_back(
                {frame.contract, frame.function, frame.began, frame.mark, frame.arguments.size()});
    }
    return stack;
}

void Profiler::ask_authorisation(const hosts::StorageUse& use) {
    if (use.key.size == 0) return;
    settle();
    top().auth_request = m_auth.asked({.signer = read_value(view(use.key)).text,
                                       .stack = callers(),
                                       .node = top().payer,
                                       .list = use.list,
                                       .cpu = m_costs.totals().cpu});
}

/// The host asks by itself, so the cost of this check is not known.
void Profiler::ask_deployer() {
    std::vector<AuthLog::Caller> stack = callers();
    // A contract that creates another gets no frame for it.
    if (top().kind != hosts::FrameKind::create) stack.push_back({.began = top().began});
    m_auth.asked({.stack = std::move(stack), .node = top().payer});
}

void Profiler::end_authorisation(bool failed) {
    const auto request = std::exchange(top().auth_request, std::nullopt);
    if (!request) return;
    m_auth.answered(*request, m_costs.totals().cpu, failed);
    if (m_history) m_history->authorise(m_auth.requests()[*request]);
}

}  // namespace costprof::soroban::host

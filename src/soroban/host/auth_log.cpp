#include "soroban/host/auth_log.hpp"

#include <algorithm>

#include "soroban/host/handles.hpp"
#include "soroban/host/val.hpp"

namespace costprof::soroban::host {
namespace {

constexpr size_t most_logged_authorisations = 1000;

}  // namespace

size_t AuthLog::asked(Request request) {
    // The latest is kept, since it may be the one that fails.
    if (m_requests.size() == most_logged_authorisations) m_requests.pop_back();
    m_requests.push_back(std::move(request));
    return m_requests.size() - 1;
}

void AuthLog::answered(size_t request, uint64_t cpu, bool failed) {
    m_requests[request].cpu = cpu - std::min(cpu, m_requests[request].cpu);
    m_requests[request].failed = failed;
}

void AuthLog::granted(Grant grant) {
    if (m_grants.size() < most_logged_authorisations) m_grants.push_back(std::move(grant));
}

void AuthLog::read_lists(const hosts::Objects& objects) {
    const auto items = [&](uint32_t list) {
        return read_host_value(objects, val::object(list)).value_or(Value{}).items;
    };
    for (Request& request : m_requests) {
        if (request.list != 0) request.arguments = items(request.list);
    }
    for (Grant& grant : m_grants) grant.entries = items(grant.list);
}

}  // namespace costprof::soroban::host

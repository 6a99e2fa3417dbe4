#include "soroban/host/host_scope.hpp"

namespace costprof::soroban::host {
namespace {

thread_local const HostScope* current_scope = nullptr;

}  // namespace

HostScope::HostScope(const StopToken& stop, EngineHooks hooks)
    : m_stop(stop), m_hooks(hooks), m_outer(std::exchange(current_scope, this)) {}

HostScope::~HostScope() {
    current_scope = m_outer;
}

const HostScope& HostScope::current() {
    return *current_scope;
}

}  // namespace costprof::soroban::host

#pragma once

// The one way into a Rust host. The shim's callbacks carry no context, so they find the run through
// the thread's current scope.

#include <exception>
#include <utility>

#include "support/stop.hpp"

namespace costprof::soroban::host {

class Trial;
class Watcher;

/// What the engine does besides running the code. Without a watcher nothing is counted.
struct EngineHooks {
    Watcher* watcher = nullptr;
    Trial* trial = nullptr;
};

class HostScope {
public:
    HostScope(const HostScope&) = delete;
    HostScope& operator=(const HostScope&) = delete;

    /// Runs `call_rust` on this thread, then throws the first exception of any guarded callback.
    template <typename CallRust>
    static void enter(const StopToken& stop, EngineHooks hooks, const CallRust& call_rust) {
        const HostScope scope(stop, hooks);
        call_rust();
        if (scope.m_thrown) std::rethrow_exception(scope.m_thrown);
    }

    /// Only a callback from Rust may call this.
    static const HostScope& current();

    /// For callbacks from Rust, which no exception may unwind through. Returns what `work` returns,
    /// or `fallback` if it throws or an earlier callback threw.
    template <typename Result, typename Work>
    static Result guarded(Result fallback, Work&& work) noexcept {
        const HostScope& scope = current();
        if (scope.m_thrown) return fallback;
        try {
            return std::forward<Work>(work)();
        } catch (...) {
            if (!scope.m_thrown) scope.m_thrown = std::current_exception();
            return fallback;
        }
    }

    /// The same for work without a result. Returns whether it ran to its end.
    template <typename Work>
    static bool guarded(const Work& work) noexcept {
        return guarded(false, [&] { return work(), true; });
    }

    [[nodiscard]] bool stop_requested() const { return m_stop.stop_requested(); }
    /// If so, the run is being abandoned, and its watcher has missed events.
    [[nodiscard]] bool has_thrown() const { return static_cast<bool>(m_thrown); }
    [[nodiscard]] Watcher* watcher() const { return m_hooks.watcher; }
    [[nodiscard]] Trial* trial() const { return m_hooks.trial; }

private:
    HostScope(const StopToken& stop, EngineHooks hooks);
    ~HostScope();

    const StopToken& m_stop;
    EngineHooks m_hooks;
    const HostScope* m_outer;
    mutable std::exception_ptr m_thrown;
};

}  // namespace costprof::soroban::host

#pragma once

// The engine, as the hosts' interpreter. It answers the shim for the exact hosts and for the dry
// run alike, and counts only while a watcher is set.

#include <exception>
#include <string_view>
#include <utility>

#include "engine/machine.hpp"

namespace costprof::shim {
struct Module;
}

namespace costprof::soroban::host {

/// Told of all that passes between the host and the engine.
class Watcher {
public:
    virtual ~Watcher() = default;

    virtual engine::Machine& machine() = 0;

    /// The host is about to charge for an instance. The second follows unless that charge fails.
    virtual void instantiating() = 0;
    virtual void instantiated(const shim::Module& module, bool succeeded) = 0;

    /// Around the charge for linear memory. `possible`: the module's own maximum allows it.
    virtual void growing() = 0;
    virtual void grew(uint64_t bytes, bool possible, bool allowed) = 0;

    virtual engine::Placement calling() = 0;
    virtual void returned(engine::Outcome& outcome) = 0;

    /// Fuel that Wasm has used, and that the host will charge at once.
    virtual void burnt(uint64_t fuel) = 0;
    /// `function` is in static storage.
    virtual void entering_host(std::string_view function) = 0;
    virtual void left_host(bool failed) = 0;
};

/// Sets this thread's watcher for a scope; null for none.
class Watching {
public:
    explicit Watching(Watcher* watcher);
    ~Watching();
    Watching(const Watching&) = delete;
    Watching& operator=(const Watching&) = delete;

private:
    Watcher* m_previous;
};

/// Keeps the exception being handled, which must not unwind through Rust.
void defer_engine_error() noexcept;
bool engine_error_deferred() noexcept;
/// Throws the first such exception, if there was one. Call it once Rust has returned.
void rethrow_engine_error();

/// What `work` returns; or `fallback`, if it throws or an exception is deferred already.
template <typename Result, typename Work>
Result guarded(Result fallback, Work&& work) noexcept {
    if (engine_error_deferred()) return fallback;
    try {
        return std::forward<Work>(work)();
    } catch (...) {
        defer_engine_error();
        return fallback;
    }
}

}  // namespace costprof::soroban::host

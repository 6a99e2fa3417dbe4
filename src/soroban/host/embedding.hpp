#pragma once

// The engine, as the hosts' interpreter. It answers the shim for profiled runs and for simulations,
// and counts only if the `HostScope` has a watcher.

#include <optional>
#include <span>
#include <string_view>

#include "engine/machine.hpp"

namespace costprof::shim {
struct Module;
}

namespace costprof::soroban::host {

struct ImportCall {
    /// In static storage.
    std::string_view function;
    uint32_t import = 0;
    std::span<const engine::Cell> arguments;
};

/// Is told of all that passes between the host and the engine.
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

    virtual engine::Placement calling(const engine::Instance& instance,
                                      std::span<const engine::Cell> arguments) = 0;
    virtual void returned(engine::Outcome& outcome) = 0;

    /// Fuel that Wasm has used, and that the host will charge at once.
    virtual void consumed(uint64_t fuel) = 0;
    virtual void entering_host(const ImportCall& call) = 0;
    /// There is no result if it failed.
    virtual void left_host(const ImportCall& call, std::optional<engine::Cell> result) = 0;
};

}  // namespace costprof::soroban::host

#pragma once

// Runs one invocation on a contract's twin, and answers its host calls from the log.

#include <functional>
#include <memory>
#include <string>

#include "twin/host_log.hpp"

namespace costprof::twin {

/// Each instruction costs one unit of fuel.
std::shared_ptr<const engine::Program> twin_program(std::shared_ptr<const wasm::Module> twin,
                                                    engine::StopPoints stop_points = {});

class Replay {
public:
    /// Is called at each host call that equals the log's, with its number. Returns whether to go
    /// on.
    using Visitor = std::function<bool(uint32_t call)>;

    /// The program may also be that of the module that was logged.
    Replay(std::shared_ptr<const engine::Program> twin, const LoggedInvocation& logged,
           engine::Limiters limiters = {});
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;

    /// Call it once. A host call that differs from the log's, or comes after its last, traps.
    engine::Outcome run(engine::Machine& machine, const engine::Placement& placement,
                        Visitor visit);

    [[nodiscard]] uint32_t calls_made() const { return m_next; }
    /// How the run differed from the logged one; empty if it did not.
    [[nodiscard]] std::string difference(const engine::Outcome& outcome) const;
    [[nodiscard]] const engine::Instance& instance() const { return m_instance; }

private:
    engine::Trap call_host(const wasm::Import& import, std::span<engine::Cell> cells);
    [[nodiscard]] bool equals_next_call(const wasm::Import& import,
                                        std::span<const engine::Cell> arguments) const;

    const LoggedInvocation& m_logged;
    engine::Instance m_instance;
    Visitor m_visit;
    uint32_t m_next = 0;
    bool m_made_other_call = false;
};

}  // namespace costprof::twin

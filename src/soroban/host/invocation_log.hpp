#pragma once

// What the profiler keeps of one Wasm invocation, apart from its costs.

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "record/alignment.hpp"
#include "soroban/host/handles.hpp"
#include "soroban/host/input_log.hpp"

namespace costprof::soroban::host {

class InvocationLog {
public:
    /// `handles` are the host's own, one for each argument.
    InvocationLog(const engine::Instance& instance, std::span<const engine::Cell> arguments,
                  std::span<const uint32_t> handles);
    /// From now on `handles` has every object that the invocation gets.
    void follow_handles();
    /// Adds the site that the entry function is to be placed under, and returns it.
    record::NodeId align(const record::Alignment& alignment, uint32_t invocation,
                         record::Position caller, record::Record& record);

    /// Returns the twin's position, if there is a twin.
    std::optional<record::Position> entering_host(std::string_view function);
    /// Whether the handle of the result of the host call in progress is needed.
    [[nodiscard]] bool needs_handle() const { return m_needs_handle; }
    void got_handle(uint32_t handle) { m_handle = handle; }
    void left_host(std::string_view function, std::span<const engine::Cell> arguments,
                   std::optional<engine::Cell> result);
    /// The instance is about to go.
    void returned(engine::Trap trap);
    /// Where the twin trapped, or made the host call that failed.
    [[nodiscard]] std::optional<record::Position> twin_trap() const { return m_twin_trap; }

    /// The inputs as they are at a failure.
    [[nodiscard]] InputLog failing_inputs() const;
    /// Where the twin is now, if there is one. Its frames are left to the observer.
    [[nodiscard]] std::optional<record::TwinStack> twin_stack() const;
    [[nodiscard]] std::shared_ptr<const Handles> handles() const { return m_handles; }

    InputLog inputs;

private:
    [[nodiscard]] ByteView memory() const;

    /// Null once it has returned.
    const engine::Instance* m_instance;
    std::vector<engine::Cell> m_arguments;
    uint32_t m_host_calls = 0;
    bool m_needs_handle = false;
    uint32_t m_handle = 0;
    std::shared_ptr<Handles> m_handles;

    // The rest is set only if the contract has a twin.
    const record::Alignment::Invocation* m_aligned = nullptr;
    uint32_t m_invocation = 0;
    record::NodeId m_site = record::root_node;
    std::optional<record::Position> m_twin_trap;
};

}  // namespace costprof::soroban::host

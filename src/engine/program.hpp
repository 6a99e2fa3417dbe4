#pragma once

#include <memory>
#include <vector>

#include "engine/schedule.hpp"
#include "engine/stepping.hpp"
#include "wasm/module.hpp"

namespace costprof::engine {

struct Body;

/// A module and its schedule, shared by all its instances. Not thread-safe, because functions are
/// translated on first use.
class Program {
public:
    Program(std::shared_ptr<const wasm::Module> module, const Schedule& schedule,
            StopPoints stop_points = {});
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] const wasm::Module& module() const { return *m_module; }
    [[nodiscard]] const std::shared_ptr<const wasm::Module>& shared_module() const {
        return m_module;
    }
    [[nodiscard]] const Schedule& schedule() const { return m_schedule; }

    /// `function` is not an import.
    [[nodiscard]] const Body& body(uint32_t function) const;

private:
    std::shared_ptr<const wasm::Module> m_module;
    Schedule m_schedule;
    StopPoints m_stop_points;
    mutable std::vector<std::unique_ptr<const Body>> m_bodies;
};

}  // namespace costprof::engine

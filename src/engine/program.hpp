#pragma once

#include <memory>
#include <set>
#include <vector>

#include "engine/schedule.hpp"
#include "wasm/module.hpp"

namespace costprof::engine {

struct Body;

/// Offsets of instructions, before each of which `Machine::set_inspector`'s callback runs.
using Breakpoints = std::set<uint32_t>;

/// A module and its schedule, shared by all its instances. Not thread-safe, because functions are
/// translated on first use.
class Program {
public:
    Program(std::shared_ptr<const wasm::Module> module, const Schedule& schedule,
            Breakpoints breakpoints = {});
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    [[nodiscard]] const wasm::Module& module() const { return *m_module; }
    [[nodiscard]] const Schedule& schedule() const { return m_schedule; }

    /// `function` is not an import.
    [[nodiscard]] const Body& body(uint32_t function) const;

private:
    std::shared_ptr<const wasm::Module> m_module;
    Schedule m_schedule;
    Breakpoints m_breakpoints;
    mutable std::vector<std::unique_ptr<const Body>> m_bodies;
};

}  // namespace costprof::engine

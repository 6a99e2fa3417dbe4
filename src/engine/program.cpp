#include "engine/program.hpp"

#include "engine/translate/translate.hpp"

namespace costprof::engine {

Program::Program(std::shared_ptr<const wasm::Module> module, const Schedule& schedule,
                 Breakpoints breakpoints)
    : m_module(std::move(module)),
      m_schedule(schedule),
      m_breakpoints(std::move(breakpoints)),
      m_bodies(m_module->functions.size()) {}

Program::~Program() = default;

const Body& Program::body(uint32_t function) const {
    std::unique_ptr<const Body>& body = m_bodies[function];
    if (!body)
        body =
            std::make_unique<const Body>(translate(*m_module, m_schedule, m_breakpoints, function));
    return *body;
}

}  // namespace costprof::engine

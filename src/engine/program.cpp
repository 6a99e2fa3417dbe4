#include "engine/program.hpp"

#include "engine/translate/translate.hpp"

namespace costprof::engine {

Program::Program(std::shared_ptr<const wasm::Module> module, const Schedule& schedule,
                 StopPoints stop_points)
    : m_module(std::move(module)),
      m_schedule(schedule),
      m_stop_points(std::move(stop_points)),
      m_bodies(m_module->functions.size()) {}

Program::~Program() = default;

const Body& Program::body(uint32_t function) const {
    std::unique_ptr<const Body>& body = m_bodies[function];
    if (!body) {
        const auto points =
            m_stop_points ? m_stop_points(function) : std::vector<const StopPoint*>();
        body = std::make_unique<const Body>(translate(*m_module, m_schedule, points, function));
    }
    return *body;
}

}  // namespace costprof::engine

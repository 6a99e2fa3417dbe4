#include "twin/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "soroban/host/linear_memory.hpp"
#include "support/text.hpp"

namespace costprof::twin {

using engine::Trap;

std::shared_ptr<const engine::Program> twin_program(std::shared_ptr<const wasm::Module> twin,
                                                    engine::StopPoints stop_points) {
    engine::Schedule schedule;
    schedule.costs.fill(1);
    return std::make_shared<const engine::Program>(std::move(twin), schedule,
                                                   std::move(stop_points));
}

Replay::Replay(std::shared_ptr<const engine::Program> twin, const LoggedInvocation& logged,
               engine::Limiters limiters)
    : m_logged(logged), m_instance(std::move(twin), std::move(limiters)) {}

engine::Outcome Replay::run(engine::Machine& machine, const engine::Placement& placement,
                            Visitor visit) {
    m_visit = std::move(visit);
    const wasm::Module& module = m_instance.module();
    std::vector<engine::Extern> imports;
    for (const wasm::Import& import : module.imports) {
        if (import.kind != wasm::ExternKind::function) break;
        imports.emplace_back(
            engine::HostImport{module.type_of(import.index),
                               [this, &import](engine::Machine&, std::span<engine::Cell> cells) {
                                   return call_host(import, cells);
                               }});
    }
    const wasm::FunctionType wanted{std::vector(m_logged.arguments.size(), wasm::ValueType::i64),
                                    {wasm::ValueType::i64}};
    const bool is_linked = m_instance.link(std::move(imports)) == engine::LinkError::none;
    const engine::Function* function =
        is_linked ? m_instance.exported_function(m_logged.function) : nullptr;
    if (function == nullptr || *function->type != wanted) return {.trap = Trap::bad_signature};
    return machine.call(*function, m_logged.arguments, placement);
}

bool Replay::equals_next_call(const wasm::Import& import,
                              std::span<const engine::Cell> arguments) const {
    if (m_next == m_logged.calls.size()) return false;
    const LoggedCall& call = m_logged.calls[m_next];
    const size_t end = m_next + 1 < m_logged.calls.size() ? m_logged.calls[m_next + 1].arguments
                                                          : m_logged.call_arguments.size();
    if (call.function->import.first != import.module ||
        call.function->import.second != import.name || arguments.size() != end - call.arguments) {
        return false;
    }
    for (size_t index = 0; index < arguments.size(); ++index) {
        if (arguments[index] != m_logged.call_arguments[call.arguments + index] &&
            !soroban::host::is_address_argument(call.function->name, index)) {
            return false;
        }
    }
    return true;
}

Trap Replay::call_host(const wasm::Import& import, std::span<engine::Cell> cells) {
    const auto arguments = cells.first(m_instance.module().type_of(import.index).params.size());
    if (cells.empty() || !equals_next_call(import, arguments)) {
        m_made_other_call = true;
        return Trap::host;
    }
    const LoggedCall& call = m_logged.calls[m_next];
    if (!m_visit(m_next++) || !call.result) return Trap::host;
    if (const auto range = soroban::host::written_range(call.function->name, arguments)) {
        const engine::Memory* memory = m_instance.memory();
        if (memory == nullptr || !range->fits(memory->bytes())) return Trap::memory_out_of_bounds;
        std::copy_n(m_logged.written.begin() + call.written, range->size,
                    memory->bytes().begin() + range->address);
    }
    cells.front() = *call.result;
    return Trap::none;
}

std::string Replay::difference(const engine::Outcome& outcome) const {
    if (m_next < m_logged.calls.size()) {
        return fmt::format("at host call {} of `{}`, which is `{}`", with_commas(m_next + 1),
                           printable(m_logged.function), m_logged.calls[m_next].function->name);
    }
    const bool ends_alike =
        !m_made_other_call && outcome.trap == m_logged.trap &&
        (outcome.trap != Trap::none || outcome.results.front() == m_logged.result);
    const bool began = outcome.trap != Trap::bad_signature;
    if (ends_alike || (m_logged.is_cut() && began)) return "";
    return fmt::format("at the end of `{}`", printable(m_logged.function));
}

}  // namespace costprof::twin

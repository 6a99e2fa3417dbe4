#include "debug/paused.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <ranges>

#include "debug/wasm_values.hpp"
#include "support/text.hpp"
#include "twin/rust_values.hpp"
#include "twin/variables.hpp"

namespace costprof::debug {
namespace {

using chain::ShownValue;

std::string frame_name(const Invocation& invocation, std::string_view function) {
    return printable(fmt::format("[{}] {}", invocation.contract, function));
}

std::string frame_name(const Invocation& invocation, const symbols::Function& function) {
    return frame_name(invocation, without_async_suffix(function, function.name));
}

std::string change_text(uint64_t before, uint64_t after) {
    return after >= before ? with_commas(after - before) : "-" + with_commas(before - after);
}

bool is_lower_case_of(std::string_view name, std::string_view title) {
    return std::ranges::equal(name, title, {}, {}, [](unsigned char letter) {
        return static_cast<char>(std::tolower(letter));
    });
}

}  // namespace

void Paused::add_frames(const Tracer::Running& running, size_t most, std::vector<Frame>& frames) {
    const Invocation& invocation = m_tracer.invocations()[running.invocation];
    SteppedModule& module = *invocation.module;
    const engine::PausedCall& call = m_calls.emplace_back(running.machine->paused_call(most));
    const size_t outer_frames = frames.size();
    for (const engine::FrameState& state : call.frames | std::views::reverse) {
        if (module.mode == SteppedModule::Mode::hidden ||
            state.function >= module.module().functions.size()) {
            continue;
        }
        const bool is_at_place = m_place != nullptr && &running == &m_tracer.running().back() &&
                                 &state == &call.frames.back();
        const uint32_t calls = is_at_place ? m_tracer.stepping().passage(m_tracer.tick()).depth
                                           : static_cast<uint32_t>(&state - call.frames.data());
        const uint32_t instruction = is_at_place ? m_place->instruction : state.offset;
        const symbols::InlineStack& inlined =
            module.symbolizer.inline_stack(state.function, instruction);
        for (size_t level = is_at_place ? m_place->level + 1 : inlined.size(); level-- > 0;) {
            const symbols::SourceFrame& source = inlined[level];
            // An invocation may fail before it reaches any code of the contract's own.
            const bool is_last_resort = calls == 0 && level == 0 && frames.size() == outer_frames;
            if (module.has_lines() && !module.filter.shows(source) && !is_last_resort) continue;
            frames.push_back({frame_name(invocation, *source.function),
                              &invocation,
                              running.invocation,
                              &call,
                              &state,
                              {calls, static_cast<uint32_t>(level)},
                              instruction,
                              source});
        }
    }
    if (frames.size() == outer_frames)
        frames.push_back({frame_name(invocation, invocation.function)});
}

const std::vector<Frame>& Paused::frames() {
    if (!m_frames.empty()) return m_frames;
    const std::vector<Tracer::Running>& running = m_tracer.running();
    if (running.empty()) return m_frames = {{printable(m_target.profiled().record.facts.call)}};
    for (const Tracer::Running& each : running | std::views::reverse)
        add_frames(each, SIZE_MAX, m_frames);
    const Invocation* caller = &m_tracer.invocations()[running.front().invocation];
    while ((caller = m_tracer.caller_of(*caller)) != nullptr)
        m_frames.push_back({frame_name(*caller, caller->function) + " awaits the reply"});
    return m_frames;
}

Frame Paused::innermost() {
    if (m_place == nullptr || !m_frames.empty()) return frames().front();
    std::vector<Frame> first;
    add_frames(m_tracer.running().back(), 1, first);
    return first.front();
}

void Paused::correct_innermost(const symbols::SourceFrame& culprit) {
    const Frame& frame = frames().front();
    if (frame.invocation == nullptr) return;
    symbols::SourceFrame& source = m_frames.front().source;
    if (m_place == nullptr && frame.invocation->module->mode == SteppedModule::Mode::lines) {
        source = culprit;
        m_frames.front().name = frame_name(*frame.invocation, *culprit.function);
    } else if (m_place != nullptr && source.file != nullptr &&
               source.file->identity() == culprit.file->identity() &&
               source.function->line <= culprit.line && culprit.line <= source.line) {
        source.line = culprit.line;
        source.column = culprit.column;
    }
}

std::vector<ShownValue> Paused::variables(const Frame& frame, const std::string_view* name) {
    SteppedModule& module = *frame.invocation->module;
    const twin::ValueSource source{*module.types, frame.call->memory, frame.invocation->show};
    const symbols::FrameValues values{frame.instruction, frame.state->locals, frame.call->globals,
                                      frame.call->memory};
    std::vector<ShownValue> found;
    for (const symbols::DwarfVariable& variable :
         twin::visible_variables(*module.symbols(), *module.types,
                                 {frame.state->function, frame.depth.level, values})) {
        if (name == nullptr || variable.name == *name)
            found.push_back(twin::rust_tree(source, variable));
    }
    return found;
}

ShownValue Paused::cost_scope() const {
    const record::Cost cost = m_tracer.cost();
    const bool is_in_twin =
        !m_tracer.running().empty() &&
        m_tracer.invocations()[m_tracer.running().back().invocation].cpu_per_fuel == 0;
    return group_of("Cost", {{"cpu", with_commas(cost.cpu)},
                             {"memory", with_commas(cost.memory)},
                             {"last_step_cpu", change_text(m_last_cost.cpu, cost.cpu)},
                             {"last_step_memory", change_text(m_last_cost.memory, cost.memory)},
                             {"as_of", is_in_twin ? "the last host call" : "this instruction"}});
}

std::vector<ShownValue> Paused::scopes(const Frame& frame) {
    if (frame.invocation == nullptr) return {cost_scope()};
    std::vector<ShownValue> scopes =
        frame.invocation->module->types ? std::vector{group_of("Locals", variables(frame, nullptr))}
                                        : wasm_scopes(frame);
    scopes.push_back(cost_scope());
    std::ranges::move(m_target.scopes(*frame.invocation), std::back_inserter(scopes));
    return scopes;
}

std::optional<ShownValue> Paused::find(const Frame& frame, std::string_view name) {
    if (frame.invocation != nullptr && frame.invocation->module->types) {
        if (auto found = variables(frame, &name); !found.empty()) return std::move(found.back());
    } else if (frame.invocation != nullptr) {
        for (const ShownValue& scope : wasm_scopes(frame)) {
            for (size_t index = 0; index < scope.parts; ++index) {
                if (ShownValue value = scope.part(index); value.name == name) return value;
            }
        }
    }
    if (name == "cost") return cost_scope();
    if (frame.invocation == nullptr) return std::nullopt;
    for (ShownValue& scope : m_target.scopes(*frame.invocation)) {
        if (is_lower_case_of(name, scope.name)) return std::move(scope);
    }
    return std::nullopt;
}

}  // namespace costprof::debug

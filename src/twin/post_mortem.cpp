#include "twin/post_mortem.hpp"

#include "soroban/host/val.hpp"
#include "soroban/spec/spec.hpp"
#include "twin/error_origin.hpp"
#include "twin/panic_text.hpp"
#include "twin/replay.hpp"
#include "twin/variables.hpp"

namespace costprof::twin {

using record::NodeId;

struct PostMortem::Examination {
    record::TwinStack& stack;
    const chain::ShowValue& show;
    const LoggedInvocation& logged;
    record::ContractId contract;
    symbols::Symbolizer& symbolizer;
};

PostMortem::PostMortem(const HostLog& log, const record::Record& shipped,
                       const record::Alignment& alignment, const Programs& programs,
                       const TwinSymbols& symbols, symbols::Sources& sources, const StopToken& stop)
    : m_log(log),
      m_shipped(shipped),
      m_alignment(alignment),
      m_programs(programs),
      m_symbols(symbols),
      m_sources(sources) {
    m_machine.set_fuel(2 * max_twin_instructions);
    m_machine.set_poll([&stop] { return !stop.stop_requested(); });
}

void PostMortem::examine(record::TwinStack& stack, const chain::ShowValue& show) {
    const LoggedInvocation& logged = m_log.invocations()[stack.invocation];
    const record::ContractId contract = logged.placement.contract;
    Examination work{
        stack, show, logged, contract,
        m_symbolizers.try_emplace(contract, m_symbols.at(contract), m_sources).first->second};
    if (stack.host_call) {
        stop_at_host_call(work);
    } else if (logged.trap == engine::Trap::unreachable) {
        stop_at_panic(work);
    } else if (logged.trap == engine::Trap::none && soroban::host::val::is_error(logged.result)) {
        stop_at_error(work);
    }
    m_machine.set_inspector({});
}

void PostMortem::stop_at_host_call(Examination& work) {
    Replay(m_programs.at(work.contract), work.logged).run(m_machine, {}, [&](uint32_t call) {
        if (call == work.stack.host_call) capture(work);
        return call != work.stack.host_call;
    });
}

void PostMortem::stop_at_panic(Examination& work) {
    std::optional<engine::Cell> info;
    m_machine.set_inspector({.at_trap = [&](engine::Trap trap) {
        if (trap != engine::Trap::unreachable) return;
        capture(work);
        info = panic_info(m_machine.paused_call(), work.symbolizer);
    }});
    Replay replay(m_programs.at(work.contract), work.logged);
    replay.run(m_machine, {}, [](uint32_t) { return true; });
    if (info) work.stack.panic = panic_text(replay.instance(), *info);
}

void PostMortem::stop_at_error(Examination& work) {
    const record::Code& code = m_shipped.codes[m_shipped.contracts[work.contract].code];
    const std::set<uint32_t> functions =
        functions_under(m_alignment.invocations[work.stack.invocation].entry);
    std::set<uint32_t> making;
    for (const std::string& name :
         soroban::readable_spec(*code.bytes)
             .error_names(soroban::host::val::major(work.logged.result))) {
        making.merge(instructions_making(name, functions, work.symbolizer));
    }
    if (making.empty()) return;
    std::vector<engine::StopPoint> points;
    points.reserve(making.size());
    for (const uint32_t offset : making) points.push_back({offset, true});
    const auto& module = m_symbols.at(work.contract)->shared_module();
    const auto program = twin_program(module, [&](uint32_t function) {
        std::vector<const engine::StopPoint*> inside;
        for (const engine::StopPoint& point : points) {
            if (module->function_at(point.offset) == function) inside.push_back(&point);
        }
        return inside;
    });

    // The last one to be made is the one that was returned, unless the contract then went on.
    uint64_t hits = 0;
    bool went_on = false;
    m_machine.set_inspector({[&] {
        ++hits;
        went_on = false;
        return engine::Trap::none;
    }});
    const engine::Outcome counted =
        Replay(program, work.logged).run(m_machine, {}, [&](uint32_t) { return went_on = true; });
    if (counted.trap != engine::Trap::none || hits == 0 || went_on) return;
    m_machine.set_inspector({[&] {
        if (--hits == 0) capture(work);
        return engine::Trap::none;
    }});
    Replay(program, work.logged).run(m_machine, {}, [](uint32_t) { return true; });
}

void PostMortem::capture(Examination& work) {
    const engine::PausedCall paused = m_machine.paused_call();
    std::vector<record::TwinFrame>& frames = work.stack.frames;
    frames = read_frames(paused, *m_symbols.at(work.contract), work.symbolizer, work.show);
    frames.front().at.node = m_alignment.invocations[work.stack.invocation].entry;
    for (size_t index = 1; index < frames.size(); ++index) {
        frames[index].at.node = node_of(frames[index - 1].at, paused.frames[index].function);
    }
}

std::set<uint32_t> PostMortem::functions_under(NodeId entry) const {
    const std::vector<record::Node>& nodes = m_alignment.twins.nodes();
    std::vector<bool> is_under(nodes.size());
    std::set<uint32_t> functions;
    for (NodeId id = entry; id < nodes.size(); ++id) {
        is_under[id] = id == entry || is_under[nodes[id].parent];
        if (is_under[id]) functions.insert(nodes[id].function);
    }
    return functions;
}

/// The twin made the same call when it was aligned, so its node is there.
NodeId PostMortem::node_of(record::Position caller, uint32_t function) {
    const std::vector<record::Node>& nodes = m_alignment.twins.nodes();
    for (auto id = static_cast<NodeId>(m_callees.empty() ? 1 : nodes.size()); id < nodes.size();
         ++id) {
        m_callees[{{nodes[id].parent, nodes[id].call_site}, nodes[id].function}] = id;
    }
    if (const auto callee = m_callees.find({caller, function}); callee != m_callees.end())
        return callee->second;
    // A recursive call shares the node of the first.
    NodeId earlier = caller.node;
    while (nodes[earlier].function != function && earlier != record::root_node)
        earlier = nodes[earlier].parent;
    return earlier;
}

}  // namespace costprof::twin

#include "twin/canisters.hpp"

#include <algorithm>
#include <map>

#include "support/text.hpp"
#include "twin/align.hpp"
#include "twin/variables.hpp"

namespace costprof::twin {

namespace {

bool is_trap(const record::Failure& failure) {
    return failure.kind == record::FailureKind::explicit_trap && !failure.stack.empty();
}

struct TrappedTwin {
    std::vector<uint32_t> functions;
    std::vector<record::TwinFrame> frames;
};

/// Reads a twin's frames the first time that it traps with each text.
class TrapReader final : public chain::Observer {
public:
    /// The canister's address, and the text.
    using Trap = std::pair<std::string, std::string>;

    TrapReader(const record::Record& shipped, const FoundTwins& twins, symbols::Sources& sources)
        : m_sources(sources) {
        for (const auto& [contract, symbols] : twins.symbols)
            m_twins[shipped.contracts[contract].address] = symbols;
    }

    void before_host_call(const chain::HostCall& call) override {
        const auto twin = m_twins.find(call.record.contracts[call.contract].address);
        if (call.function != "trap" || twin == m_twins.end() ||
            traps.size() > record::Record::max_caught_failures)
            return;
        const engine::PausedCall paused = call.machine.paused_call();
        const uint64_t address = call.arguments[0];
        const uint64_t size = call.arguments[1];
        // A canister that was upgraded may be running other code.
        const record::Code& code = call.record.codes[call.record.contracts[call.contract].code];
        if (code.bytes != twin->second->module().bytes || address > paused.memory.size() ||
            size > paused.memory.size() - address)
            return;
        const Trap trap{twin->first, valid_utf8(as_text(paused.memory.subspan(address, size)))};
        if (traps.contains(trap)) return;
        symbols::Symbolizer symbolizer(twin->second, m_sources);
        TrappedTwin& trapped = traps[trap];
        trapped.frames = read_frames(paused, *twin->second, symbolizer, {});
        for (const engine::FrameState& frame : paused.frames)
            trapped.functions.push_back(frame.function);
    }

    std::map<Trap, TrappedTwin> traps;

private:
    symbols::Sources& m_sources;
    std::map<std::string, std::shared_ptr<const symbols::ModuleSymbols>> m_twins;
};

/// Gives the frames nodes of their own, which cost nothing.
record::TwinStack add_frames(record::Record& record, record::ContractId contract,
                             const TrappedTwin& trapped) {
    record::TwinStack stack{.frames = trapped.frames};
    for (size_t index = 0; index < stack.frames.size(); ++index) {
        const record::NodeId node = record.add_function(
            record::root_node, contract, trapped.functions[index], record::no_offset, nullptr);
        record.node(node).in_twin = true;
        stack.frames[index].at.node = node;
    }
    return stack;
}

}  // namespace

bool has_trap(const record::Record& record) {
    return (record.failure && is_trap(*record.failure)) ||
           std::ranges::any_of(record.caught, is_trap);
}

std::optional<record::Record> with_canister_twins(const chain::ProfiledCall& profiled,
                                                  FoundTwins& twins, symbols::Sources& sources,
                                                  const chain::Session& session) {
    record::Record record = profiled.record;
    TrapReader reader(record, twins, sources);
    chain::RunOptions options{.limits = record::Cost{max_twin_instructions}, .observer = &reader};
    for (const auto& [contract, symbols] : twins.symbols) {
        options.code[record.codes[record.contracts[contract].code].hash] = {
            .bytes = symbols->module().bytes};
    }
    try {
        static_cast<void>(profiled.call->run(options, session));
    } catch (const InputError& error) {
        const std::string_view text = error.what();
        twins.refuse_all(
            fmt::format("an earlier step fails on it: {}", text.substr(0, text.find('\n'))));
        return std::nullopt;
    }
    const auto lend_variables = [&](record::Failure& failure) {
        if (!is_trap(failure) || failure.stack.size() < 2 || session.stopped()) return;
        const record::ContractId contract = record.node(failure.stack.end()[-2].node).contract;
        const auto trapped =
            reader.traps.find({record.contracts[contract].address, failure.message});
        if (trapped != reader.traps.end()) {
            failure.twins = {add_frames(record, contract, trapped->second)};
        } else if (twins.symbols.contains(contract)) {
            twins.refuse(contract,
                         "it does not trap with the same text, as when a canister reads its "
                         "instruction count");
        }
    };
    if (record.failure) lend_variables(*record.failure);
    std::ranges::for_each(record.caught, lend_variables);
    return record;
}

}  // namespace costprof::twin

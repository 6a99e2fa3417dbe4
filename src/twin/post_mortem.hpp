#pragma once

// Runs a twin again up to a failure, to read its frames and variables there.

#include <map>
#include <memory>
#include <tuple>

#include "symbols/symbolizer.hpp"
#include "twin/align.hpp"
#include "twin/found_twins.hpp"

namespace costprof::twin {

class PostMortem final : public chain::Observer {
public:
    /// `shipped` is the record of the run that was logged. All must outlive this.
    PostMortem(const HostLog& log, const record::Record& shipped,
               const record::Alignment& alignment, const Programs& programs,
               const TwinSymbols& symbols, symbols::Sources& sources, const StopToken& stop);

    void examine(record::TwinStack& stack, const chain::ShowValue& show) override;

private:
    struct Examination;

    void stop_at_host_call(Examination& work);
    void stop_at_panic(Examination& work);
    void stop_at_error(Examination& work);
    /// Reads the frames of the paused twin into the stack.
    void capture(Examination& work);
    /// The functions that ran in the tree of nodes under `entry`.
    [[nodiscard]] std::set<uint32_t> functions_under(record::NodeId entry) const;
    record::NodeId node_of(record::Position caller, uint32_t function);

    const HostLog& m_log;
    const record::Record& m_shipped;
    const record::Alignment& m_alignment;
    const Programs& m_programs;
    const TwinSymbols& m_symbols;
    symbols::Sources& m_sources;
    std::map<record::ContractId, symbols::Symbolizer> m_symbolizers;
    /// Its fuel is for all failures together.
    engine::Machine m_machine;
    std::map<std::pair<record::Position, uint32_t>, record::NodeId> m_callees;
};

}  // namespace costprof::twin

#pragma once

#include "chain/prepared_call.hpp"
#include "soroban/host/run.hpp"
#include "soroban/simulate/invocation.hpp"

namespace costprof::soroban {

/// A case that can be run again. Under other limits or with other code its footprint may differ, so
/// it is then simulated afresh.
class PreparedCase : public chain::PreparedCall {
public:
    /// What a new simulation starts from.
    struct Origin {
        Invocation invocation;
        LedgerState state;
        NameTable signers;
    };

    struct Profiled {
        record::Record record;
        Outcome outcome;
    };

    PreparedCase(SimulatedCase prepared, Origin origin, Names names, bool trace);

    /// As `run`, with the outcome too.
    [[nodiscard]] Profiled profile(const chain::RunOptions& options,
                                   const chain::Session& session) const;

    [[nodiscard]] record::Record run(const chain::RunOptions& options,
                                     const chain::Session& session) const final;
    [[nodiscard]] record::Cost raised_limits(const record::Cost& exhausted) const final;

    [[nodiscard]] const Case& made() const { return m_prepared.made; }
    [[nodiscard]] const Names& names() const { return m_names; }

protected:
    /// Adds what only the maker of the call knows. The record already has the notes on signing.
    virtual void annotate(Profiled& /*profiled*/, bool /*ran_as_prepared*/) const {}

private:
    [[nodiscard]] Profiled count(const SimulatedCase& run, const Names& names,
                                 const chain::RunOptions& options, chain::Session session) const;

    SimulatedCase m_prepared;
    Origin m_origin;
    Names m_names;
    bool m_trace;
};

}  // namespace costprof::soroban

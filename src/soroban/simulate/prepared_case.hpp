#pragma once

#include <memory>
#include <mutex>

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

    /// How it ends as it was prepared, without diagnostics. It is run only if it has not succeeded
    /// yet.
    [[nodiscard]] std::shared_ptr<const Outcome> outcome(const StopToken& stop) const;

    [[nodiscard]] const Case& made() const { return m_prepared.made; }
    [[nodiscard]] const Names& names() const { return m_names; }

protected:
    /// Adds what only the maker of the call knows. The record already has the notes on signing.
    virtual void annotate(Profiled& /*profiled*/, bool /*ran_as_prepared*/) const {}

private:
    [[nodiscard]] Profiled count(const SimulatedCase& run, const Names& names,
                                 const chain::RunOptions& options, chain::Session session) const;
    std::shared_ptr<const Outcome> keep(const Outcome& outcome) const;

    SimulatedCase m_prepared;
    Origin m_origin;
    Names m_names;
    bool m_trace;
    mutable std::mutex m_mutex;
    mutable std::shared_ptr<const Outcome> m_success;
};

}  // namespace costprof::soroban

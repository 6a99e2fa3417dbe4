#pragma once

#include <map>
#include <optional>
#include <string>

#include "chain/history.hpp"
#include "chain/observer.hpp"
#include "chain/session.hpp"
#include "record/alignment.hpp"
#include "record/record.hpp"

namespace costprof::chain {

/// Other builds to run in place of modules, by the `record::Code::hash` of the module that each
/// replaces. Only a replacement's `bytes` and `file` are read.
using CodeOverrides = std::map<std::string, record::Code>;

/// How a run differs from the call as it was prepared.
struct RunOptions {
    std::optional<record::Cost> limits;
    CodeOverrides code;
    Observer* observer = nullptr;
    /// On Soroban: of a run with the same limits and code.
    const record::Alignment* alignment = nullptr;
    /// On Soroban: is filled in.
    History* history = nullptr;
};

/// A call together with the state that it starts from. It outlives its chain, and may be run any
/// number of times, on several threads at once. Equal options give equal records.
class PreparedCall {
public:
    virtual ~PreparedCall() = default;

    /// Changes no state. A call that fails or is stopped still returns its record.
    [[nodiscard]] virtual record::Record run(const RunOptions& options,
                                             const Session& session) const = 0;

    /// Limits to try once `exhausted` have run out: much higher, but finite.
    [[nodiscard]] virtual record::Cost raised_limits(const record::Cost& exhausted) const = 0;
};

/// Whether the run ended at its CPU or its memory limit.
bool ran_out(const record::Record& record);

/// Runs a call again under those limits, to learn what it needs.
record::FoundCost cost_under(const PreparedCall& call, const record::Cost& limits,
                             const Session& session);

/// Runs a call again under higher limits than those that ran out, to learn what it needs.
record::FoundCost find_cost(const PreparedCall& call, const record::Cost& exhausted,
                            const Session& session);

}  // namespace costprof::chain

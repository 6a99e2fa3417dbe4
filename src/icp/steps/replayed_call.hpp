#pragma once

#include <memory>

#include "chain/prepared_call.hpp"
#include "icp/steps/input_files.hpp"
#include "scenario/plan.hpp"

namespace costprof::icp {

/// A profiled step that restores its starting state by replaying the earlier steps on a new
/// subnet. Runs are deterministic, so no memory has to be copied when it is prepared.
///
/// A code override applies to the earlier steps too, because a heap fits only the code that wrote
/// it. If one of them then fails, `run` throws `InputError`.
class ReplayedCall final : public chain::PreparedCall {
public:
    /// `files` holds every file that the steps up to and including `step` read.
    ReplayedCall(std::shared_ptr<const scenario::Plan> plan, InputFiles files, size_t step);

    [[nodiscard]] record::Record run(const chain::RunOptions& options,
                                     const chain::Session& session) const override;
    [[nodiscard]] record::Cost raised_limits(const record::Cost& exhausted) const override;

private:
    std::shared_ptr<const scenario::Plan> m_plan;
    InputFiles m_files;
    size_t m_step;
};

}  // namespace costprof::icp

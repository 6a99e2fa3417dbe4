#pragma once

// What every kind of advice needs: the call, whose code it is, and a way to try a change.

#include <algorithm>
#include <memory>
#include <optional>

#include "profile/build.hpp"
#include "soroban/host/run.hpp"
#include "soroban/simulate/prepared_case.hpp"

namespace costprof::advice {

using profile::Savings;
using soroban::host::Trial;

/// How much of the ledger must end as it did without the change. The result and the events must.
enum class Keeps : uint8_t { all, all_but_lifetimes, all_but_instances };

class Adviser {
public:
    Adviser(const soroban::PreparedCase& call, const profile::Resolved& resolved, bool is_in_suite,
            StopToken stop);

    [[nodiscard]] const record::Record& record() const { return m_resolved.symbolized.record(); }
    [[nodiscard]] const soroban::PreparedCase& call() const { return m_call; }
    [[nodiscard]] const Savings& whole() const { return m_whole; }
    [[nodiscard]] profile::SourceLine line_of(record::NodeId native) const {
        return m_resolved.line_of(native);
    }
    [[nodiscard]] symbols::Symbolizer& symbols_of(record::ContractId contract) const {
        return m_resolved.symbolized.contract_symbols(contract);
    }

    /// Whether the user can change it: they have its module or its source, or they chose to call
    /// it. A test calls others' contracts too.
    [[nodiscard]] bool is_users(record::ContractId contract) const {
        return m_is_users.at(contract);
    }
    /// One for each of their modules.
    [[nodiscard]] std::vector<record::ContractId> users_modules() const;
    /// That of one call of the host function.
    [[nodiscard]] uint64_t cpu_of(const record::HostCall& call) const;
    [[nodiscard]] bool is_notable(const Savings& saves) const;

    /// Runs the case, or `changed` in its place. Nothing unless it ends as the call did.
    std::optional<Savings> measure(Trial& trial, const soroban::Case* changed = nullptr,
                                   Keeps keeps = Keeps::all);
    /// Keeps measured advice, if it saves enough. Returns whether it did.
    bool offer(std::string kind, std::string message, const std::optional<Savings>& saves,
               profile::SourceLine line = {});

    std::vector<profile::Advice> found;

private:
    const soroban::PreparedCase& m_call;
    const profile::Resolved& m_resolved;
    StopToken m_stop;
    Savings m_whole;
    std::vector<bool> m_is_users;
    /// Of the call as it is; found on first use.
    std::shared_ptr<const soroban::Outcome> m_outcome;
};

/// Each trial is a whole run, so only the most promising few of a kind are tried.
template <typename Candidate>
void keep_most_promising(std::vector<Candidate>& candidates) {
    constexpr size_t most = 3;
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::promise);
    candidates.resize(std::min(candidates.size(), most));
}

}  // namespace costprof::advice

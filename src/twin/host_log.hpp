#pragma once

// All that passed between the host and each contract in one run. A twin makes the same host calls
// in the same order, so it can run on this log alone, with no host and no limits.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "chain/observer.hpp"

namespace costprof::twin {

/// A host function as a module imports it: ("l", "_").
using ImportName = std::pair<std::string, std::string>;

struct HostFunction {
    ImportName import;
    /// "put_contract_data".
    std::string name;
};

struct LoggedCall {
    const HostFunction* function = nullptr;
    /// Where its arguments, and the bytes that it wrote, begin in those of its invocation.
    uint32_t arguments = 0;
    uint32_t written = 0;
    /// Nothing if it failed.
    std::optional<engine::Cell> result;
};

struct LoggedInvocation {
    engine::Placement placement;
    /// The invocation whose host call led to this one, and that call.
    std::optional<std::pair<uint32_t, uint32_t>> caller;
    std::string function;
    std::vector<engine::Cell> arguments;
    std::shared_ptr<const engine::Program> program;
    /// In bytes, at its end.
    uint64_t memory_size = 0;

    /// The rest is kept only for the contracts that the log was asked for.
    std::vector<LoggedCall> calls;
    std::vector<engine::Cell> call_arguments;
    Bytes written;
    engine::Trap trap = engine::Trap::none;
    engine::Cell result = 0;

    /// Whether it ended between two host calls for a reason that a twin does not share, such as the
    /// budget.
    [[nodiscard]] bool is_cut() const {
        return trap != engine::Trap::none && trap != engine::Trap::unreachable &&
               trap != engine::Trap::host;
    }
};

class HostLog final : public chain::Observer {
public:
    static constexpr size_t max_calls = 2'000'000;
    static constexpr size_t max_written = size_t{64} << 20;

    explicit HostLog(std::set<record::ContractId> kept) : m_kept(std::move(kept)) {}

    void before_invocation(const chain::Invocation& invocation) override;
    void after_invocation(const engine::Outcome& outcome) override;
    void before_host_call(const chain::HostCall& call) override;
    void after_host_call(const chain::HostCall& call, const chain::HostResult& result) override;

    [[nodiscard]] const std::vector<LoggedInvocation>& invocations() const { return m_invocations; }
    /// Whether the run passed one of the limits above, so that the log is of no use.
    [[nodiscard]] bool is_full() const { return m_calls > max_calls || m_written > max_written; }

private:
    struct Running {
        uint32_t index = 0;
        const engine::Instance* instance = nullptr;
    };

    /// Null if the innermost invocation's calls are not kept.
    LoggedInvocation* kept();

    std::set<record::ContractId> m_kept;
    std::vector<LoggedInvocation> m_invocations;
    std::vector<Running> m_running;
    std::map<std::string, HostFunction, std::less<>> m_functions;
    size_t m_calls = 0;
    size_t m_written = 0;
};

}  // namespace costprof::twin

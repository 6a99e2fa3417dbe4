#pragma once

// Runs a contract as if its source had been changed, by changing what reaches the host.

#include <map>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "engine/instance.hpp"
#include "soroban/xdr/hash.hpp"

namespace costprof::soroban::host {

/// For one run. Host calls are numbered as in `Record::host_calls`, so none that is skipped may
/// call a contract.
class Trial {
public:
    /// The call is skipped, and gives this.
    struct Constant {
        engine::Cell value = 0;
    };
    /// The call is skipped, and gives what an earlier one returned or stored.
    struct SameAs {
        size_t call = 0;
    };
    /// The call is skipped if one of the same group had the same input.
    struct Memoised {
        uint64_t group = 0;
    };
    /// An extension asks for no more than this many ledgers.
    struct Capped {
        uint32_t ledgers = 0;
    };
    using Edit = std::variant<Constant, SameAs, Memoised, Capped>;

    std::map<size_t, Edit> edits;
    /// The linear memory that a module's instances start with, as far as the host is told.
    std::map<Hash, uint64_t> initial_memory;

    struct Begun {
        size_t call = 0;
        /// If set, the host is not to be called.
        std::optional<engine::Cell> result;
    };
    /// May change the arguments.
    Begun begin(std::string_view function, std::span<engine::Cell> arguments, ByteView memory);
    void end(size_t call, engine::Cell result);

    [[nodiscard]] uint64_t skipped() const { return m_skipped; }

private:
    using Input = std::tuple<uint64_t, std::vector<engine::Cell>, Bytes>;

    std::optional<engine::Cell> apply(const Edit& edit, std::string_view function,
                                      std::span<engine::Cell> arguments, ByteView memory);

    /// By call: what it returned or, for a write, what it stored.
    std::vector<std::optional<engine::Cell>> m_values;
    std::map<Input, size_t> m_first_calls;
    size_t m_calls = 0;
    uint64_t m_skipped = 0;
};

}  // namespace costprof::soroban::host

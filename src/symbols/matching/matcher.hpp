#pragma once

// Finds the symbols that describe a module's code, and refuses those that do not.

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/bytes.hpp"
#include "symbols/dwarf.hpp"
#include "symbols/matching/carried.hpp"
#include "symbols/matching/origins.hpp"

namespace costprof::symbols {

struct Match {
    /// The module whose `name` section, if it has one, names the functions that ran. Never null.
    std::shared_ptr<const Bytes> named;
    /// The module whose DWARF is to be read; null if there is none that can be trusted.
    std::shared_ptr<const Bytes> debug;
    /// The DWARF of `debug`, if it has been parsed already. It points into `debug`.
    std::shared_ptr<const Dwarf> dwarf;
    /// Present if `debug` is the code before a tool rewrote it, whose offsets and function indices
    /// are not those that ran.
    std::optional<Origins> origins;
    /// Where `named` and `debug` came from; empty for code from a ledger that nothing matched.
    std::filesystem::path file;
    /// Which symbols were refused, why, and the fix. Only `Matcher` fills it in.
    std::vector<std::string> warnings;
    /// For a module that was re-encoded: the index in `named` of each function. Else empty.
    std::map<uint32_t, uint32_t> renumbered;

    /// Still mangled, by the index of the function that ran.
    [[nodiscard]] std::map<uint32_t, std::string> function_names() const;
    /// Where in `debug` the instruction at an offset of the running code is described.
    [[nodiscard]] Origin origin(uint32_t offset) const;
    /// Its place, if that is known and the optimiser inlined nothing around it.
    [[nodiscard]] std::optional<uint32_t> only_offset(uint32_t offset) const;
};

/// The result of searching for one module's symbols. It does not depend on the contract's name, so
/// contracts with the same code can share it.
struct SearchResult {
    struct Refusal {
        /// Empty for the module's own symbols, if it came from a ledger.
        std::filesystem::path file;
        std::string reason;
    };

    Match match;
    std::vector<Refusal> refusals;
    /// Outputs of `soroban-cost-profiler build` with other code. One that has the contract's name
    /// is probably out of date.
    std::vector<std::filesystem::path> other_builds;
    /// The indices of the offered paths that hold a build with the same code.
    std::set<size_t> used_offers;

    /// Why the contract of that name has no source lines, and the fix. Empty if it has them.
    [[nodiscard]] std::vector<std::string> warnings(const std::string& name) const;
};

/// The debug builds that the user gave with `Setting::symbols`. Immutable.
class OfferedBuilds {
public:
    /// Takes files and folders. Throws `InputError` for a missing path or a file that is no module.
    explicit OfferedBuilds(const std::vector<std::filesystem::path>& paths);

    /// Picks the module's `own` symbols if they are valid; else those of a build with the same
    /// code, among the offered ones, at `file`, or in the `target` folder above `file` or the
    /// working directory. `file` is empty for code from a ledger.
    [[nodiscard]] SearchResult search(const std::shared_ptr<const Bytes>& module, Carried own,
                                      const std::filesystem::path& file) const;

    /// A warning for each path whose index is not in `used`.
    [[nodiscard]] std::vector<std::string> unused_warnings(const std::set<size_t>& used) const;

private:
    struct Offer {
        std::filesystem::path path;
        std::vector<std::filesystem::path> modules;
    };

    std::vector<Offer> m_offers;
};

/// Searches without a `SymbolStore`, and remembers which offered paths were used.
class Matcher {
public:
    explicit Matcher(const std::vector<std::filesystem::path>& offered) : m_offered(offered) {}

    /// See `OfferedBuilds::search`. `name` is for warnings.
    Match match(const std::shared_ptr<const Bytes>& module, const std::string& name,
                const std::filesystem::path& file);

    /// After the last `match`: a warning for each offered path that described no module.
    [[nodiscard]] std::vector<std::string> unused_offers() const {
        return m_offered.unused_warnings(m_used_offers);
    }

private:
    OfferedBuilds m_offered;
    std::set<size_t> m_used_offers;
};

}  // namespace costprof::symbols

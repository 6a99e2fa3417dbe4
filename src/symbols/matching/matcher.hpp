#pragma once

// Finds the symbols that describe a module's code, and refuses those that do not.

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/bytes.hpp"
#include "symbols/matching/origins.hpp"

namespace costprof::symbols {

struct Match {
    /// The module whose `name` section, if it has one, names the functions that ran. Never null.
    std::shared_ptr<const Bytes> named;
    /// The module whose DWARF is to be read; null if there is none that can be trusted.
    std::shared_ptr<const Bytes> debug;
    /// Present if `debug` is the code before optimisation, whose offsets and function indices are
    /// not those that ran.
    std::optional<Origins> origins;
    /// Where `named` and `debug` came from; empty for code from a ledger that nothing matched.
    std::filesystem::path file;
    /// What was refused, why, and the fix.
    std::vector<std::string> warnings;

    /// Where in `debug` the instruction at an offset of the running code is described.
    [[nodiscard]] Origin origin(uint32_t offset) const;
};

class Matcher {
public:
    /// `offered` are the files and folders given with `--symbols`; one that does not exist is an
    /// `InputError`.
    explicit Matcher(const std::vector<std::filesystem::path>& offered);

    /// The module's own symbols if they are sound; else those of a build with the same code, among
    /// the offered ones or in the `target` folder above `file` or the working directory.
    /// `name` is for warnings; `file` is empty for code from a ledger.
    Match match(const std::shared_ptr<const Bytes>& module, const std::string& name,
                const std::filesystem::path& file);

    /// After the last `match`: a warning for each offered path that described no module.
    [[nodiscard]] std::vector<std::string> unused_offers() const;

private:
    struct Offer {
        std::filesystem::path path;
        std::vector<std::filesystem::path> modules;
        bool used = false;
    };

    std::vector<Offer> m_offers;
};

}  // namespace costprof::symbols

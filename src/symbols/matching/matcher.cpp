#include "symbols/matching/matcher.hpp"

#include <algorithm>

#include "support/error.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/matching/carried.hpp"
#include "wasm/module.hpp"

namespace costprof::symbols {
namespace {

namespace fs = std::filesystem;

/// The best symbols seen so far for one module.
class SymbolSearch {
public:
    SymbolSearch(const std::shared_ptr<const Bytes>& module, std::string name, const fs::path& file)
        : m_module(module), m_name(std::move(name)), m_match{.named = module, .file = file} {
        Carried own = carried_symbols(module);
        if (!own.refusal.empty()) refuse(file.empty() ? m_name : file.string(), own.refusal);
        take(std::move(own), module, file);
    }

    [[nodiscard]] bool has_lines() const { return m_match.debug != nullptr; }

    /// Whether the file has the same code.
    bool consider(const fs::path& file, bool offered) {
        std::shared_ptr<const Bytes> build;
        try {
            build = read_if_same_code(file, *m_module);
            if (build && !has_lines()) take_if_better(build, file, offered);
        } catch (const InputError&) {
            // A folder may hold anything, such as a file that Cargo is still writing.
            return false;
        }
        return build != nullptr;
    }

    void note_outdated(const fs::path& file) {
        if (file.parent_path().filename() != build_folder || file.stem() != m_name) return;
        refuse(file.string(),
               fmt::format("its code differs from that of {}. Run `soroban-cost-profiler build` "
                           "on the same source, with the same compiler and `--optimize`.",
                           m_name));
    }

    /// What was refused matters only if nothing took its place.
    Match finish() {
        if (has_lines()) m_match.warnings.clear();
        return std::move(m_match);
    }

private:
    void take_if_better(const std::shared_ptr<const Bytes>& build, const fs::path& file,
                        bool offered) {
        if (*build == *m_module) return;
        Carried carried = carried_symbols(build);
        if (offered && !carried.debug) {
            refuse(file.string(), carried.refusal.empty()
                                      ? "it has the same code but no debug information. Build it "
                                        "with `soroban-cost-profiler build`."
                                      : carried.refusal);
        }
        take(std::move(carried), build, file);
    }

    void take(Carried carried, const std::shared_ptr<const Bytes>& build, const fs::path& file) {
        const bool brings_names = carried.has_names && !m_has_names;
        if (!carried.debug && !brings_names) return;
        if (carried.has_names) m_match.named = build;
        m_has_names |= carried.has_names;
        m_match.debug = std::move(carried.debug);
        m_match.origins = std::move(carried.origins);
        m_match.file = file;
    }

    void refuse(std::string_view source, std::string_view reason) {
        m_match.warnings.push_back(fmt::format("no source lines from {}: {}", source, reason));
    }

    std::shared_ptr<const Bytes> m_module;
    std::string m_name;
    Match m_match;
    bool m_has_names = false;
};

}  // namespace

Origin Match::origin(uint32_t offset) const {
    if (!origins) return {.place = {offset}, .certain = true};
    const auto found = origins->find(offset);
    return found == origins->end() ? Origin{} : found->second;
}

Matcher::Matcher(const std::vector<fs::path>& offered) {
    for (const fs::path& path : offered) {
        std::error_code error;
        if (fs::is_directory(path, error)) {
            m_offers.push_back({.path = path, .modules = modules_under(path)});
        } else if (fs::is_regular_file(path, error)) {
            wasm::read_module_file(path);  // Throws if it is no module.
            m_offers.push_back({.path = path, .modules = {path}});
        } else {
            throw InputError(
                "--symbols {}: no such file or folder; name a debug build, or a "
                "folder of them, as `soroban-cost-profiler build` leaves",
                path.string());
        }
    }
}

Match Matcher::match(const std::shared_ptr<const Bytes>& module, const std::string& name,
                     const fs::path& file) {
    SymbolSearch search(module, name, file);
    for (Offer& offer : m_offers) {
        for (const fs::path& build : offer.modules) offer.used |= search.consider(build, true);
    }
    if (search.has_lines()) return search.finish();

    for (const fs::path& found : project_modules(file)) {
        const fs::path build = as_typed(found);
        if (!search.consider(build, false)) search.note_outdated(build);
        if (search.has_lines()) break;
    }
    return search.finish();
}

std::vector<std::string> Matcher::unused_offers() const {
    std::vector<std::string> warnings;
    for (const Offer& offer : m_offers) {
        if (offer.used) continue;
        warnings.push_back(fmt::format(
            "--symbols {} was not used: {}", offer.path.string(),
            offer.modules.empty()
                ? "it holds no .wasm file. Name the folder that `soroban-cost-profiler build` "
                  "fills."
                : "its code differs from the code that ran. Run `soroban-cost-profiler build` on "
                  "the same source, with the same compiler and `--optimize`."));
    }
    return warnings;
}

}  // namespace costprof::symbols

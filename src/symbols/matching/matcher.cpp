#include "symbols/matching/matcher.hpp"

#include "support/error.hpp"
#include "symbols/matching/builds.hpp"
#include "symbols/matching/reencoded.hpp"
#include "symbols/names.hpp"

namespace costprof::symbols {
namespace {

namespace fs = std::filesystem;

/// Keeps the best symbols seen so far for one module in a `SearchResult`.
class SymbolSearch {
public:
    SymbolSearch(const std::shared_ptr<const Bytes>& module, Carried own, const fs::path& file,
                 SearchResult& result)
        : m_module(module), m_result(result) {
        result.match = {.named = module, .file = file};
        if (!own.refusal.empty()) result.refusals.push_back({file, own.refusal});
        take_if_better(std::move(own), module, file);
    }

    [[nodiscard]] bool has_lines() const { return m_result.match.debug != nullptr; }

    /// Returns whether the file has the same code.
    bool consider(const fs::path& file, bool offered) {
        std::shared_ptr<const Bytes> build;
        try {
            build = read_if_same_code(file, *m_module);
            if (build && !has_lines()) read_symbols(build, file, offered);
            if (!build && !has_lines()) return take_if_reencoded(file);
        } catch (const InputError&) {
            // A folder may hold anything, such as a file that Cargo is still writing.
            return false;
        }
        return build != nullptr;
    }

private:
    void read_symbols(const std::shared_ptr<const Bytes>& build, const fs::path& file,
                      bool offered) {
        if (*build == *m_module) return;
        Carried carried = carried_symbols(build);
        if (offered && !carried.debug) {
            m_result.refusals.push_back(
                {file, carried.refusal.empty()
                           ? "it has the same code but no debug information. Build it "
                             "with `soroban-cost-profiler build`."
                           : carried.refusal});
        }
        take_if_better(std::move(carried), build, file);
    }

    bool take_if_reencoded(const fs::path& file) {
        if (!m_decoded) m_decoded = wasm::decode(m_module);
        if (std::ranges::count(m_decoded->imports, "ic0", &wasm::Import::module) == 0) return false;
        const auto build = wasm::decode(wasm::read_module_file(file));
        std::optional<Reencoding> found = match_reencoded(*m_decoded, *build);
        if (!found) return false;
        Carried carried = carried_symbols(*build);
        if (carried.origins) return true;
        if (carried.debug) carried.origins = std::move(found->origins);
        take_if_better(std::move(carried), build->bytes, file, std::move(found->functions));
        return true;
    }

    void take_if_better(Carried carried, const std::shared_ptr<const Bytes>& build,
                        const fs::path& file, std::map<uint32_t, uint32_t> renumbered = {}) {
        const bool adds_names = carried.has_names && !m_has_names;
        if (!carried.debug && !adds_names) return;
        Match& match = m_result.match;
        if (carried.has_names) {
            match.named = build;
            match.renumbered = std::move(renumbered);
        }
        m_has_names |= carried.has_names;
        match.debug = std::move(carried.debug);
        match.dwarf = std::move(carried.dwarf);
        match.origins = std::move(carried.origins);
        match.file = file;
    }

    std::shared_ptr<const Bytes> m_module;
    std::shared_ptr<const wasm::Module> m_decoded;
    SearchResult& m_result;
    bool m_has_names = false;
};

}  // namespace

std::map<uint32_t, std::string> Match::function_names() const {
    std::map<uint32_t, std::string> names = symbols::function_names(wasm::read_sections(*named));
    if (renumbered.empty()) return names;
    std::map<uint32_t, std::string> by_own_index;
    for (const auto& [own, other] : renumbered) {
        if (const auto name = names.find(other); name != names.end())
            by_own_index[own] = name->second;
    }
    return by_own_index;
}

Origin Match::origin(uint32_t offset) const {
    if (!origins) return {.place = {offset}, .certain = true};
    const auto found = origins->find(offset);
    return found == origins->end() ? Origin{} : found->second;
}

std::optional<uint32_t> Match::only_offset(uint32_t offset) const {
    if (!origins) return offset;
    const auto found = origins->find(offset);
    if (found == origins->end() || found->second.place.size() != 1) return std::nullopt;
    return found->second.place.front();
}

std::vector<std::string> SearchResult::warnings(const std::string& name) const {
    std::vector<std::string> texts;
    if (match.debug) return texts;
    const auto add = [&](const fs::path& file, std::string_view reason) {
        texts.push_back(fmt::format("no source lines from {}: {}",
                                    file.empty() ? name : file.string(), reason));
    };
    for (const Refusal& refusal : refusals) add(refusal.file, refusal.reason);
    for (const fs::path& build : other_builds) {
        if (build.stem() != name) continue;
        add(build,
            fmt::format("its code differs from that of {}. Run `soroban-cost-profiler build` "
                        "on the same source, with the same compiler and settings.",
                        name));
    }
    return texts;
}

OfferedBuilds::OfferedBuilds(const std::vector<fs::path>& paths) {
    for (const fs::path& path : paths) {
        std::error_code error;
        if (fs::is_directory(path, error)) {
            m_offers.push_back({.path = path, .modules = modules_under(path)});
        } else if (fs::is_regular_file(path, error)) {
            wasm::read_module_file(path);  // Throws if it is not a module.
            m_offers.push_back({.path = path, .modules = {path}});
        } else {
            throw InputError(
                "{} {}: no such file or folder; name a debug build, or a "
                "folder of them, as `soroban-cost-profiler build` leaves",
                Setting::symbols, path.string());
        }
    }
}

SearchResult OfferedBuilds::search(const std::shared_ptr<const Bytes>& module, Carried own,
                                   const fs::path& file) const {
    SearchResult result;
    SymbolSearch best(module, std::move(own), file, result);
    for (size_t index = 0; index < m_offers.size(); ++index) {
        for (const fs::path& build : m_offers[index].modules) {
            if (best.consider(build, true)) result.used_offers.insert(index);
        }
    }
    // A module that a canister installed has only the name of a file, which may be its debug build.
    if (std::error_code error; !best.has_lines() && fs::is_regular_file(file, error))
        best.consider(file, false);
    if (best.has_lines()) return result;

    for (const fs::path& found : project_modules(file)) {
        const fs::path build = as_typed(found);
        if (!best.consider(build, false) && build.parent_path().filename() == build_folder) {
            result.other_builds.push_back(build);
        }
        if (best.has_lines()) break;
    }
    return result;
}

std::vector<std::string> OfferedBuilds::unused_warnings(const std::set<size_t>& used) const {
    std::vector<std::string> warnings;
    for (size_t index = 0; index < m_offers.size(); ++index) {
        if (used.contains(index)) continue;
        const Offer& offer = m_offers[index];
        warnings.push_back(fmt::format(
            "{} {} was not used: {}", Setting::symbols, offer.path.string(),
            offer.modules.empty()
                ? "it holds no .wasm file. Name the folder that `soroban-cost-profiler build` "
                  "fills."
                : "its code differs from the code that ran. Run `soroban-cost-profiler build` on "
                  "the same source, with the same compiler and settings."));
    }
    return warnings;
}

Match Matcher::match(const std::shared_ptr<const Bytes>& module, const std::string& name,
                     const fs::path& file) {
    SearchResult result = m_offered.search(module, carried_symbols(module), file);
    m_used_offers.merge(result.used_offers);
    result.match.warnings = result.warnings(name);
    return std::move(result.match);
}

}  // namespace costprof::symbols

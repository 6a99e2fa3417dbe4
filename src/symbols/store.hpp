#pragma once

// Reads the symbols of each module once, however many calls are profiled:
//
//     SymbolStore store({"target/profiler"});
//     for (const Record& record : records) use(profile::build(record, "swap", store));

#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "symbols/module_symbols.hpp"

namespace costprof::symbols {

struct Twin {
    /// Null if the module has no twin that can be used.
    std::shared_ptr<const ModuleSymbols> symbols;
    /// These two are as in `TwinFile`.
    std::filesystem::path file;
    std::string refusal;
};

/// Thread-safe, as are its results. It never forgets a module or searches for its debug build a
/// second time, so make a new store after a rebuild or a change of working directory.
class SymbolStore {
public:
    /// `debug_builds` are files and folders to search for modules that have no symbols.
    /// `source_roots` say where the sources are, if not where they were built.
    /// Reads nothing: a bad path is an error in `check_paths`, or once a profile is built.
    explicit SymbolStore(std::vector<std::filesystem::path> debug_builds = {},
                         std::vector<std::filesystem::path> source_roots = {});
    SymbolStore(const SymbolStore&) = delete;
    SymbolStore& operator=(const SymbolStore&) = delete;

    /// The arguments are those of a `record::Code`; equal ones give the same object. The hash alone
    /// is not enough: it leaves out debug sections, and `file` decides where builds are searched.
    /// Throws `InputError` for an invalid module, or as `offered_builds` does.
    std::shared_ptr<const ModuleSymbols> get(const std::string& hash,
                                             const std::shared_ptr<const Bytes>& bytes,
                                             const std::filesystem::path& file);

    /// The debug twin of the module that `get` gives, which is looked for only if that has DWARF.
    /// It lasts as long as the store.
    const Twin& twin(const std::string& hash, const std::shared_ptr<const Bytes>& bytes,
                     const std::filesystem::path& file);
    void check_paths();
    /// Lists `debug_builds` on first use. Throws `InputError`, on each use, if a path is bad.
    const OfferedBuilds& offered_builds();
    [[nodiscard]] const std::vector<std::filesystem::path>& source_roots() const {
        return m_source_roots;
    }

private:
    struct Entry {
        explicit Entry(std::shared_ptr<const Bytes> module) : bytes(std::move(module)) {}

        std::shared_ptr<const Bytes> bytes;
        /// Held while `symbols` is read in, so that other modules need not wait.
        std::mutex mutex;
        std::shared_ptr<const ModuleSymbols> symbols;
        std::optional<Twin> twin;
    };

    Entry& find_or_add(const std::string& hash, const std::shared_ptr<const Bytes>& bytes,
                       const std::filesystem::path& file);

    std::vector<std::filesystem::path> m_debug_builds;
    std::vector<std::filesystem::path> m_source_roots;

    /// Guards the members below.
    std::mutex m_mutex;
    std::optional<OfferedBuilds> m_offered;
    /// By hash and file.
    std::multimap<std::pair<std::string, std::string>, Entry> m_entries;
};

}  // namespace costprof::symbols

#pragma once

// The modules that a debugger steps through, each with its places.

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "debug/places.hpp"
#include "engine/program.hpp"
#include "record/record.hpp"
#include "symbols/store.hpp"
#include "twin/rust_types.hpp"

namespace costprof::debug {

/// A line in any build of its source.
struct SourceLine {
    /// `SourceFile::identity`.
    std::string file;
    uint32_t line = 0;

    [[nodiscard]] bool is_at(const symbols::SourceFrame* frame) const {
        return frame != nullptr && frame->line == line && frame->file != nullptr &&
               frame->file->identity() == file;
    }
};

class SteppedModule {
public:
    enum class Mode : uint8_t {
        twin,          ///< by line, with variables
        lines,         ///< the shipped code, by line
        instructions,  ///< the shipped code, which has no lines
        hidden,        ///< the profiler made it, to stand in for something
    };

    SteppedModule(uint32_t number, Mode stepped_as,
                  std::shared_ptr<const symbols::ModuleSymbols> symbols, symbols::Sources& sources,
                  bool all_frames);
    SteppedModule(const SteppedModule&) = delete;
    SteppedModule& operator=(const SteppedModule&) = delete;

    [[nodiscard]] const wasm::Module& module() const { return m_symbols->module(); }
    [[nodiscard]] const std::shared_ptr<const symbols::ModuleSymbols>& symbols() const {
        return m_symbols;
    }
    [[nodiscard]] bool has_lines() const { return mode == Mode::twin || mode == Mode::lines; }

    /// What to run in place of the shipped module. Unless it is a twin, it charges the same.
    std::shared_ptr<const engine::Program> program(
        const std::shared_ptr<const wasm::Module>& shipped, const engine::Schedule& schedule);

    /// Made on first use. They never move.
    std::vector<Place>& places_in(uint32_t function);
    /// The places with a line in the files that pass the test.
    std::vector<Place*> places_in_files(
        const std::function<bool(const symbols::SourceFile&)>& test);
    /// Where calls begin, of the functions that have that name, or end with it after a `::`.
    std::vector<Place*> entries_of(std::string_view name);
    /// Empty if the source is not found, or has changed.
    const std::filesystem::path& path_of(const symbols::SourceFile& file);

    /// Counts from 1.
    const uint32_t id;
    const Mode mode;
    symbols::Symbolizer symbolizer;
    FrameFilter filter;
    /// For a twin.
    std::optional<twin::RustTypes> types;

private:
    [[nodiscard]] bool may_have_places(uint32_t function);

    std::shared_ptr<const symbols::ModuleSymbols> m_symbols;
    std::map<uint32_t, std::vector<Place>> m_places;
    std::vector<std::shared_ptr<const engine::Program>> m_programs;
    std::map<const symbols::SourceFile*, std::filesystem::path> m_paths;
};

class Modules {
public:
    Modules(symbols::SymbolStore& symbols, bool all_frames)
        : store(symbols), m_sources(symbols.source_roots()), m_all_frames(all_frames) {}

    SteppedModule& shipped(const record::Code& code);
    SteppedModule& twin(std::shared_ptr<const symbols::ModuleSymbols> symbols);
    /// In the order of their ids.
    std::deque<SteppedModule>& all() { return m_modules; }

    symbols::SymbolStore& store;
    /// Is called for each module that is added.
    std::function<void(SteppedModule&)> on_added;

private:
    SteppedModule& find_or_add(std::shared_ptr<const symbols::ModuleSymbols> symbols,
                               SteppedModule::Mode mode);

    symbols::Sources m_sources;
    bool m_all_frames;
    std::deque<SteppedModule> m_modules;
};

}  // namespace costprof::debug

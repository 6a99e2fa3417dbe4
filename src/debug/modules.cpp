#include "debug/modules.hpp"

#include <algorithm>

namespace costprof::debug {
namespace {

bool ends_with_path(std::string_view path, std::string_view name) {
    return path == name ||
           (path.ends_with(name) && path.substr(0, path.size() - name.size()).ends_with("::"));
}

bool has_name(const symbols::Function& function, std::string_view name) {
    return ends_with_path(without_async_suffix(function, function.name), name) ||
           ends_with_path(without_async_suffix(function, function.demangled), name);
}

}  // namespace

SteppedModule::SteppedModule(uint32_t number, Mode stepped_as,
                             std::shared_ptr<const symbols::ModuleSymbols> symbols,
                             symbols::Sources& sources, bool all_frames)
    : id(number),
      mode(stepped_as),
      symbolizer(symbols, sources),
      filter(symbolizer, all_frames),
      m_symbols(std::move(symbols)) {
    if (mode == Mode::twin) types.emplace(m_symbols->dwarf());
}

std::shared_ptr<const engine::Program> SteppedModule::program(
    const std::shared_ptr<const wasm::Module>& shipped, const engine::Schedule& schedule) {
    const auto& run = mode == Mode::twin ? m_symbols->shared_module() : shipped;
    for (const auto& known : m_programs) {
        if (known->schedule().costs == schedule.costs &&
            as_text(known->module().code) == as_text(run->code)) {
            return known;
        }
    }
    engine::Schedule own = schedule;
    if (mode == Mode::twin) {
        // Nothing is inlined, so its stack is deeper.
        own.max_call_depth = std::max(own.max_call_depth, engine::Schedule().max_call_depth);
        own.max_stack_cells = std::max(own.max_stack_cells, engine::Schedule().max_stack_cells);
    }
    return m_programs.emplace_back(
        std::make_shared<const engine::Program>(run, own, [this](uint32_t function) {
            std::vector<const engine::StopPoint*> points;
            for (const Place& place : places_in(function)) points.push_back(&place);
            return points;
        }));
}

/// A test's contract may run with a function more than its symbols have.
bool SteppedModule::may_have_places(uint32_t function) {
    if (mode == Mode::hidden || function >= module().functions.size()) return false;
    return mode != Mode::twin || filter.may_show(function);
}

std::vector<Place>& SteppedModule::places_in(uint32_t function) {
    const auto [known, is_new] = m_places.try_emplace(function);
    if (is_new && may_have_places(function)) {
        known->second = has_lines() ? line_places(symbolizer, function, filter, mode == Mode::lines)
                                    : instruction_places(module(), function);
    }
    return known->second;
}

std::vector<Place*> SteppedModule::places_in_files(
    const std::function<bool(const symbols::SourceFile&)>& test) {
    std::map<const symbols::SourceFile*, bool> answers;
    const auto passes = [&](const symbols::SourceFile* file) {
        const auto [known, is_new] = answers.try_emplace(file);
        if (is_new) known->second = file != nullptr && test(*file);
        return known->second;
    };
    std::vector<Place*> found;
    const size_t end = has_lines() ? module().functions.size() : 0;
    for (uint32_t function = module().imported_functions; function < end; ++function) {
        // A twin has very many functions, and they keep to their own file.
        if (!may_have_places(function) ||
            (mode == Mode::twin && !passes(symbolizer.function(function).file))) {
            continue;
        }
        for (Place& place : places_in(function)) {
            if (passes(place.source->file)) found.push_back(&place);
        }
    }
    return found;
}

std::vector<Place*> SteppedModule::entries_of(std::string_view name) {
    std::vector<Place*> found;
    for (uint32_t function = module().imported_functions; function < module().functions.size();
         ++function) {
        if (!may_have_places(function)) continue;
        const bool is_named =
            has_name(symbolizer.function(function), name) ||
            (!has_lines() && std::ranges::count(symbolizer.methods(function), name) != 0);
        if (!is_named && mode != Mode::lines) continue;
        for (Place& place : places_in(function)) {
            if (place.is_entry &&
                (place.source == nullptr || has_name(*place.source->function, name)))
                found.push_back(&place);
        }
    }
    return found;
}

const std::filesystem::path& SteppedModule::path_of(const symbols::SourceFile& file) {
    const auto [known, is_new] = m_paths.try_emplace(&file);
    if (const symbols::FoundSource* found = is_new ? symbolizer.find_source(file) : nullptr)
        known->second = std::filesystem::absolute(found->path).lexically_normal();
    return known->second;
}

SteppedModule& Modules::shipped(const record::Code& code) {
    auto symbols = store.get(code.hash, code.bytes, code.file);
    const auto mode =
        symbols->has_dwarf() ? SteppedModule::Mode::lines : SteppedModule::Mode::instructions;
    return find_or_add(std::move(symbols), code.is_generated ? SteppedModule::Mode::hidden : mode);
}

SteppedModule& Modules::twin(std::shared_ptr<const symbols::ModuleSymbols> symbols) {
    return find_or_add(std::move(symbols), SteppedModule::Mode::twin);
}

SteppedModule& Modules::find_or_add(std::shared_ptr<const symbols::ModuleSymbols> symbols,
                                    SteppedModule::Mode mode) {
    const auto known = std::ranges::find(m_modules, symbols, &SteppedModule::symbols);
    if (known != m_modules.end()) return *known;
    SteppedModule& added = m_modules.emplace_back(m_modules.size() + 1, mode, std::move(symbols),
                                                  m_sources, m_all_frames);
    if (on_added) on_added(added);
    return added;
}

}  // namespace costprof::debug

#include "build/tracing/trace.hpp"

#include "build/tracing/alignment.hpp"
#include "build/tracing/checks.hpp"
#include "build/tracing/inlining.hpp"

namespace costprof::build {
namespace {

class Tracer {
public:
    Tracer(const wasm::Module& original, const wasm::Module& shipped, const MappedRun& run)
        : m_original(original),
          m_shipped(shipped),
          m_ancestors(run.ancestors),
          m_survives(original.functions.size()),
          m_sources(m_shipped.steps.size(), no_step),
          m_lineages(m_shipped.steps.size()),
          m_twins(shipped.functions.size()) {
        for (const Ancestor& ancestor : m_ancestors) m_survives[ancestor.function] = true;
        find_sources(run);
        find_twins_by_calls();
        find_twins_by_exports(original, shipped);
    }

    symbols::Origins origins() {
        symbols::Origins origins;
        for (uint32_t function = 0; function < m_shipped.bodies.size(); ++function) {
            if (m_shipped.bodies[function].size() == 0) continue;
            trace(function);
            for (const uint32_t twin : m_twins[function]) add_twin(function, twin);
            write_origins(function, origins);
        }
        return origins;
    }

private:
    void find_sources(const MappedRun& run) {
        const Listing mapped(run.module);
        for (uint32_t function = 0; function < m_shipped.bodies.size(); ++function) {
            const Body& body = m_shipped.bodies[function];
            if (m_ancestors[function].shared) {
                // Binaryen keeps no places in the functions that it makes.
                const Body& model = ancestor_body(function);
                for (const auto& [step, source] : align(m_shipped, body, m_original, model)) {
                    m_sources[step] = source;
                }
                continue;
            }
            for (const auto& [step, same] :
                 align(m_shipped, body, mapped, mapped.bodies[function])) {
                const auto source = run.sources.find(mapped[same].offset);
                if (source != run.sources.end())
                    m_sources[step] = m_original.at_offset(source->second);
            }
            repeat_inlined_traps(function);
        }
    }

    /// A source map does not give a place twice in a row, as inlined copies of one trap need.
    void repeat_inlined_traps(uint32_t function) {
        StepId repeated = no_step;
        for (const StepId step : m_shipped.bodies[function].steps()) {
            const bool is_trap = m_shipped[step].opcode == wasm::Opcode::unreachable;
            StepId& source = m_sources[step];
            if (source != no_step) {
                const bool is_inlined =
                    m_original[source].function != m_ancestors[function].function;
                repeated = is_trap && is_inlined ? source : no_step;
            } else if (is_trap) {
                source = repeated;
            }
        }
    }

    /// A call that now reaches another function than it did shows that the two were merged.
    void find_twins_by_calls() {
        for (StepId id = 0; id < m_shipped.steps.size(); ++id) {
            const Step& call = m_shipped[id];
            if (!call.is_call()) continue;
            if (m_sources[id] != no_step && m_original[m_sources[id]].is_call()) {
                note_twin(call.index, m_original[m_sources[id]].index);
            } else if (m_ancestors[call.index].shared && m_sources[id] == no_step) {
                note_twin(call.index, m_ancestors[call.function].function);
            }
        }
    }

    void find_twins_by_exports(const wasm::Module& original, const wasm::Module& shipped) {
        for (const wasm::Export& now : shipped.exports) {
            const wasm::Export* before = original.find_export(now.name);
            if (before && now.kind == wasm::ExternKind::function)
                note_twin(now.index, before->index);
        }
    }

    void note_twin(uint32_t function, uint32_t original) {
        if (m_ancestors[function].function != original) m_twins[function].insert(original);
    }

    void trace(uint32_t function) {
        Descent descent{.original = m_original,
                        .shipped = m_shipped,
                        .body = m_shipped.bodies[function],
                        .ancestor = m_ancestors[function].function,
                        .sources = m_sources,
                        .lineages = m_lineages};
        for (const StepId step : descent.body.steps()) {
            if (keeps_its_role(step)) descent.kept.insert(m_sources[step]);
        }
        InlinedCalls calls(descent, m_survives);
        for (const StepId step : descent.body.steps()) {
            if (m_sources[step] != no_step) m_lineages[step] = calls.lineage_of(step);
            if (m_shipped[step].is_check()) m_lineages[step] = lineage_of_check(descent, step);
        }
        add_folded_code(descent);
    }

    [[nodiscard]] bool keeps_its_role(StepId step) const {
        if (m_sources[step] == no_step) return false;
        const Step& before = m_original[m_sources[step]];
        const Step& now = m_shipped[step];
        return before.opcode == now.opcode || (before.is_check() && now.is_check());
    }

    /// Each instruction of a merged function stands for the twin's as well.
    void add_twin(uint32_t function, uint32_t twin) {
        const auto counterparts =
            align(m_original, ancestor_body(function), m_original, m_original.bodies[twin]);
        for (const StepId step : m_shipped.bodies[function].steps()) {
            Lineage& lineage = m_lineages[step];
            for (const Path& path : std::vector(lineage.paths)) {
                const auto counterpart = counterparts.find(path.back());
                if (counterpart != counterparts.end()) lineage.add({counterpart->second});
            }
            lineage.guessed = true;
        }
    }

    /// An instruction of Binaryen's own making takes the place of the one before it.
    void write_origins(uint32_t function, symbols::Origins& origins) const {
        const Body& body = m_shipped.bodies[function];
        const bool alone = m_twins[function].empty() && !m_ancestors[function].shared;
        symbols::Place latest{ancestor_body(function).offset};
        origins[body.offset] = {.place = latest, .certain = alone};
        for (const StepId step : body.steps()) {
            const Lineage& lineage = m_lineages[step];
            symbols::Origin& origin = origins[m_shipped[step].offset];
            if (!lineage.paths.empty()) latest = place_of(lineage.paths.front());
            origin.place = latest;
            origin.certain = alone && !lineage.guessed && lineage.paths.size() == 1;
            for (size_t other = 1; other < lineage.paths.size(); ++other) {
                origin.others.push_back(place_of(lineage.paths[other]));
            }
        }
    }

    [[nodiscard]] symbols::Place place_of(const Path& path) const {
        symbols::Place place;
        for (const StepId step : path) place.push_back(m_original[step].offset);
        return place;
    }

    [[nodiscard]] const Body& ancestor_body(uint32_t function) const {
        return m_original.bodies[m_ancestors[function].function];
    }

    Listing m_original;
    Listing m_shipped;
    const std::vector<Ancestor>& m_ancestors;
    std::vector<bool> m_survives;
    std::vector<StepId> m_sources;
    std::vector<Lineage> m_lineages;
    /// By optimised function: the original ones, besides its ancestor, that were merged into it.
    std::vector<std::set<uint32_t>> m_twins;
};

}  // namespace

symbols::Origins trace_origins(const wasm::Module& original, const wasm::Module& shipped,
                               const MappedRun& run) {
    return Tracer(original, shipped, run).origins();
}

}  // namespace costprof::build

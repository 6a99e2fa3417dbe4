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
          m_sources(m_shipped.instructions.size(), no_instruction),
          m_lineages(m_shipped.instructions.size()),
          m_merged(shipped.functions.size()) {
        for (const Ancestor& ancestor : m_ancestors) m_survives[ancestor.function] = true;
        find_sources(run);
        find_merges_by_calls();
        find_merges_by_exports(original, shipped);
    }

    symbols::Origins origins() {
        symbols::Origins origins;
        for (uint32_t function = 0; function < m_shipped.bodies.size(); ++function) {
            if (m_shipped.bodies[function].size() == 0) continue;
            trace(function);
            for (const uint32_t merged : m_merged[function]) add_merged(function, merged);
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
                // Functions that Binaryen creates have no source map entries.
                const Body& model = ancestor_body(function);
                for (const auto& [instruction, source] :
                     align(m_shipped, body, m_original, model)) {
                    m_sources[instruction] = source;
                }
                continue;
            }
            for (const auto& [instruction, same] :
                 align(m_shipped, body, mapped, mapped.bodies[function])) {
                const auto source = run.sources.find(mapped[same].offset);
                if (source != run.sources.end())
                    m_sources[instruction] = m_original.at_offset(source->second);
            }
            repeat_inlined_traps(function);
        }
    }

    /// A source map omits an entry that repeats the previous one, so consecutive inlined copies of
    /// a trap lose their source. This restores it.
    void repeat_inlined_traps(uint32_t function) {
        InstructionId repeated = no_instruction;
        for (const InstructionId instruction : m_shipped.bodies[function].instructions()) {
            const bool is_trap = m_shipped[instruction].opcode == wasm::Opcode::unreachable;
            InstructionId& source = m_sources[instruction];
            if (source != no_instruction) {
                const bool is_inlined =
                    m_original[source].function != m_ancestors[function].function;
                repeated = is_trap && is_inlined ? source : no_instruction;
            } else if (is_trap) {
                source = repeated;
            }
        }
    }

    /// If a call's target changed, Binaryen merged the old target into the new one.
    void find_merges_by_calls() {
        for (InstructionId id = 0; id < m_shipped.instructions.size(); ++id) {
            const ListedInstruction& call = m_shipped[id];
            if (!call.is_call()) continue;
            if (m_sources[id] != no_instruction && m_original[m_sources[id]].is_call()) {
                note_merge(call.index, m_original[m_sources[id]].index);
            } else if (m_ancestors[call.index].shared && m_sources[id] == no_instruction) {
                note_merge(call.index, m_ancestors[call.function].function);
            }
        }
    }

    void find_merges_by_exports(const wasm::Module& original, const wasm::Module& shipped) {
        for (const wasm::Export& now : shipped.exports) {
            const wasm::Export* before = original.find_export(now.name);
            if (before && now.kind == wasm::ExternKind::function)
                note_merge(now.index, before->index);
        }
    }

    void note_merge(uint32_t function, uint32_t original) {
        if (m_ancestors[function].function != original) m_merged[function].insert(original);
    }

    void trace(uint32_t function) {
        TraceState state{.original = m_original,
                         .shipped = m_shipped,
                         .body = m_shipped.bodies[function],
                         .ancestor = m_ancestors[function].function,
                         .sources = m_sources,
                         .lineages = m_lineages};
        for (const InstructionId instruction : state.body.instructions()) {
            if (keeps_its_role(instruction)) state.kept.insert(m_sources[instruction]);
        }
        InlinedCalls calls(state, m_survives);
        for (const InstructionId instruction : state.body.instructions()) {
            if (m_sources[instruction] != no_instruction)
                m_lineages[instruction] = calls.lineage_of(instruction);
            if (m_shipped[instruction].is_check())
                m_lineages[instruction] = lineage_of_check(state, instruction);
        }
        add_folded_code(state);
    }

    [[nodiscard]] bool keeps_its_role(InstructionId instruction) const {
        if (m_sources[instruction] == no_instruction) return false;
        const ListedInstruction& before = m_original[m_sources[instruction]];
        const ListedInstruction& now = m_shipped[instruction];
        return before.opcode == now.opcode || (before.is_check() && now.is_check());
    }

    /// Adds the matching instructions of `merged` as possible origins of those in `function`.
    void add_merged(uint32_t function, uint32_t merged) {
        const auto counterparts =
            align(m_original, ancestor_body(function), m_original, m_original.bodies[merged]);
        for (const InstructionId instruction : m_shipped.bodies[function].instructions()) {
            Lineage& lineage = m_lineages[instruction];
            for (const Path& path : std::vector(lineage.paths)) {
                const auto counterpart = counterparts.find(path.back());
                if (counterpart != counterparts.end()) lineage.add({counterpart->second});
            }
            lineage.guessed = true;
        }
    }

    /// An instruction that Binaryen added gets the location of the one before it.
    void write_origins(uint32_t function, symbols::Origins& origins) const {
        const Body& body = m_shipped.bodies[function];
        const bool alone = m_merged[function].empty() && !m_ancestors[function].shared;
        symbols::Place latest{ancestor_body(function).offset};
        origins[body.offset] = {.place = latest, .certain = alone};
        for (const InstructionId instruction : body.instructions()) {
            const Lineage& lineage = m_lineages[instruction];
            symbols::Origin& origin = origins[m_shipped[instruction].offset];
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
        for (const InstructionId instruction : path)
            place.push_back(m_original[instruction].offset);
        return place;
    }

    [[nodiscard]] const Body& ancestor_body(uint32_t function) const {
        return m_original.bodies[m_ancestors[function].function];
    }

    Listing m_original;
    Listing m_shipped;
    const std::vector<Ancestor>& m_ancestors;
    std::vector<bool> m_survives;
    std::vector<InstructionId> m_sources;
    std::vector<Lineage> m_lineages;
    /// By optimised function: the original ones, besides its ancestor, that were merged into it.
    std::vector<std::set<uint32_t>> m_merged;
};

}  // namespace

symbols::Origins trace_origins(const wasm::Module& original, const wasm::Module& shipped,
                               const MappedRun& run) {
    return Tracer(original, shipped, run).origins();
}

}  // namespace costprof::build

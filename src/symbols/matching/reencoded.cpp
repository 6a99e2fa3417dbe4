#include "symbols/matching/reencoded.hpp"

#include <algorithm>

#include "wasm/instructions.hpp"

namespace costprof::symbols {
namespace {
using wasm::Instruction;
using wasm::Opcode;

/// A function's instructions, without those that a re-encoding may add or drop: `nop`, the `else`
/// of an empty arm, and what cannot be reached.
class LiveInstructions {
public:
    LiveInstructions(const wasm::Module& module, uint32_t function)
        : m_module(module), m_body(module, function) {}

    /// Null at the end.
    const Instruction* next() {
        while (!m_body.done()) {
            const Instruction& instruction = m_body.next();
            const Opcode opcode = instruction.opcode;
            const bool closes = opcode == Opcode::end || opcode == Opcode::else_;
            if (m_dead_depth > 1 || (m_dead_depth == 1 && !closes)) {
                if (opcode == Opcode::block || opcode == Opcode::loop || opcode == Opcode::if_)
                    ++m_dead_depth;
                if (opcode == Opcode::end) --m_dead_depth;
                continue;
            }
            m_dead_depth = leaves(opcode) ? 1 : 0;
            const bool opens_empty_arm = opcode == Opcode::else_ && ends_at(instruction.end);
            if (opcode != Opcode::nop && !opens_empty_arm) return &instruction;
        }
        return nullptr;
    }

private:
    [[nodiscard]] bool ends_at(uint32_t offset) const {
        while (m_module.code[offset] == wasm::info(Opcode::nop).encoding) ++offset;
        return m_module.code[offset] == wasm::info(Opcode::end).encoding;
    }

    static bool leaves(Opcode opcode) {
        using enum Opcode;
        return opcode == unreachable || opcode == br || opcode == br_table || opcode == return_ ||
               opcode == return_call || opcode == return_call_indirect;
    }

    const wasm::Module& m_module;
    wasm::InstructionReader m_body;
    uint32_t m_dead_depth = 0;
};

using IndexMap = std::map<uint32_t, uint32_t>;

/// Whether one index has always stood for the other.
bool pairs_up(IndexMap& known, uint32_t shipped, uint32_t original) {
    return known.try_emplace(shipped, original).first->second == original;
}

class ReencodingMatcher {
public:
    ReencodingMatcher(const wasm::Module& shipped, const wasm::Module& original)
        : m_shipped(shipped), m_original(original) {}

    std::optional<Reencoding> match() {
        if (!has_same_data() || !pair_entries()) return std::nullopt;
        while (!m_unread.empty()) {
            const uint32_t function = m_unread.back();
            m_unread.pop_back();
            if (!has_same_body(function, m_found.functions.at(function))) return std::nullopt;
        }
        return std::move(m_found);
    }

private:
    /// A panic's line number is data, so a build from moved lines can have the same code.
    [[nodiscard]] bool has_same_data() const {
        return std::ranges::all_of(m_shipped.data, [&](const wasm::DataSegment& segment) {
            return std::ranges::any_of(m_original.data, [&](const wasm::DataSegment& other) {
                return as_text(segment.bytes) == as_text(other.bytes);
            });
        });
    }

    bool pair_entries() {
        for (const wasm::Export& entry : m_shipped.exports) {
            if (entry.kind != wasm::ExternKind::function) continue;
            const wasm::Export* other = m_original.find_export(entry.name);
            if (other == nullptr || other->kind != entry.kind || !pair(entry.index, other->index))
                return false;
        }
        if (m_shipped.start && (!m_original.start || !pair(*m_shipped.start, *m_original.start)))
            return false;
        if (m_shipped.elements.size() > m_original.elements.size()) return false;
        const auto same_item = [&](const wasm::Constant& item, const wasm::Constant& other) {
            return item.kind == other.kind && (item.kind != wasm::Constant::Kind::function ||
                                               pair(static_cast<uint32_t>(item.bits[0]),
                                                    static_cast<uint32_t>(other.bits[0])));
        };
        for (size_t index = 0; index < m_shipped.elements.size(); ++index) {
            if (!std::ranges::equal(m_shipped.elements[index].items,
                                    m_original.elements[index].items, same_item))
                return false;
        }
        return !m_found.functions.empty();
    }

    bool pair(uint32_t shipped, uint32_t original) {
        const auto [known, is_new] = m_found.functions.try_emplace(shipped, original);
        if (!is_new) return known->second == original;
        const bool is_import = shipped < m_shipped.imported_functions;
        if (is_import != (original < m_original.imported_functions)) return false;
        if (is_import) return m_shipped.imports[shipped].name == m_original.imports[original].name;
        m_unread.push_back(shipped);
        return m_shipped.type_of(shipped) == m_original.type_of(original);
    }

    bool has_same_body(uint32_t shipped, uint32_t original) {
        m_locals.clear();
        note_origin(m_shipped.functions[shipped].begin, m_original.functions[original].begin);
        LiveInstructions ours(m_shipped, shipped);
        LiveInstructions theirs(m_original, original);
        for (;;) {
            const Instruction* one = ours.next();
            const Instruction* other = theirs.next();
            if (one == nullptr || other == nullptr) return one == other;
            if (!is_same(*one, *other)) return false;
            note_origin(one->offset, other->offset);
        }
    }

    bool is_same(const Instruction& one, const Instruction& other) {
        using enum Opcode;
        if (one.opcode != other.opcode || one.value != other.value) return false;
        switch (one.opcode) {
            case call:
            case return_call:
            case ref_func:
                return pair(one.index, other.index);
            case local_get:
            case local_set:
            case local_tee:
                return pairs_up(m_locals, one.index, other.index);
            case global_get:
            case global_set:
                return pairs_up(m_globals, one.index, other.index);
            case br:
            case br_if:
            case br_table:
                return one.index == other.index && std::ranges::equal(one.targets, other.targets);
            default:
                return std::ranges::equal(one.bytes, other.bytes);
        }
    }

    void note_origin(uint32_t shipped, uint32_t original) {
        m_found.origins[shipped] = {.place = {original}, .certain = true};
    }

    const wasm::Module& m_shipped;
    const wasm::Module& m_original;
    Reencoding m_found;
    /// Functions that are paired, and whose bodies have not been compared.
    std::vector<uint32_t> m_unread;
    IndexMap m_locals;
    IndexMap m_globals;
};

}  // namespace

std::optional<Reencoding> match_reencoded(const wasm::Module& shipped,
                                          const wasm::Module& original) {
    return ReencodingMatcher(shipped, original).match();
}

}  // namespace costprof::symbols

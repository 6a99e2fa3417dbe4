#include "diagnose/panic.hpp"

#include <algorithm>

#include "diagnose/function_body.hpp"
#include "diagnose/panic_site.hpp"
#include "diagnose/places.hpp"
#include "diagnose/rust_expression.hpp"
#include "diagnose/rust_panics.hpp"
#include "diagnose/words.hpp"
#include "support/setting.hpp"

namespace costprof::diagnose {
namespace {

using symbols::InlineStack;
using symbols::SourceFrame;

/// Tries each source of evidence about a panic, the most reliable first.
class PanicAnalysis {
public:
    PanicAnalysis(SymbolizedRecord& symbolized, Diagnosis& found)
        : m_symbolized(symbolized), m_found(found) {}

    void explain() {
        const Stack whole = m_found.stack;
        drop_panic_helpers();
        m_branch = site().last_branch;
        m_evidence = move_to_cause(m_symbolized, site());
        drop_inlined_panic_helpers();
        const Activation cause = site();
        const bool identified =
            from_library() || from_source() || from_bounds_helper() || from_own_panic_helper(whole);
        if (!identified) m_found.label = "[TRAP: Unreachable]";
        if (m_found.stack.size() <= whole.size() && site().node == cause.node)
            add_doubts(cause, identified);
    }

private:
    Activation& site() { return m_found.stack.back(); }

    FunctionBody body_of(record::NodeId node) {
        return {m_symbolized.symbols(node).module(), m_symbolized.node(node).function};
    }

    void drop_panic_helpers() {
        for (const Activation& frame : m_found.stack) {
            for (const SourceFrame& inlined : frame.inline_stack)
                note_bounds_helper(*inlined.function);
        }
        drop_innermost_while(m_symbolized, m_found.stack, [&](const Activation& frame) {
            const bool named =
                m_symbolized.symbols(frame.node).detail() != symbols::Detail::exports;
            // A contract's own function that only panics may have been merged with others too.
            const bool lines = frame.inline_stack.front().function->file != nullptr;
            return (named && raises_panics(*frame.inline_stack.front().function)) ||
                   (lines && body_of(frame.node).only_traps());
        });
    }

    /// Binaryen inlines panic helpers, though the compiler does not.
    void drop_inlined_panic_helpers() {
        InlineStack& inline_stack = site().inline_stack;
        while (inline_stack.size() > 1 && raises_panics(*inline_stack.back().function))
            inline_stack.pop_back();
    }

    /// Bounds-check helpers take an index and a length, so they are not merged with other helpers
    /// and their names can be trusted.
    void note_bounds_helper(const symbols::Function& function) {
        m_bounds_helper = m_bounds_helper || function.name == "panic_bounds_check" ||
                          mentions(function.demangled, {"core::slice::index::slice_"});
    }

    bool conclude(Panic kind, const std::string& message = "") {
        m_found.label = label_of(kind);
        m_found.message = message.empty() ? describe(kind) : message;
        return true;
    }

    std::optional<Tokens> tokens_of(const Position& at) {
        const Activation& activation = m_found.stack[at.activation];
        const std::string* text =
            source_of(m_symbolized, activation.node, activation.inline_stack[at.frame]);
        m_had_source = m_had_source || text != nullptr;
        return text != nullptr ? std::optional<Tokens>(*text) : std::nullopt;
    }

    SourceFrame& frame_at(const Position& at) {
        return m_found.stack[at.activation].inline_stack[at.frame];
    }

    bool from_library() {
        if (m_evidence == Evidence::precedes) return false;
        const InlineStack frames = frames_below_culprit(m_symbolized, m_found.stack);
        auto kind = panic_in_library(frames);
        const auto culprit = find_culprit(m_symbolized, m_found.stack);
        if (!kind && !culprit && m_evidence == Evidence::branch && converts_arguments(frames)) {
            kind = Panic::bad_argument;
        }
        if (!kind) return false;
        if (*kind == Panic::division_by_zero &&
            body_of(site().node).test_of(m_branch) == Test::extreme) {
            kind = Panic::overflow;
        }
        const auto tokens = culprit && *kind == Panic::unwrap ? tokens_of(*culprit) : std::nullopt;
        if (!tokens) return conclude(*kind);
        const auto written =
            panic_at(*tokens, tokens->at(frame_at(*culprit).line, frame_at(*culprit).column));
        return conclude(*kind, written ? written->message : "");
    }

    /// An export's wrapper can only fail while converting its arguments.
    static bool converts_arguments(const InlineStack& frames) {
        return frames.back().line != 0 &&
               std::any_of(frames.begin(), frames.end(), [](const SourceFrame& frame) {
                   return mentions(frame.function->demangled, {"invoke_raw"});
               });
    }

    bool from_source() {
        auto at = find_culprit(m_symbolized, m_found.stack);
        if (!at || m_evidence == Evidence::none) return false;
        const bool in_own_code = frames_below_culprit(m_symbolized, m_found.stack).empty();
        if (from_frame(*at, in_own_code)) return true;
        // A condition in an inlined function can lead to a panic in its caller.
        while (m_evidence == Evidence::branch && at->frame-- > 0) {
            if (!frame_at(*at).is_library() && from_frame(*at, false)) return true;
        }
        return false;
    }

    bool from_frame(const Position& at, bool innermost) {
        const auto tokens = tokens_of(at);
        if (!tokens) return false;
        const size_t first = tokens->at(frame_at(at).line, frame_at(at).column);
        if (first == Tokens::none) return false;
        if (m_evidence == Evidence::precedes) {
            const auto following = panic_following(*tokens, first);
            return following && adopt(at, {*following});
        }
        if (const auto written = panic_at(*tokens, first)) return adopt(at, {*written});

        const Operations operations = innermost ? operations_at(*tokens, first) : Operations{};
        const auto decided = m_evidence == Evidence::branch ? panics_decided_at(*tokens, first)
                                                            : std::vector<WrittenPanic>{};
        // Among the branches at one position, the program's own comparison follows Rust's checks.
        const bool is_comparison = operations.compares && !decided.empty() && later_tests().empty();
        return (!is_comparison && from_operations(operations)) || adopt(at, decided);
    }

    /// The tests of the branches that follow the last one taken, at the same line and column.
    std::vector<Test> later_tests() {
        const FunctionBody body = body_of(site().node);
        const InlineStack& here = m_symbolized.inline_stack(site().node, m_branch);
        std::vector<Test> tests;
        for (const uint32_t branch : body.branches_after(m_branch)) {
            if (m_symbolized.inline_stack(site().node, branch) == here)
                tests.push_back(body.test_of(branch));
        }
        return tests;
    }

    bool from_operations(const Operations& operations) {
        if (operations.indexes && (m_bounds_helper || !operations.is_arithmetic())) {
            m_several_checks = operations.is_arithmetic();
            return conclude(Panic::out_of_bounds);
        }
        if (!operations.is_arithmetic()) return false;
        m_several_checks = operations.indexes || (operations.divides && operations.can_overflow);
        if (!operations.divides) return conclude(Panic::overflow);

        const Test test = body_of(site().node).test_of(m_branch);
        if (!operations.can_overflow) {
            return conclude(test == Test::extreme ? Panic::overflow : Panic::division_by_zero);
        }
        // An unsigned `x - 1` tests for zero too, before the divisor is tested.
        const auto later = operations.subtracts ? later_tests() : std::vector<Test>{};
        const bool divisor =
            test == Test::zero && std::count(later.begin(), later.end(), Test::zero) == 0;
        return conclude(divisor ? Panic::division_by_zero : Panic::overflow);
    }

    /// Moves the frame to the panic in the source. If there are several, it stays at the condition
    /// and they become candidates.
    bool adopt(const Position& at, const std::vector<WrittenPanic>& panics) {
        if (panics.empty()) return false;
        m_found.stack.resize(at.activation + 1);
        site().inline_stack.resize(at.frame + 1);
        SourceFrame& frame = frame_at(at);
        if (panics.size() == 1) {
            frame.line = panics[0].line;
            frame.column = panics[0].column;
            return conclude(panics[0].kind, panics[0].message);
        }
        for (const WrittenPanic& panic : panics) {
            m_found.candidates.push_back(
                {site().node, {frame.function, frame.file, panic.line, panic.column}});
        }
        return conclude(panics[0].kind);
    }

    bool from_bounds_helper() {
        m_by_name = m_bounds_helper;
        return m_bounds_helper && conclude(Panic::out_of_bounds);
    }

    /// If the caller shows no cause, blames the contract's own function that was dropped as a panic
    /// helper.
    bool from_own_panic_helper(const Stack& whole) {
        if (whole.size() == m_found.stack.size() || !m_had_source) return false;
        const Activation& helper = whole[m_found.stack.size()];
        const SourceFrame* own = own_frame(helper.inline_stack);
        const std::string* text =
            own != nullptr ? source_of(m_symbolized, helper.node, *own) : nullptr;
        if (text == nullptr) return false;
        const Tokens tokens(*text);
        const auto written = panic_at(tokens, tokens.at(own->line, own->column));
        if (!written) return false;
        m_found.stack.push_back(helper);
        add_doubt(m_found,
                  "functions that only panic can be merged, so this one may stand for another");
        return conclude(written->kind, written->message);
    }

    void add_doubts(const Activation& cause, bool identified) {
        if (m_evidence == Evidence::branch) {
            add_doubt(m_found,
                      "several panics share their code; the last branch taken points here");
        }
        if (m_evidence == Evidence::precedes) {
            add_doubt(m_found,
                      identified ? "several panics share their code; this one follows the last call"
                                 : "the panic is somewhere after this line, which ran last");
        }
        if (m_several_checks) add_doubt(m_found, "the expression has several checks");
        if (m_by_name)
            add_doubt(m_found, "the kind goes by the name of the function that raised it");
        const auto culprit = find_culprit(m_symbolized, m_found.stack);
        const bool has_line = culprit && frame_at(*culprit).line != 0;
        if (!identified && has_line && !m_had_source) {
            add_doubt(m_found, "the source would tell the kind of panic: give " +
                                   placeholder(Setting::source_root));
        }
        if (has_line) add_merged_origins(m_symbolized, cause, m_found);
    }

    SymbolizedRecord& m_symbolized;
    Diagnosis& m_found;
    Evidence m_evidence = Evidence::none;
    record::CodeOffset m_branch = record::no_offset;
    bool m_bounds_helper = false;
    bool m_had_source = false;
    bool m_several_checks = false;
    bool m_by_name = false;
};

}  // namespace

void explain_panic(SymbolizedRecord& symbolized, Diagnosis& found) {
    if (found.stack.empty() || !symbolized.is_wasm(found.stack.back().node)) {
        found.label = "[TRAP: Unreachable]";
        return;
    }
    PanicAnalysis(symbolized, found).explain();
}

}  // namespace costprof::diagnose

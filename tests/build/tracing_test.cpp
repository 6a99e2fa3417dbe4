// Tests origin tracing with the real optimiser. A marker constant represents each source line.

#include <gmock/gmock.h>

#include <random>

#include "build/optimise.hpp"
#include "build/source_map.hpp"
#include "build/tools.hpp"
#include "build/tracing/alignment.hpp"
#include "symbols/matching/symbol_map.hpp"
#include "testing/wat.hpp"
#include "wasm/rewrite.hpp"

namespace costprof::testing {
namespace {

using build::InstructionId;
using build::Listing;
using ::testing::ElementsAre;
using wasm::Opcode;

class Optimised {
public:
    explicit Optimised(const std::string& functions)
        : m_before(wasm::decode(shared_wat(R"((module
              (import "x" "a" (func $log (param i32)))
              (import "x" "b" (func $fail (param i32 i32))) )" +
                                           functions + ")"))),
          m_after(optimise(m_before->bytes)),
          m_original(*m_before),
          m_shipped(*m_after),
          m_origins(symbols::decode_symbol_map(*m_after->custom_section(wasm::symbol_map_section))
                        .origins) {}

    /// For each check (or call) in the optimised function, the markers of its origins:
    /// "inner<outer" for inlined code, "|" between candidates, and "?" if uncertain.
    [[nodiscard]] std::vector<std::string> checks(const std::string& name) const {
        return describe(exported(name), &build::ListedInstruction::is_check);
    }
    [[nodiscard]] std::vector<std::string> calls(const std::string& name) const {
        return describe(exported(name), &build::ListedInstruction::is_call);
    }
    [[nodiscard]] std::vector<std::string> checks_in_callee_of(const std::string& name) const {
        for (const InstructionId id : m_shipped.bodies[exported(name)].instructions()) {
            if (m_shipped[id].is_call())
                return describe(m_shipped[id].index, &build::ListedInstruction::is_check);
        }
        return {};
    }

private:
    static std::shared_ptr<const wasm::Module> optimise(const std::shared_ptr<const Bytes>& bytes) {
        wasm_opt();
        return wasm::decode(
            std::make_shared<const Bytes>(optimise_with_symbols(bytes, build::Binaryen())));
    }

    [[nodiscard]] uint32_t exported(const std::string& name) const {
        return m_after->find_export(name)->index;
    }

    /// The last constant before each instruction of the place.
    [[nodiscard]] std::string markers(const symbols::Place& place) const {
        std::string text;
        for (const uint32_t offset : place) {
            InstructionId id = m_original.at_offset(offset);
            while (id > 0 && m_original[id].opcode != Opcode::i32_const) --id;
            text += (text.empty() ? "" : "<") + std::to_string(m_original[id].value);
        }
        return text;
    }

    std::vector<std::string> describe(uint32_t function,
                                      bool (build::ListedInstruction::*wanted)() const) const {
        std::vector<std::string> texts;
        for (const InstructionId id : m_shipped.bodies[function].instructions()) {
            if (!(m_shipped[id].*wanted)()) continue;
            const symbols::Origin& origin = m_origins.at(m_shipped[id].offset);
            std::string text = markers(origin.place);
            for (const symbols::Place& other : origin.others) text += "|" + markers(other);
            texts.push_back(origin.certain ? text : text + "?");
        }
        return texts;
    }

    std::shared_ptr<const wasm::Module> m_before;
    std::shared_ptr<const wasm::Module> m_after;
    Listing m_original;
    Listing m_shipped;
    symbols::Origins m_origins;
};

TEST(Tracing, ChecksAndCallsKeepTheirPlaces) {
    const Optimised module(R"(
        (func (export "becomes_if") (param i32)
          (call $log (i32.const 10))
          (block (br_if 0 (i32.lt_u (local.get 0) (i32.const 11))) (call $log (i32.const 12))))
        (func (export "fused") (param i32 i32)
          (block
            (br_if 0 (i32.lt_u (local.get 0) (i32.const 21)))
            (br_if 0 (i32.lt_u (local.get 1) (i32.const 22)))
            (call $log (i32.const 23))
            (br_if 0 (i32.eq (local.get 1) (i32.const 24)))
            (return))
          (unreachable))
        (func (export "fused_through_local") (param i32 i32) (local i32)
          (block
            (br_if 0 (i32.lt_u (local.get 0) (i32.const 26)))
            (local.set 2 (i32.lt_u (local.get 1) (i32.const 27)))
            (br_if 0 (local.get 2))
            (call $log (i32.const 28))))
        (func $once (param i32)
          (block (br_if 0 (i32.lt_u (local.get 0) (i32.const 31))) (call $log (i32.const 32))))
        (func (export "inlined") (param i32)
          (call $once (i32.add (local.get 0) (i32.const 33))) (call $log (i32.const 34)))
        (func $tiny (call $log (i32.const 40)))
        (func (export "inlined_twice")
          (call $log (i32.const 41)) (call $tiny) (call $log (i32.const 42)) (call $tiny)))");

    EXPECT_THAT(module.checks("becomes_if"), ElementsAre("11"));
    EXPECT_THAT(module.checks("fused"), ElementsAre("21|22?", "24"));
    EXPECT_THAT(module.checks("fused_through_local"), ElementsAre("26|27?"));
    EXPECT_THAT(module.checks("inlined"), ElementsAre("31<33"));
    EXPECT_THAT(module.calls("inlined"), ElementsAre("32<33", "34"));
    EXPECT_THAT(module.calls("inlined_twice"), ElementsAre("41", "40<41", "42", "40<42"));
}

/// A function long enough for Binaryen to merge it with a similar one.
std::string guarded_work(const std::string& name, int marker) {
    std::string text = fmt::format(R"((func ${0} (export "{0}") (param i32) (result i32)
        (if (i32.lt_u (local.get 0) (i32.const {1})) (then unreachable)))",
                                   name, marker);
    for (int round = 0; round < 12; ++round) text += "(call $log (i32.clz (local.get 0)))";
    return text + "(local.get 0))";
}

TEST(Tracing, MergedCodeIsUncertainAndNamesEachPlace) {
    const Optimised module(guarded_work("similar", 51) + guarded_work("other_similar", 52) + R"(
        (func (export "equal") (param i32)
          (drop (i32.const 61)) (if (local.get 0) (then unreachable)) (call $log (local.get 0)))
        (func (export "other_equal") (param i32)
          (drop (i32.const 62)) (if (local.get 0) (then unreachable)) (call $log (local.get 0)))
        (func (export "folded") (param i32 i32)
          (if (local.get 0)
            (then (call $log (i32.const 71)) (call $fail (local.get 0) (local.get 1)))
            (else (call $log (i32.const 72)) (call $fail (local.get 0) (local.get 1))))))");

    EXPECT_THAT(module.checks_in_callee_of("other_similar"), ElementsAre("51|52?"));
    EXPECT_THAT(module.checks("other_equal"), ElementsAre("61|62?"));
    EXPECT_THAT(module.calls("folded"), ElementsAre("72|71?", "71|72?"));
}

/// The length of the longest common subsequence, by the textbook dynamic programme.
size_t longest_common(const Listing& listing, const build::Body& left, const build::Body& right) {
    std::vector<size_t> row(right.size() + 1);
    for (const InstructionId id : left.instructions()) {
        const std::vector<size_t> above = row;
        for (uint32_t column = 0; column < right.size(); ++column) {
            const bool same = listing[id].opcode == listing[right.first + column].opcode;
            row[column + 1] = same ? above[column] + 1 : std::max(above[column + 1], row[column]);
        }
    }
    return row.back();
}

TEST(Alignment, PairsAsManyEqualInstructionsAsCanBePairedInOrder) {
    constexpr std::array operators{"i32.clz ", "i32.ctz ", "i32.eqz "};
    std::mt19937 random(7);
    std::string text = "(module";
    for (int function = 0; function < 200; ++function) {
        text += "(func (result i32) i32.const 0 ";
        for (auto left = random() % 30; left > 0; --left)
            text += operators[random() % operators.size()];
        text += ")";
    }
    const Listing listing(*wasm::decode(shared_wat(text + ")")));
    for (size_t function = 1; function < listing.bodies.size(); ++function) {
        const build::Body& left = listing.bodies[function - 1];
        const build::Body& right = listing.bodies[function];
        const auto pairs = align(listing, left, listing, right);
        EXPECT_EQ(pairs.size(), longest_common(listing, left, right));
        InstructionId next = right.first;
        for (const auto& [one, other] : pairs) {
            EXPECT_EQ(listing[one].opcode, listing[other].opcode);
            EXPECT_GE(other, next);
            next = other + 1;
        }
    }
}

TEST(SourceMap, ReadsWhatItWritesAndSkipsOffsetsWithoutALine) {
    const build::LineMap lines{{3, 1000}, {4, 2}, {70'000, 4'000'000}};
    EXPECT_EQ(build::read_source_map(build::write_source_map(lines)), lines);
    EXPECT_EQ(build::read_source_map(R"({"mappings":"gBAEA,C,CADA"})"),
              (build::LineMap{{16, 2}, {18, 1}}));
    EXPECT_THROW(build::read_source_map(R"({"mappings":"A*"})"), InputError);
    EXPECT_THROW(build::read_source_map("["), InputError);
}

}  // namespace
}  // namespace costprof::testing

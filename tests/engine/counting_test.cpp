// Tests the engine's counts. tests/spec and tests/host check its results and charges.

#include <gmock/gmock.h>

#include "engine/counting/context_tree.hpp"
#include "engine/machine.hpp"
#include "testing/wat.hpp"
#include "wasm/instructions.hpp"

namespace costprof::engine {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using wasm::Opcode;

/// Runs function 0 of a module with one i32 argument. Every instruction costs one unit of fuel.
class Counted {
public:
    Counted(const std::string& functions, uint32_t argument, Schedule::Billing billing,
            int64_t fuel = 100'000'000)
        : m_module(wasm::decode(testing::shared_wat("(module " + functions + ")"))) {
        Schedule schedule{.billing = billing, .entry_cost = 0};
        schedule.costs.fill(1);
        Instance instance(std::make_shared<Program>(m_module, schedule));
        EXPECT_EQ(instance.link({}), LinkError::none);
        Machine machine(&record);
        machine.set_fuel(fuel);
        outcome = machine.call(instance.function(0), std::vector<Cell>{argument});
        EXPECT_EQ(billed(), static_cast<uint64_t>(fuel - machine.fuel()));
    }

    [[nodiscard]] uint32_t offset_of(Opcode opcode) const {
        wasm::InstructionReader body(*m_module, 0);
        for (;;) {
            const wasm::Instruction& instruction = body.next();
            if (instruction.opcode == opcode) return instruction.offset;
        }
    }

    /// The cost of the first instruction with this opcode, in the outermost call.
    [[nodiscard]] record::InstructionCost cost_of(Opcode opcode) const {
        for (const record::InstructionCost& cost : record.instruction_costs(1)) {
            if (cost.offset == offset_of(opcode)) return cost;
        }
        return {};
    }

    record::Record record;
    Outcome outcome;

private:
    [[nodiscard]] uint64_t billed() const {
        uint64_t sum = 0;
        for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
            for (const auto& cost : record.instruction_costs(id)) sum += cost.billed;
        }
        return sum;
    }

    std::shared_ptr<const wasm::Module> m_module;
};

constexpr auto regions = Schedule::Billing::regions;
constexpr auto segments = Schedule::Billing::segments;

/// Counts down, and multiplies on odd numbers.
constexpr const char* odd_steps = R"((func (param i32) (local i32)
    (loop
      (block
        (br_if 0 (i32.eqz (i32.and (local.get 0) (i32.const 1))))
        (local.set 1 (i32.mul (local.get 1) (local.get 0))))
      (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))))";

TEST(Counting, ARegionBillsWhatItSkips) {
    const Counted run(odd_steps, 10, regions);
    const record::InstructionCost product = run.cost_of(Opcode::i32_mul);
    EXPECT_EQ(product.executions, 5);
    EXPECT_EQ(product.billed, 10);
    EXPECT_EQ(product.unexecuted, 5);
    EXPECT_EQ(run.cost_of(Opcode::i32_sub).unexecuted, 0);
}

TEST(Counting, ASegmentBillsOnlyWhatIsReached) {
    const record::InstructionCost product =
        Counted(odd_steps, 10, segments).cost_of(Opcode::i32_mul);
    EXPECT_EQ(product.executions, 5);
    EXPECT_EQ(product.billed, 5);
}

TEST(Counting, NestedLoopsHaveTheirEntriesAndIterations) {
    const Counted run(R"((func (param i32) (local i32)
        (loop
          (local.set 1 (i32.const 3))
          (loop (br_if 0 (local.tee 1 (i32.sub (local.get 1) (i32.const 1)))))
          (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))))",
                      7, regions);
    const std::vector<record::LoopCount> loops = run.record.loops(1);
    using record::LoopCount;
    EXPECT_THAT(loops, ElementsAre(Field(&LoopCount::entries, 1), Field(&LoopCount::entries, 7)));
    EXPECT_THAT(loops,
                ElementsAre(Field(&LoopCount::iterations, 7), Field(&LoopCount::iterations, 21)));
}

TEST(Counting, ATrapCutsTheCountsAtItsInstruction) {
    const Counted run(R"((func (param i32)
        (loop
          (drop (i32.div_u (i32.const 6) (local.get 0)))
          (local.set 0 (i32.sub (local.get 0) (i32.const 1)))
          (br 0))))",
                      4, regions);
    EXPECT_EQ(run.outcome.trap, Trap::division_by_zero);
    EXPECT_EQ(run.outcome.stack.back().offset, run.offset_of(Opcode::i32_div_u));
    EXPECT_EQ(run.cost_of(Opcode::i32_div_u).executions, 5);
    EXPECT_EQ(run.cost_of(Opcode::i32_sub).executions, 4);
}

TEST(Counting, TheSumHoldsWhereverTheFuelEnds) {
    for (const auto billing : {regions, segments}) {
        for (int64_t fuel = 0; fuel < 60; ++fuel) {
            EXPECT_EQ(Counted(odd_steps, 1000, billing, fuel).outcome.trap, Trap::out_of_fuel);
        }
    }
}

TEST(Counting, RecursionIsFoldedButItsTrueStackIsKept) {
    const Counted run(R"((func (param i32)
        (if (i32.eqz (local.get 0)) (then (unreachable)))
        (call 0 (i32.sub (local.get 0) (i32.const 1)))))",
                      500, regions);
    ASSERT_EQ(run.record.nodes().size(), 2);
    EXPECT_EQ(run.record.node(1).calls, 501);
    EXPECT_EQ(run.record.node(1).folded_calls, 500);
    EXPECT_EQ(run.outcome.stack.size(), 501);
}

TEST(Counting, MoreCallPathsThanTheTreeHoldsShareTheirContexts) {
    constexpr int depth = 19;
    std::string functions;
    for (int next = 1; next <= depth; ++next) {
        functions += fmt::format(
            "(func (param i32) (call {0} (local.get 0)) (call {0} (local.get 0)))", next);
    }
    const Counted run(functions + "(func (param i32))", 0, regions);
    EXPECT_LT(run.record.nodes().size(), ContextTree::max_contexts + 2 * size_t{depth});
    uint64_t leaf_calls = 0;
    for (const record::Node& node : run.record.nodes())
        leaf_calls += node.function == depth ? node.calls : 0;
    EXPECT_EQ(leaf_calls, 1U << depth);
}

}  // namespace
}  // namespace costprof::engine

#include <gmock/gmock.h>

#include "engine/machine.hpp"
#include "testing/wat.hpp"
#include "wasm/instructions.hpp"

namespace costprof::engine {
namespace {

/// Has constants and locals on the stack across blocks that are left early.
constexpr const char* mixed_stack = R"((module
    (func (param i32) (result i32) (local i32 v128)
      (i32.const 1000) (local.get 0)
      (loop
        (i32.const 7)
        (block (br_if 0 (i32.and (local.get 0) (i32.const 1))) (local.set 1 (i32.const 3)))
        (local.set 1 (i32.add (local.get 1)))
        (local.set 2 (i32x4.add (local.get 2) (i32x4.splat (local.get 1))))
        (br_if 0 (local.tee 0 (i32.sub (local.get 0) (i32.const 1)))))
      (i32.add) (i32.add (i32x4.extract_lane 3 (local.get 2))))))";

/// The result and the fuel left.
std::pair<Cell, int64_t> run_with(const std::shared_ptr<const wasm::Module>& module,
                                  Schedule::Billing billing, StopPoints points) {
    Schedule schedule{.billing = billing};
    schedule.costs.fill(1);
    Instance instance(std::make_shared<Program>(module, schedule, std::move(points)));
    EXPECT_EQ(instance.link({}), LinkError::none);
    Machine machine;
    const Outcome outcome = machine.call(instance.function(0), std::vector<Cell>{5});
    return {outcome.results.at(0), machine.fuel()};
}

TEST(StopPoints, ChangeNoResultAndNoChargeWhereverTheyAre) {
    const auto module = wasm::decode(testing::shared_wat(mixed_stack));
    for (const auto billing : {Schedule::Billing::regions, Schedule::Billing::segments}) {
        const auto plain = run_with(module, billing, {});
        for (wasm::InstructionReader body(*module, 0); !body.done();) {
            const StopPoint point{body.next().offset, true};
            EXPECT_EQ(run_with(module, billing, [&](uint32_t) { return std::vector{&point}; }),
                      plain)
                << point.offset;
        }
    }
}

TEST(UncountedReads, LeaveAPageUntouchedUntilItIsReallyRead) {
    Memory memory({.min = 4});
    memory.bytes()[page_size] = 9;
    memory.checkpoint();
    const volatile uint8_t* bytes = memory.bytes().data();
    EXPECT_EQ(uint8_t{bytes[0]}, 0);
    {
        const UncountedReads reads;
        EXPECT_EQ(bytes[0] + bytes[page_size] + bytes[3 * page_size], 9);
    }
    EXPECT_EQ(memory.touched().accessed, 1);
    EXPECT_EQ(uint8_t{bytes[page_size]}, 9);
    memory.bytes()[3 * page_size] = 1;
    EXPECT_EQ(memory.touched().accessed, 3);
    EXPECT_EQ(memory.touched().written, 1);
    memory.rollback();
    EXPECT_EQ(memory.bytes()[3 * page_size], 0);
}

}  // namespace
}  // namespace costprof::engine

// Each of a schedule's quirks, switched off and on.

#include "soroban/fuel/schedule.hpp"

#include <gmock/gmock.h>

#include "engine/machine.hpp"
#include "testing/wat.hpp"

namespace costprof::engine {
namespace {

struct Metered {
    Trap trap = Trap::none;
    int64_t fuel = 0;
};

/// Runs function 0, which has no parameters.
Metered run_metered(const std::string& fields, const Schedule& schedule) {
    constexpr int64_t limit = 100'000'000;
    Instance instance(std::make_shared<Program>(
        wasm::decode(testing::shared_wat("(module " + fields + ")")), schedule));
    EXPECT_EQ(instance.link({}), LinkError::none);
    Machine machine;
    machine.set_fuel(limit);
    const Trap trap = machine.call(instance.function(0), {}).trap;
    return {trap, limit - machine.fuel()};
}

Schedule soroban_without(bool Schedule::* quirk) {
    Schedule schedule = soroban::soroban_schedule();
    schedule.*quirk = false;
    return schedule;
}

TEST(Quirks, ABulkSizeOf2GiBRunsOutOfFuel) {
    const std::string fill =
        "(memory 1) (func (memory.fill (i32.const 0) (i32.const 0) (i32.const 0x80000000)))";
    EXPECT_EQ(run_metered(fill, soroban::soroban_schedule()).trap, Trap::out_of_fuel);
    EXPECT_EQ(run_metered(fill, soroban_without(&Schedule::sign_extends_bulk_size)).trap,
              Trap::memory_out_of_bounds);
}

TEST(Quirks, TheLastEndCostsAReturn) {
    EXPECT_EQ(run_metered("(func)", soroban::soroban_schedule()).fuel, 2);
    EXPECT_EQ(run_metered("(func)", soroban_without(&Schedule::bills_last_end_as_return)).fuel, 1);
}

TEST(Quirks, ABrIfOutOfTheBodyIsFree) {
    const std::string branch = "(func (br_if 0 (i32.const 0)))";
    EXPECT_EQ(run_metered(branch, soroban::soroban_schedule()).fuel, 3);
    EXPECT_EQ(run_metered(branch, soroban_without(&Schedule::br_if_out_of_body_is_free)).fuel, 4);
}

TEST(Quirks, TheResultOfADeadBlockTakesStack) {
    const std::string dead = "(func (return) (drop (block (result i32) (i32.const 0))))";
    Schedule schedule = soroban::soroban_schedule();
    schedule.max_stack_cells = 0;
    EXPECT_EQ(run_metered(dead, schedule).trap, Trap::stack_overflow);
    schedule.dead_block_results_take_stack = false;
    EXPECT_EQ(run_metered(dead, schedule).trap, Trap::none);
}

}  // namespace
}  // namespace costprof::engine

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "debug/target.hpp"
#include "host/exact.hpp"
#include "host/random_module.hpp"
#include "host/sandbox.hpp"
#include "wasm/instructions.hpp"

namespace costprof::testing {
namespace {

uint32_t protocol_in_turn(size_t turn) {
    constexpr uint32_t linked = soroban::newest_protocol - soroban::oldest_protocol + 1;
    return soroban::oldest_protocol + static_cast<uint32_t>(turn % linked);
}

/// Most limits fall while Wasm runs; the rest anywhere, or nowhere.
soroban::Case under_random_limits(const soroban::Case& ample, std::mt19937_64& random) {
    constexpr uint64_t most = 3'000'000;
    soroban::Case run = with_instructions(ample, most);
    const uint64_t kind = random() % 10;
    if (kind < 5) return run;
    const Recorded whole = profile(run);
    const record::Cost used = whole.outcome.totals;
    if (kind == 5)
        return with_memory(run, used.memory - random() % (used.memory / (1 + random() % 30)));
    if (kind == 6) return with_instructions(run, random() % used.cpu);
    uint64_t running = used.cpu;
    for (const record::Node& node : whole.record.nodes()) {
        if (node.kind == record::NodeKind::overhead) running -= node.charged.cpu;
    }
    return with_instructions(run, used.cpu - random() % (running + 5'000));
}

void add_executed(const record::Record& record, std::set<std::string_view>& executed) {
    if (record.codes.empty()) return;
    const auto module = wasm::decode(record.codes.front().bytes);
    std::map<uint32_t, wasm::Opcode> opcodes;
    for (uint32_t i = module->imported_functions; i < module->functions.size(); ++i) {
        for (wasm::InstructionReader body(*module, i); !body.done();) {
            const wasm::Instruction& instruction = body.next();
            opcodes[instruction.offset] = instruction.opcode;
        }
    }
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        for (const record::InstructionCost& cost : record.instruction_costs(id)) {
            const auto found = opcodes.find(cost.offset);
            if (cost.executions > 0 && found != opcodes.end()) {
                executed.insert(wasm::info(found->second).text);
            }
        }
    }
}

std::string ending_of(const Recorded& profiled) {
    if (!profiled.record.failure) return "ok";
    const record::Failure& failure = *profiled.record.failure;
    const record::Node& last = profiled.record.node(failure.stack.back().node);
    const std::string place = last.kind == record::NodeKind::function ? "Wasm"
                              : last.kind == record::NodeKind::host   ? "a host function"
                                                                      : "overhead";
    switch (failure.kind) {
        case record::FailureKind::cpu_limit:
            return "cpu in " + place;
        case record::FailureKind::memory_limit:
            return "memory in " + place;
        case record::FailureKind::call_depth:
            return "depth";
        case record::FailureKind::unreachable:
            return "unreachable";
        case record::FailureKind::host_error:
            return "host error";
        default:
            return failure.name;
    }
}

class RandomContracts : public ::testing::TestWithParam<uint64_t> {};

TEST_P(RandomContracts, RunAsOnTheReferenceUnderRandomLimits) {
    constexpr size_t count = 1'000;
    std::mt19937_64 random(GetParam());
    std::vector<soroban::Case> cases;
    for (size_t i = 0; i < count; ++i) {
        Sandbox sandbox(protocol_in_turn(i));
        sandbox.deploy("random", random_contract(random));
        cases.push_back(under_random_limits(sandbox.call("random", "run"), random));
    }

    std::set<std::string_view> executed;
    std::map<std::string, size_t> endings;
    for (const Recorded& profiled : profile_exactly(cases)) {
        add_executed(profiled.record, executed);
        ++endings[ending_of(profiled)];
    }
    for (const wasm::OpcodeInfo& opcode : wasm::opcode_table) {
        EXPECT_EQ(executed.contains(opcode.text),
                  opcode.feature == wasm::Feature::core || opcode.text == "select")
            << opcode.text;
    }
    EXPECT_GT(endings["ok"], count / 5);
    for (const char* ending :
         {"cpu in Wasm", "cpu in a host function", "cpu in overhead", "memory in a host function",
          "memory in overhead", "depth", "unreachable", "host error", "MemoryOutOfBounds",
          "TableOutOfBounds", "DivisionByZero", "BadSignature"}) {
        EXPECT_TRUE(endings.contains(ending)) << ending << ::testing::PrintToString(endings);
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomContracts, ::testing::Values(1, 2));

class PlainCall final : public chain::PreparedCall {
public:
    explicit PlainCall(soroban::Case run) : m_case(std::move(run)) {}

    [[nodiscard]] record::Record run(const chain::RunOptions& options,
                                     const chain::Session& session) const override {
        record::Record record;
        soroban::profile_case(m_case, {},
                              {.observer = options.observer, .history = options.history}, session,
                              record);
        return record;
    }
    [[nodiscard]] record::Cost raised_limits(const record::Cost& limits) const override {
        return limits;
    }

private:
    soroban::Case m_case;
};

/// Pauses at every instruction, and notes where the call fails.
class EveryStep final : public debug::Tracer::Listener {
public:
    void switched() override { tracer.stepping().alarm = 0; }
    void reached(const debug::Moment& moment) override {
        const uint64_t before = std::exchange(cpu, tracer.cost().cpu);
        EXPECT_GE(cpu, before);
        if (moment.place != nullptr) ++steps[moment.place->offset];
        if (moment.kind != debug::Moment::Kind::failure) return;
        ++failures;
        if (!tracer.running().empty()) stack = tracer.running().back().machine->freeze();
    }

    std::set<uint32_t> missed_cuts;
    debug::Tracer tracer{*this, missed_cuts};
    uint64_t cpu = 0;
    /// By instruction.
    std::map<record::CodeOffset, uint64_t> steps;
    size_t failures = 0;
    std::vector<record::StackFrame> stack;
};

TEST(SteppedContracts, RunTheInstructionsOfTheirProfileAndFailWhereItDoes) {
    std::mt19937_64 random(4);
    for (size_t turn = 0; turn < 300; ++turn) {
        Sandbox sandbox(protocol_in_turn(turn));
        sandbox.deploy("random", random_contract(random));
        const auto call =
            std::make_shared<PlainCall>(under_random_limits(sandbox.call("random", "run"), random));
        const record::Record record = call->run({}, {});
        symbols::SymbolStore store;
        debug::Modules modules(store, false);
        EveryStep stepped;
        debug::contract_target({"run", record, call}, modules, {})->run(stepped.tracer);

        ASSERT_EQ(stepped.failures, record.failure ? 1 : 0) << turn;
        std::vector<record::CodeOffset> profiled;
        std::vector<record::CodeOffset> debugged;
        debugged.reserve(stepped.stack.size());
        for (const record::StackFrame& frame : stepped.stack) debugged.push_back(frame.offset);
        for (size_t index = 0; !debugged.empty() && index < record.failure->stack.size(); ++index) {
            const record::StackFrame& frame = record.failure->stack[index];
            if (frame.offset != record::no_offset) profiled.push_back(frame.offset);
        }
        EXPECT_EQ(debugged, profiled) << turn;
        std::map<record::CodeOffset, uint64_t> executed;
        for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
            for (const record::InstructionCost& cost : record.instruction_costs(id)) {
                if (cost.executions != 0) executed[cost.offset] += cost.executions;
            }
        }
        // A profile counts a function's last `end` for a branch out of it too, which passes it by.
        for (debug::SteppedModule& stepped_module : modules.all()) {
            for (const wasm::Function& function : stepped_module.module().functions) {
                executed.erase(function.end - 1);
                stepped.steps.erase(function.end - 1);
            }
        }
        ASSERT_EQ(stepped.steps, executed) << turn;
    }
}

TEST(DamagedContracts, AreRefusedExactlyWhenTheReferenceRefusesThem) {
    constexpr size_t count = 600;
    std::mt19937_64 random(3);
    std::vector<soroban::Case> uploads;
    for (size_t i = 0; i < count; ++i) {
        Bytes module = random_contract(random);
        // Half the damage is aimed at the declarations, which are a small part of a module.
        const size_t at = random() % (i % 2 ? module.size() : 200);
        module[at] = static_cast<uint8_t>(i % 3 ? module[at] ^ 1U << random() % 8 : random());
        uploads.push_back(Sandbox(protocol_in_turn(i / 2)).upload(module));
    }
    size_t accepted = 0;
    for (const Recorded& upload : profile_exactly(uploads))
        accepted += upload.outcome.result.has_value();
    EXPECT_GT(accepted, count / 10);
    EXPECT_LT(accepted, count * 9 / 10);
}

TEST(ForbiddenContracts, AreRefusedWithTheReferencesErrorAndCost) {
    const char* const bodies[] = {
        "(func (drop (f32.const 1)))",
        "(func (param f64))",
        "(global f32 (f32.const 0))",
        "(func (result i32 i32) (i32.const 1) (i32.const 2))",
        "(func (i32.const 1) (block (param i32) (drop)))",
        "(func (drop (ref.null func)))",
        "(func (local externref))",
        "(table 1 funcref) (table 1 funcref)",
        "(table 1001 funcref)",
        "(table 2 funcref) (func $f) (elem (i32.const 2) $f)",
        "(memory 1) (memory 1)",
        "(memory i64 1)",
        "(memory 1 1 shared)",
        "(memory 700)",
        "(memory 1) (data (i32.const 65535) \"ab\")",
        "(func (drop (v128.const i64x2 0 0)))",
        "(func $f (return_call $f))",
        "(func $f) (start $f)",
        "(global i32 (i32.add (i32.const 1) (i32.const 2)))",
        "(import \"x\" \"nothing\" (func (result i64)))",
        "(import \"v\" \"_\" (func (result i32)))",
        "(import \"v\" \"_\" (memory 1))",
        "(import \"env\" \"g\" (global i64))",
        "(func (result i32) (i64.const 1))",
        "(func (local i64) (drop (local.get 1)))",
    };
    std::vector<soroban::Case> uploads;
    for (const char* body : bodies) {
        const Bytes module = wat_contract(body);
        for (const uint32_t protocol : {soroban::oldest_protocol, soroban::newest_protocol}) {
            uploads.push_back(Sandbox(protocol).upload(module));
        }
    }
    const std::vector<Recorded> refused = profile_exactly(uploads);
    for (size_t i = 0; i < refused.size(); ++i) {
        EXPECT_NE(refused[i].outcome.error_text(), "") << bodies[i / 2];
    }
}

}  // namespace
}  // namespace costprof::testing

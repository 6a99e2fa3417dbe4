// Totals that the replica's System API benchmarks assert, for the same loops.

#include <gtest/gtest.h>

#include "icp/harness.hpp"
#include "icp/management/install.hpp"
#include "icp/subnet/router.hpp"
#include "icp/system/load_code.hpp"
#include "testing/wat.hpp"

namespace costprof::icp {
namespace {

struct Recorded {
    /// A system call, as `canister_text` takes it, and its constant arguments.
    std::string import;
    std::vector<uint64_t> arguments;
    uint64_t wasm32 = 0;
    /// 0 where there is no figure.
    uint64_t wasm64 = 0;
    enum class Frame : uint8_t { loop, once, after_grow, after_call_new } frame = Frame::loop;
};
using enum Recorded::Frame;

std::string constant_call(const std::string& import, const std::vector<uint64_t>& arguments,
                          bool is_wasm64) {
    const size_t name_end = import.find_first_of(" :");
    std::string text = "(call $" + import.substr(0, name_end);
    for (size_t i = 0; i < arguments.size(); ++i) {
        const char type = import[name_end + 1 + i];
        const bool is_wide = type == 'I' || (type == 'a' && is_wasm64);
        text += fmt::format(" (i{}.const {})", is_wide ? 64 : 32, arguments[i]);
    }
    return text + (import.back() == ':' ? ")" : ") drop");
}

std::string million_times(const std::string& body) {
    return fmt::format(R"(
        (loop $again
          (if (i32.lt_s (local.get $round) (i32.const 1000000))
            (then (local.set $round (i32.add (local.get $round) (i32.const 1))) {} (br $again)))))",
                       body);
}

/// Instructions, with page charges by the rule under which the figures were recorded.
uint64_t replica_total(const std::vector<std::string>& imports, const std::string& body,
                       bool is_wasm64) {
    const std::string method = fmt::format(
        R"((func (export "canister_update test") (local $round i32) (local $sum i{}) {}))",
        is_wasm64 ? 64 : 32, body);
    const auto module = std::make_shared<const Bytes>(
        testing::wat(testing::canister_text(imports, method, is_wasm64)));
    const Principal id(10, 7);
    Subnet subnet{.prices = prices_on("2026-01-01")};
    Canister& canister = create_canister(subnet, "test", id, {.controllers = {id}});
    Meter meter({.profiles = true, .max_instructions = 100'000'000'000});
    install_code(subnet, meter, canister,
                 {.sender = id, .code = load_code(hashed_module(module, "test.wasm"))});
    Router(subnet, meter).call({.callee = id, .method = "test", .argument = Bytes(1'024)}, id);
    return meter.instructions();
}

uint64_t replica_total(const Recorded& row, bool is_wasm64) {
    std::vector<std::string> imports{row.import};
    std::string body = constant_call(row.import, row.arguments, is_wasm64);
    std::string prelude;
    if (row.frame == after_call_new) {
        imports.emplace_back("call_new aaaaaaaa:");
        body = constant_call(imports.back(), {0, 10, 100, 18, 11, 0, 22, 0}, is_wasm64) + body;
    } else if (row.frame == after_grow) {
        imports.emplace_back("stable64_grow I:I");
        prelude = constant_call(imports.back(), {1}, is_wasm64);
    }
    return replica_total(imports, row.frame == once ? body : prelude + million_times(body),
                         is_wasm64);
}

void expect_recorded(const std::vector<Recorded>& rows) {
    for (const Recorded& row : rows) {
        EXPECT_EQ(replica_total(row, false), row.wasm32) << row.import;
        if (row.wasm64 != 0) {
            EXPECT_EQ(replica_total(row, true), row.wasm64) << row.import << " in wasm64";
        }
    }
}

TEST(RecordedTotals, PlainInstructions) {
    for (const bool is_wasm64 : {false, true}) {
        const std::string add =
            fmt::format("(local.set $sum (i{0}.add (local.get $sum) (i{0}.load (i{0}.const 0))))",
                        is_wasm64 ? 64 : 32);
        EXPECT_EQ(replica_total({}, "(drop (i32.const 0))", is_wasm64), 3U);
        EXPECT_EQ(replica_total({}, million_times(""), is_wasm64), 11'000'006U);
        EXPECT_EQ(replica_total({}, million_times(add), is_wasm64),
                  is_wasm64 ? 17'000'006U : 16'000'006U);
    }
}

TEST(RecordedTotals, TheMessage) {
    expect_recorded({
        {"msg_caller_size:a", {}, 517'000'006, 517'000'006},
        {"msg_caller_copy aaa:", {0, 0, 10}, 529'001'006},
        {"msg_arg_data_size:a", {}, 517'000'006, 517'000'006},
        {"msg_arg_data_copy aaa:", {0, 0, 1}, 520'000'006, 520'000'006},
        {"msg_arg_data_copy aaa:", {0, 0, 1'024}, 1'543'000'006, 1'543'000'006},
        {"msg_reply:", {}, 506, 506, once},
        {"msg_reject aa:", {0, 0}, 508, 508, once},
        {"msg_reply_data_append aa:", {0, 1}, 568'000'006, 568'000'006},
        {"msg_reply_data_append aa:", {0, 2}, 618'000'006, 618'000'006},
        {"msg_deadline:I", {}, 517'000'006, 517'000'006},
    });
}

TEST(RecordedTotals, TheCanister) {
    expect_recorded({
        {"canister_self_size:a", {}, 517'000'006, 517'000'006},
        {"canister_self_copy aaa:", {0, 0, 10}, 529'001'006, 529'004'006},
        {"canister_status:i", {}, 517'000'006, 517'000'006},
        {"time:I", {}, 517'000'006, 517'000'006},
        {"global_timer_set I:I", {0}, 518'000'006, 518'000'006},
        {"performance_counter i:I", {0}, 218'000'006, 218'000'006},
        {"is_controller aa:i", {0, 29}, 1'048'000'006, 1'048'000'006},
        {"in_replicated_execution:i", {}, 517'000'006, 517'000'006},
        {"data_certificate_present:i", {}, 517'000'006, 517'000'006},
        {"certified_data_set aa:", {0, 32}, 550'000'006, 550'000'006},
        {"debug_print aa:", {0, 1}, 170'000'006, 170'000'006},
        {"debug_print aa:", {0, 1'024}, 47'366'018'006, 47'366'018'006},
    });
}

TEST(RecordedTotals, StableMemory) {
    expect_recorded({
        {"stable_size:i", {}, 17'000'006},
        {"stable64_size:I", {}, 17'000'006, 17'000'006},
        {"stable_grow i:i", {0}, 118'000'006},
        {"stable64_grow I:I", {0}, 118'000'006, 118'000'006},
        {"stable_read iii:", {0, 0, 1}, 40'000'113, 0, after_grow},
        {"stable64_read III:", {0, 0, 1}, 40'000'113, 40'000'113, after_grow},
        {"stable64_read III:", {0, 0, 1'024}, 1'063'000'113, 1'063'000'113, after_grow},
        {"stable_write iii:", {0, 0, 1}, 40'001'113, 0, after_grow},
        {"stable64_write III:", {0, 0, 1}, 40'001'113, 40'001'113, after_grow},
        {"stable64_write III:", {0, 0, 1'024}, 1'063'001'113, 1'063'001'113, after_grow},
    });
}

TEST(RecordedTotals, Cycles) {
    expect_recorded({
        {"canister_cycle_balance:I", {}, 517'000'006},
        {"canister_cycle_balance128 a:", {0}, 517'001'006, 517'004'006},
        {"msg_cycles_available:I", {}, 517'000'006},
        {"msg_cycles_available128 a:", {0}, 517'000'006, 517'000'006},
        {"msg_cycles_accept I:I", {1}, 518'000'006},
        {"msg_cycles_accept128 IIa:", {1, 2, 3}, 519'000'006, 519'000'006},
        {"cycles_burn128 IIa:", {1, 2, 3}, 519'000'006, 519'000'006},
    });
}

TEST(RecordedTotals, Calls) {
    expect_recorded({
        {"call_new aaaaaaaa:", {0, 10, 100, 18, 11, 0, 22, 0}, 1'552'000'006, 1'552'000'006},
        {"call_perform:i", {}, 6'558'000'006, 6'558'000'006, after_call_new},
        {"call_data_append aa:", {0, 1}, 2'109'000'006, 2'109'000'006, after_call_new},
        {"call_data_append aa:", {0, 1'024}, 53'259'000'006, 53'259'000'006, after_call_new},
        {"call_on_cleanup aa:", {33, 0}, 2'059'000'006, 2'059'000'006, after_call_new},
        {"call_cycles_add I:", {100}, 2'058'000'006, 0, after_call_new},
        {"call_cycles_add128 II:", {0, 100}, 2'059'000'006, 2'059'000'006, after_call_new},
        {"call_with_best_effort_response i:", {1}, 2'058'000'006, 2'058'000'006, after_call_new},
    });
}

}  // namespace
}  // namespace costprof::icp

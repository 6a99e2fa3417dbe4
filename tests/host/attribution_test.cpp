#include <fmt/core.h>
#include <gmock/gmock.h>

#include "host/exact.hpp"
#include "host/sandbox.hpp"

namespace costprof::testing {
namespace {

std::map<std::string_view, record::Cost> cost_types(const record::Node& node) {
    return {node.by_cost_type.begin(), node.by_cost_type.end()};
}

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

constexpr uint64_t page_bytes = 65'536;

/// `f` grows its one page of memory by two.
Bytes growing_contract() {
    return wat_contract(R"((memory 1)
        (func (export "f") (result i64) (drop (memory.grow (i32.const 2))) (i64.const 2)))");
}

/// `f(a, b)` calls `f` of each. It is function 2.
Bytes two_calls_contract() {
    return wat_contract(fmt::format(R"((func (export "f") (param i64 i64) (result i64)
        (drop (call $call (local.get 0) {0} (call $vec_new)))
        (call $call (local.get 1) {0} (call $vec_new))))",
                                    symbol_value("f")));
}

Recorded two_instances(uint32_t protocol) {
    Sandbox sandbox(protocol);
    const std::string first = sandbox.deploy("first", growing_contract());
    const std::string second = sandbox.deploy("second", growing_contract());
    sandbox.deploy("top", two_calls_contract());
    return profile_exactly(sandbox.call("top", "f", first + "," + second), sandbox.names);
}

TEST(Attribution, PutsACalledContractUnderItsCallerWithTheHostsWorkBesideIt) {
    const Recorded run = two_instances(soroban::default_protocol);
    std::vector<std::string> wholes;
    for (record::NodeId id = 1; id < run.record.nodes().size(); ++id) {
        if (run.record.node(id).kind != record::NodeKind::part) wholes.push_back(run.path(id));
    }
    EXPECT_THAT(wholes,
                UnorderedElementsAre("transaction", "instantiate top", "top#2", "top#2;vec_new",
                                     "top#2;call", "top#2;instantiate first", "top#2;first#0",
                                     "top#2;first#0;memory.grow", "top#2;vec_new", "top#2;call",
                                     "top#2;instantiate second", "top#2;second#0",
                                     "top#2;second#0;memory.grow"));
    EXPECT_EQ(run.at("top#2;first#0").call_site, run.at("top#2;call").call_site);
    EXPECT_LT(run.at("top#2;first#0").call_site, run.at("top#2;second#0").call_site);
    EXPECT_EQ(run.record.codes.size(), 2U);
    EXPECT_EQ(run.record.contracts.size(), 3U);
}

TEST(Attribution, SplitsAHostFunctionByCostType) {
    const Recorded run = two_instances(soroban::default_protocol);
    const record::Node& vec_new = run.at("top#2;vec_new");
    constexpr size_t dispatch_row = 4;
    EXPECT_EQ(vec_new.calls, 1U);
    EXPECT_EQ(cost_types(vec_new).at("DispatchHostFunction").cpu,
              soroban::default_cpu_costs()[dispatch_row].constant);
    EXPECT_FALSE(cost_types(vec_new).contains("WasmInsnExec"));
    EXPECT_TRUE(cost_types(run.at("instantiate top;imports")).contains("InstantiateWasmImports"));
}

TEST(Attribution, AddsUpAllLinearMemoryUntilProtocol27) {
    const Recorded run = two_instances(27);
    EXPECT_EQ(run.at("top#2;first#0;memory.grow").charged.memory / page_bytes, 2U);
    EXPECT_EQ(run.at("top#2;second#0;memory.grow").charged.memory / page_bytes, 2U);
    EXPECT_EQ(run.at("top#2;instantiate first;linear memory").charged.memory,
              run.at("top#2;instantiate second;linear memory").charged.memory);
}

TEST(Attribution, DecodesEveryEntryAtOnceUntilProtocol27AndThenOnFirstUse) {
    const auto decoded = [](uint32_t protocol) {
        std::vector<std::string> paths = two_instances(protocol).paths();
        std::erase_if(
            paths, [](const std::string& path) { return !path.starts_with("transaction;decode"); });
        return paths;
    };
    EXPECT_THAT(decoded(27), ::testing::IsSupersetOf({"transaction;decode instance of top",
                                                      "transaction;decode code of top",
                                                      "transaction;decode instance of second"}));
    EXPECT_THAT(decoded(28), UnorderedElementsAre("transaction;decode instance of top"));
}

TEST(Attribution, ShowsWhatWasHeldAtThePeakFromProtocol28) {
    const Recorded run = two_instances(28);
    EXPECT_EQ(run.at("top#2;first#0;memory.grow").charged.memory, 0U);
    EXPECT_GT(run.at("top#2;first#0;memory.grow").charged.cpu, 0U);
    const uint64_t given_back = run.at("top#2;instantiate second;linear memory").charged.memory -
                                run.at("top#2;instantiate first;linear memory").charged.memory;
    EXPECT_EQ(given_back / page_bytes, 1U);
    EXPECT_EQ(run.at("top#2;second#0;memory.grow").charged.memory / page_bytes, 2U);
}

TEST(Attribution, GivesACustomAccountsCheckItsOwnFrame) {
    Sandbox sandbox;
    const std::string account = sandbox.deploy("account", wat_contract(R"(
        (func (export "__check_auth") (param i64 i64 i64) (result i64) (i64.const 2)))"));
    sandbox.deploy("top", wat_contract(R"(
        (func (export "f") (param i64) (result i64) (call $require_auth (local.get 0))))"));
    sandbox.writable = {
        Sandbox::data_key("account", R"({"ledger_key_nonce": {"nonce": "1"}})", "temporary")};
    sandbox.auth = {
        xdr_of("SorobanAuthorizationEntry",
               fmt::format(R"({{
        "credentials": {{"address": {{"address": "{}", "nonce": "1", "signature": "void",
                                      "signature_expiration_ledger": {}}}}},
        "root_invocation": {{"sub_invocations": [], "function": {{"contract_fn":
            {{"contract_address": "{}", "function_name": "f", "args": [{}]}}}}}}}})",
                           Sandbox::address("account"), sandbox.state.ledger.info.sequence + 1,
                           Sandbox::address("top"), account))};

    const Recorded run = profile_exactly(sandbox.call("top", "f", account), sandbox.names);
    EXPECT_EQ(run.outcome.error_text(), "");
    EXPECT_THAT(run.paths(), ::testing::IsSupersetOf({"top#1;require_auth", "top#1;account#0",
                                                      "top#1;instantiate account"}));
}

TEST(Attribution, ProfilesAnUpload) {
    const Recorded run = profile_exactly(Sandbox().upload(growing_contract()));
    EXPECT_EQ(run.record.facts.call, "upload");
    EXPECT_TRUE(cost_types(run.at("upload")).contains("VmInstantiation"));
    EXPECT_EQ(run.outcome.changes.size(), 1U);
}

TEST(Attribution, CountsStorageAccessesByKeyAndPlace) {
    Sandbox sandbox;
    sandbox.deploy("top", wat_contract(fmt::format(R"(
        (func (export "f") (param i64) (result i64) (local i32)
          (drop (call $put_contract_data (local.get 0) {1} (i64.const 1)))
          (loop (drop (call $get_contract_data (local.get 0) (i64.const 1)))
                (br_if 0 (i32.lt_u (local.tee 1 (i32.add (local.get 1) (i32.const 1))) (i32.const 3))))
          (drop (call $del_contract_data (local.get 0) (i64.const 1)))
          (call $put_contract_data {0} {1} (i64.const 2))))",
                                                   symbol_value("admin"), u32_value(7))));
    const std::string key = R"({"vec": [{"symbol": "Balance"}, {"u32": 5}]})";
    sandbox.writable = {Sandbox::data_key("top", key),
                        soroban::instance_key(Sandbox::address("top"))};

    const Recorded run = profile_exactly(sandbox.call("top", "f", key), sandbox.names);
    std::vector<std::string> accesses;
    accesses.reserve(run.record.storage.size());
    for (const record::StorageAccess& access : run.record.storage) {
        accesses.push_back(fmt::format("{} {} {} x{}", static_cast<int>(access.kind), access.key,
                                       run.record.node(access.node).name, access.times));
    }
    EXPECT_THAT(accesses, ElementsAre("1 persistent Balance(5) put_contract_data x1",
                                      "0 persistent Balance(5) get_contract_data x3",
                                      "2 persistent Balance(5) del_contract_data x1",
                                      "1 instance admin put_contract_data x1"));
    EXPECT_GT(run.at("save instance storage").charged.cpu, 0U);
}

TEST(CallLog, HasCallsAndReturnsInOrderWithTheirValuesAndPlaces) {
    Sandbox sandbox;
    const std::string seven = sandbox.deploy(
        "seven", wat_contract(R"((func (export "f") (result i64) )" + u32_value(7) + ")"));
    const std::string broken =
        sandbox.deploy("broken", wat_contract(R"((func (export "f") (result i64) unreachable))"));
    sandbox.deploy("top", two_calls_contract());

    const Recorded run =
        profile(sandbox.call("top", "f", seven + "," + broken), sandbox.names, true);
    std::vector<std::string> lines;
    uint64_t cost = 0;
    for (const record::CallEvent& event : run.record.call_log) {
        lines.push_back(fmt::format("{} {}.{} [{}] at {}", "><!"[static_cast<int>(event.kind)],
                                    run.record.contracts[event.contract].name, event.function,
                                    event.text, event.offset ? run.path(event.node) : "-"));
        EXPECT_GE(event.cost_so_far.cpu, cost);
        cost = event.cost_so_far.cpu;
    }
    EXPECT_THAT(lines, ElementsAre("> top.f [seven, broken] at -", "> seven.f [] at top#2",
                                   "< seven.f [7] at top#2;seven#0", "> broken.f [] at top#2",
                                   "! broken.f [Error(WasmVm, InvalidAction)] at top#2;broken#0",
                                   "! top.f [Error(WasmVm, InvalidAction)] at top#2"));
}

TEST(Progress, IsReportedDuringALongRun) {
    Sandbox sandbox;
    sandbox.deploy("top",
                   wat_contract(R"((func (export "f") (result i64) (loop (br 0)) unreachable))"));
    std::vector<uint64_t> reports;
    record::Record record;
    soroban::profile_case(with_instructions(sandbox.call("top", "f"), 400'000'000), {}, {},
                          {.on_progress = [&](uint64_t cpu) { reports.push_back(cpu); }}, record);
    ASSERT_GT(reports.size(), 1U);
    EXPECT_TRUE(std::ranges::is_sorted(reports));
    EXPECT_GT(reports.back(), 200'000'000U);
    EXPECT_LE(reports.back(), record.totals.cpu);
}

}  // namespace
}  // namespace costprof::testing

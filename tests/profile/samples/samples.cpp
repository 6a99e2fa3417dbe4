#include "samples/samples.hpp"

#include <algorithm>

namespace costprof::samples {
namespace {

using namespace profile;

constexpr std::string_view router_source = R"(pub fn swap_exact(env: Env, amount: i128) -> i128 {
    let pool = env.storage().instance().get(&Key::Pool);
    PoolClient::new(&env, &pool).swap(&amount)
}
)";

constexpr std::string_view pool_source = R"(pub fn swap(env: Env, amount: i128) -> i128 {
    token.transfer(&from, &pool, &amount);
    update_reserves(&env, amount)
}

fn update_reserves(env: &Env, amount: i128) -> i128 {
    let reserve = load(env) + amount;
    while reserve != 0 {
        env.storage().instance().set(&Key::Reserve, &reserve);
    }
}
)";

constexpr FileId router_file = 0;
constexpr FileId pool_file = 1;
/// In `swap`: `update_reserves`, on its line 7.
constexpr StackId reserves_stack = 9;

auto suffixed(std::string_view suffix) {
    return [suffix](std::string_view text) { return std::string(text).append(suffix); };
}

void add_swap_stacks(Profile& profile, std::string_view suffix) {
    const auto t = suffixed(suffix);
    const Frame router{FrameKind::function, t("router"), t("swap_exact"), {router_file, 1}};
    const Frame pool{FrameKind::function, t("pool"), t("swap"), {pool_file, 1}};
    const Frame reserves{FrameKind::inlined, t("pool"), t("update_reserves"), {pool_file, 6}};
    const Frame get{FrameKind::host, "", t("get_contract_data")};
    const Frame put{FrameKind::host, "", t("put_contract_data")};

    add(profile, root_stack, {FrameKind::overhead, "", t("transaction")},
        {.self = {100'000, 1000}});
    const StackId reads =
        add(profile, root_stack, router,
            {.at = {router_file, 2}, .self = {10'000}, .executions = 1, .calls = 1});
    add(profile, reads, get, {.self = {40'000, 500}, .host_calls = 1, .calls = 1});
    const StackId calls = add(profile, root_stack, router,
                              {.at = {router_file, 3}, .self = {20'000}, .executions = 1});
    add(profile, calls, {FrameKind::overhead, t("pool"), t("instantiate pool")},
        {.self = {300'000, 3000}, .calls = 1});
    const StackId transfers =
        add(profile, calls, pool,
            {.at = {pool_file, 2}, .self = {30'000}, .executions = 1, .calls = 1});
    add(profile, transfers, {FrameKind::builtin, t("USDC"), t("transfer")},
        {.self = {200'000, 300}, .calls = 1});
    const StackId updates = add(profile, calls, pool, {.at = {pool_file, 3}});
    add(profile, updates, reserves,
        {.at = {pool_file, 7}, .self = {50'000}, .unexecuted = 20'000, .executions = 1});
    const StackId writes =
        add(profile, updates, reserves, {.at = {pool_file, 9}, .self = {10'000}, .executions = 2});
    add(profile, writes, put,
        {.self = {240'000, 200},
         .host_calls = 2,
         .calls = 2,
         .by_cost_type = {{t("MemCpy"), {40'000, 0}}, {t("ValSer"), {200'000, 200}}}});
}

Failure failure_in_pool(Profile& profile, StackId parent, std::string label,
                        std::string_view suffix) {
    const auto t = suffixed(suffix);
    const StackId stack = add(profile, parent, {FrameKind::label, "", label}, {});
    profile.facts.result.reset();
    return {.label = std::move(label),
            .backtrace =
                {{t("pool"), t("update_reserves"), FrameKind::inlined, {pool_file, 7}, 19, 0x99},
                 {t("pool"), t("swap"), FrameKind::function, {pool_file, 3}, 5, 0x99},
                 {t("router"), t("swap_exact"), FrameKind::function, {router_file, 3}, 34, 0x124}},
            .culprit = 0,
            .stack = stack};
}

}  // namespace

Profile empty() {
    return {.frames = {{}}, .stacks = {{}}};
}

StackId add(Profile& profile, StackId parent, const Frame& frame, Stack stack) {
    stack.parent = parent;
    stack.frame =
        static_cast<FrameId>(std::ranges::find(profile.frames, frame) - profile.frames.begin());
    if (stack.frame == profile.frames.size()) profile.frames.push_back(frame);
    profile.totals += stack.self;
    profile.stacks.push_back(std::move(stack));
    return static_cast<StackId>(profile.stacks.size() - 1);
}

Profile swap(std::string_view suffix) {
    const auto t = suffixed(suffix);
    Profile profile = empty();
    profile.name = t("swap");
    std::string pool_text(pool_source);
    pool_text.insert(pool_text.find("amount;\n"), suffix);
    profile.files = {{t("src/router.rs"), t("router"), t(router_source)},
                     {t("src/pool.rs"), t("pool"), pool_text}};
    profile.contracts = {{t("router"), t("CROUTER"), t("aa11"), "dwarf", t("router.wasm")},
                         {t("pool"), t("CPOOL"), t("bb22"), "dwarf", t("pool.wasm")},
                         {t("USDC"), t("CUSDC"), "", "builtin", ""}};
    add_swap_stacks(profile, suffix);
    profile.facts = {
        .call = t("router.swap_exact"),
        .result = t("997"),
        .limits = {100'000'000, 41'943'040},
        .default_ceiling = true,
        .schedule = t("protocol 29"),
        .cost_settings = t("c0575"),
        .resources = {{"cpu", t("CPU instructions"), 1'000'000, 400'000'000, 1'050'000},
                      {"memory", t("Memory bytes"), 5000, 41'943'040},
                      {"write_entries", t("Entries written"), 3, 200},
                      {"code_bytes", t("Code bytes"), 9000, 131'072}},
        .fee_unit = t("stroops"),
        .fee = {{t("Instructions"), 700}, {t("Writes"), 7500}},
        .emitted = {{record::Emitted::Kind::event, t("USDC"), t("[transfer, alice, pool] 1000")}}};
    profile.storage = {{"read", t("router"), t("instance Pool"), {router_file, 2}, 1},
                       {"write", t("pool"), t("instance Reserve"), {pool_file, 9}, 2}};
    profile.trace = {{"call", t("router"), t("swap_exact"), t("1000"), "", 0, {}, {100'000, 1000}},
                     {"call",
                      t("pool"),
                      t("swap"),
                      t("1000"),
                      t("router"),
                      0x124,
                      {router_file, 3},
                      {170'000, 1500}},
                     {"return",
                      t("pool"),
                      t("swap"),
                      t("997"),
                      t("pool"),
                      0xa0,
                      {pool_file, 4},
                      {990'000, 5000}},
                     {"return",
                      t("router"),
                      t("swap_exact"),
                      t("997"),
                      t("router"),
                      0x130,
                      {},
                      {1'000'000, 5000}}};
    return profile;
}

Profile panicked(std::string_view suffix) {
    const auto t = suffixed(suffix);
    Profile profile = swap(suffix);
    profile.failure = failure_in_pool(profile, reserves_stack, t("[PANIC: Overflow]"), suffix);
    profile.failure->error = t("Error(WasmVm, InvalidAction)");
    profile.failure->message = t("attempt to add with overflow");
    return profile;
}

Profile runaway() {
    Profile profile = swap();
    const Cost cost{99'000'000, 0};
    const StackId loop = add(profile, reserves_stack, {FrameKind::loop, "", "LOOP", {pool_file, 8}},
                             {.at = {pool_file, 8}, .self = cost, .executions = 1'234'567});
    profile.failure = failure_in_pool(profile, loop, "[TRAP: BudgetExhausted]", "");
    profile.failure->limit = "cpu";
    profile.failure->runaway = {false, "pool", "update_reserves", {pool_file, 8}, 1'234'567, cost};
    profile.facts.resources[0] = {"cpu", "CPU instructions", profile.totals.cpu, 400'000'000};
    return profile;
}

Profile everything(std::string_view suffix) {
    const auto t = suffixed(suffix);
    Profile profile = panicked(suffix);
    Failure& failure = *profile.failure;
    failure.details = {t("the reserve was at its maximum")};
    failure.doubt = t("the optimiser fused two checks");
    failure.limit = "cpu";
    failure.backtrace[1].repeats = 3;
    failure.backtrace[2].library = true;
    failure.candidates = {failure.backtrace[1]};
    failure.runaway = {true, t("pool"), t("swap"), {pool_file, 3}, 12, {500'000, 50}};

    const std::string label = t("[ERROR: Contract #3 InsufficientBalance]");
    const StackId caught = add(profile, 7, {FrameKind::caught, "", label}, {});
    profile.caught = {
        {.label = label, .backtrace = {failure.backtrace[1]}, .stack = caught, .times = 2}};
    profile.files.push_back({t("library/core/src/option.rs"), t("pool"), std::nullopt});
    profile.trace_dropped = 41;

    Facts& facts = profile.facts;
    facts.emitted.push_back({record::Emitted::Kind::log, t("pool"), t("reserves updated"), true});
    facts.emitted_dropped = 5;
    facts.notes = {t("The argument 'pool' was filled in.")};
    facts.warnings = {t("The contract drew random numbers.")};
    facts.found_cost = {{2'000'000, 6000}, {9'000'000, 90'000}, true, t("Error(Contract, #1)")};
    facts.network = {t("5eed"), 777, t("InvokeHostFunctionTrapped"), true, Cost{1'000'004, 5000}};
    facts.replica = {
        {t("[TRAP]: overflow\nCanister Backtrace:\npool::swap\n")}, t("Canister trapped"), 3000};
    return profile;
}

Profile large(size_t count, size_t fan_out) {
    constexpr uint32_t functions = 997;
    Profile profile = empty();
    profile.files = {{"src/large.rs", "large", std::nullopt}};
    for (uint32_t index = 1; index <= functions; ++index) {
        profile.frames.push_back(
            {FrameKind::function, "large", "f" + std::to_string(index), {0, index}});
    }
    for (uint32_t index = 0; index < count; ++index) {
        const FrameId frame = 1 + index % functions;
        profile.stacks.push_back(
            {static_cast<StackId>(index / fan_out), frame, {0, frame}, {3, 1}});
        profile.totals += profile.stacks.back().self;
    }
    return profile;
}

}  // namespace costprof::samples

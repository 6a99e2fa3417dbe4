#include "icp/steps/benchmarks.hpp"

#include "icp/management/install.hpp"
#include "icp/subnet/router.hpp"
#include "icp/system/load_code.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

constexpr std::string_view benchmark_prefix = "__canbench__";

// What PocketIC gives its first canister on a subnet for benchmarks.
constexpr const char* pocket_ic_id = "lxzze-o7777-77777-aaaaa-cai";
constexpr uint64_t pocket_ic_time = 1'620'328'630 * nanoseconds_per_second;
constexpr uint64_t pocket_ic_instructions = 99'999'999'999'999;
constexpr Cycles canbench_cycles = 1'000'000'000'000'000;

record::Measurement measurement_of(const nlohmann::json& given) {
    return {given.at("instructions"), given.at("heap_increase"),
            given.at("stable_memory_increase")};
}

record::BenchmarkResult decode_result(ByteView reply) {
    static const Interface interface = Interface::from_text(
        "type Measured = record { instructions : nat64; heap_increase : nat64;"
        "stable_memory_increase : nat64 };"
        "service : { run : () -> (record { total : Measured;"
        "scopes : vec record { text; Measured } }) }");
    const nlohmann::json value = interface.first_value(Slot::reply, "run", reply);
    record::BenchmarkResult result{measurement_of(value.at("total"))};
    for (const nlohmann::json& scope : value.at("scopes"))
        result.scopes[scope.at("0")] = measurement_of(scope.at("1"));
    return result;
}

}  // namespace

std::vector<std::string> benchmark_names(const wasm::Module& module) {
    std::vector<std::string> names;
    for (const auto& [name, method] : exported_methods(module)) {
        if (name.starts_with(benchmark_prefix) && method.kind == MethodKind::query)
            names.push_back(name.substr(benchmark_prefix.size()));
    }
    return names;
}

BenchmarkRunner::BenchmarkRunner(const BenchmarkSetup& setup, StopToken stop)
    : m_setup(setup),
      m_stop(std::move(stop)),
      m_subnet{.time = pocket_ic_time, .prices = setup.prices},
      m_id(m_subnet.names.resolve(pocket_ic_id)) {
    CanisterSettings settings{.controllers = {anonymous_principal()},
                              .variables = {setup.variables}};
    if (const std::string problem = settings_problem(settings); !problem.empty())
        throw InputError("the network would refuse the settings: {}", problem);
    Canister& canister = create_canister(m_subnet, setup.name, m_id, std::move(settings));
    canister.state.balance += canbench_cycles;
    Meter meter(meter_options(false));
    const Response response = install_code(m_subnet, meter, canister,
                                           {.sender = anonymous_principal(),
                                            .code = load_code(setup.code, Interface()),
                                            .argument = setup.init_argument});
    if (response.failure && !m_stop.stop_requested()) {
        throw InputError("{}.canister_init failed during set-up.\n{}", printable(setup.name),
                         printable_lines(as_text(response.data)));
    }
    if (setup.stable_memory) canister.stable = StableMemory(setup.stable_memory);
}

MeterOptions BenchmarkRunner::meter_options(bool profiles) const {
    return {.profiles = profiles,
            .is_set_up = !profiles,
            .max_instructions = m_setup.max_instructions.value_or(pocket_ic_instructions),
            .stop = m_stop};
}

BenchmarkRunner::Run BenchmarkRunner::run(const std::string& name) {
    const std::string method = std::string(benchmark_prefix) + name;
    Meter meter(meter_options(true));
    Response response =
        Router(m_subnet, meter)
            .call({.callee = m_id,
                   .method = method,
                   .argument = Interface().encode(Slot::arguments, "", "(null)", {})},
                  anonymous_principal());
    std::optional<record::BenchmarkResult> result;
    try {
        if (!response.failure) result = decode_result(response.data);
    } catch (const InputError& error) {
        response = Response::rejection(RejectCode::canister_error, "Benchmark BadReply",
                                       fmt::format("it is no BenchResult: {}", error.what()));
    }
    return {meter.finish(m_setup.name, fmt::format("{}.{}", m_setup.name, method), response,
                         m_setup.prices),
            std::move(result)};
}

}  // namespace costprof::icp

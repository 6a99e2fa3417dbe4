// Checks that the threaded dispatch with its pairs does all that the plain loop does, wherever a
// run stops. An input that is no module is taken as the choices for a generated one.

#include "engine_run.hpp"
#include "generated_module.hpp"
#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    using namespace std::string_view_literals;
    constexpr int64_t most_fuel = 20'000;
    const bool is_module = as_text({data, size}).starts_with("\0asm"sv);
    FuzzedDataProvider choices(data, size);
    const int64_t fuel =
        is_module ? most_fuel : choices.ConsumeIntegralInRange<int64_t>(0, most_fuel / 8);
    const auto bytes = std::make_shared<const Bytes>(is_module ? Bytes(data, data + size)
                                                               : fuzz::generated_module(choices));
    std::shared_ptr<const wasm::Module> module;
    const auto compare = [&](Billing billing) {
        fuzz::require(
            engine::observe(module, billing, fuel) == plain::observe(module, billing, fuel),
            "both kinds of dispatch agree");
    };
    const bool is_valid = fuzz::accepts([&] { module = wasm::decode(bytes); });
    fuzz::require(is_valid || is_module, "a generated module is valid");
    if (is_valid) compare(Billing::by_segment);
    if (fuzz::accepts([&] { module = wasm::decode(bytes, wasm::Features::soroban()); }))
        compare(Billing::as_soroban);
    return 0;
}

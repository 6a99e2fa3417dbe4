// Checks that any input, read as a scenario, as other TOML or as a `--before` line, is either
// parsed or rejected with an `InputError`.

#include "harness.hpp"
#include "scenario/file.hpp"
#include "scenario/flags.hpp"
#include "scenario/toml.hpp"
#include "support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    const std::string text(as_text({data, size}));
    fuzz::accepts([&] { scenario::parse_scenario(decode_text({data, size}), "fuzz.toml"); });
    fuzz::accepts([&] { scenario::parse_toml(text, "fuzz.toml"); });
    fuzz::accepts([&] { scenario::plan_from({.before = {text}}); });
    return 0;
}

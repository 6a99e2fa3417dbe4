// Checks that any input, read as a scenario, as other TOML or as a `--before` line, is either
// parsed or rejected with an `InputError`.

#include "scenario/file.hpp"
#include "scenario/flags.hpp"
#include "scenario/toml.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    try {
        scenario::parse_scenario(decode_text({data, size}), "fuzz.toml");
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): rejecting the input is fine
    }
    try {
        scenario::parse_toml(as_text({data, size}), "fuzz.toml");
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    }
    try {
        scenario::plan_from({.before = {std::string(as_text({data, size}))}});
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
    }
    return 0;
}

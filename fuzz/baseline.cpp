// Checks that any text is refused as a baseline or a saved suite, or equals its own saved form.

#include "profile/baseline.hpp"

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    const std::string_view text = as_text({data, size});
    std::optional<profile::Baseline> read;
    fuzz::accepts([&] { read = profile::parse_baseline(text, "costs.txt"); });
    if (!read) return 0;
    const auto again = profile::parse_baseline(profile::baseline_text(*read), "saved.txt");
    fuzz::require(again == read, "a saved baseline reads as it was");
    const std::array gates{profile::parse_gate("0")};
    fuzz::require(profile::compare_baselines(*read, *read, gates).passed(),
                  "it passes its own gate");
    return 0;
}

// Checks that any file is refused as a ledger snapshot, or is saved and read again unchanged.

#include "soroban/ledger/snapshot.hpp"

#include "harness.hpp"
#include "testing/paths.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace costprof;
    static testing::TempDir folder;
    const auto through_file = [](std::string_view text) {
        return soroban::snapshot_json(
            soroban::load_snapshot(folder.write("state.json", text)).ledger);
    };
    std::string saved;
    if (fuzz::accepts([&] { saved = through_file(as_text({data, size})); }))
        fuzz::require(through_file(saved) == saved, "a saved snapshot reads as it was");
    return 0;
}

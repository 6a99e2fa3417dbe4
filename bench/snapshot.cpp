// Reading a large ledger snapshot.

#include <fstream>

#include "measure.hpp"
#include "soroban/xdr/hash.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::bench {
namespace {

/// The balances of one token, in no order and with no spaces, which is the least text for them.
std::filesystem::path snapshot_of(size_t holders) {
    const std::filesystem::path path = scratch("holders.json");
    std::ofstream file(path);
    file << R"({"protocol_version":29,"sequence_number":100,"timestamp":1,"base_reserve":1,)"
         << R"("min_persistent_entry_ttl":0,"min_temp_entry_ttl":0,"max_entry_ttl":0,)"
         << R"("network_id":")" << std::string(64, '0') << R"(","ledger_entries":[)";
    const std::string token = soroban::contract_address({});
    for (size_t holder = 0; holder < holders; ++holder) {
        file << (holder == 0 ? "" : ",")
             << R"({"entry":{"last_modified_ledger_seq":1,"data":{"contract_data":{"ext":"v0",)"
             << R"("contract":")" << token << R"(","key":{"vec":[{"symbol":"Balance"},{"address":")"
             << soroban::account_address(soroban::sha256(as_bytes(std::to_string(holder))))
             << R"("}]},"durability":"persistent","val":{"i128":")" << holder
             << R"("}}},"ext":"v0"},"live_until":5000000})";
    }
    file << "]}";
    return path;
}

struct Loaded {
    double seconds = 0;
    double peak_megabytes = 0;
    double file_megabytes = 0;
};

Loaded swap_on_snapshot(size_t entries) {
    const std::filesystem::path file = snapshot_of(entries);
    Finished run;
    const double seconds = seconds_of([&] {
        run = run_profiler(
            {"--snapshot", file, "--scenario", testing::source_path("examples/swap.toml")});
    });
    return {seconds, static_cast<double>(run.peak_memory_bytes) / 1e6,
            static_cast<double>(file_size(file)) / 1e6};
}

}  // namespace

void snapshot_rows() {
    const Loaded tenth = swap_on_snapshot(100'000);
    const Loaded whole = swap_on_snapshot(1'000'000);
    print_heading("The example swap, on a snapshot of 1,000,000 entries", "that", "other");
    print_row("its peak, over the file's size", whole.peak_megabytes, whole.file_megabytes, "MB",
              2);
    print_row("its time, over that with 100,000", whole.seconds, tenth.seconds, "s", 0);
}

}  // namespace costprof::bench

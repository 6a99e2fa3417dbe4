#pragma once

// Runs benchmarks as canbench does on PocketIC.

#include <optional>

#include "icp/state/subnet.hpp"
#include "icp/system/meter.hpp"
#include "record/benchmark.hpp"

namespace costprof::icp {

struct BenchmarkSetup {
    std::string name;
    record::Code code;
    Bytes init_argument;
    /// Replaces the stable memory after the install. May be null.
    std::shared_ptr<const MemoryImage> stable_memory;
    std::map<std::string, std::string> variables;
    Prices prices;
    std::optional<uint64_t> max_instructions;
};

/// As canbench prints them, sorted.
std::vector<std::string> benchmark_names(const wasm::Module& module);

/// An installed canister. Benchmarks are queries, so each starts from the same state. One thread
/// at a time may use it.
class BenchmarkRunner {
public:
    struct Run {
        record::Record record;
        /// Absent if it failed.
        std::optional<record::BenchmarkResult> result;
    };

    /// Throws `InputError` if the install fails. `setup` must outlive it.
    BenchmarkRunner(const BenchmarkSetup& setup, StopToken stop);

    Run run(const std::string& name);

private:
    [[nodiscard]] MeterOptions meter_options(bool profiles) const;

    const BenchmarkSetup& m_setup;
    StopToken m_stop;
    Subnet m_subnet;
    Principal m_id;
};

}  // namespace costprof::icp

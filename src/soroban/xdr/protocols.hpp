#pragma once

// The protocols that the profiler runs, and the defaults of a run.

#include <cstdint>

namespace costprof::soroban {

constexpr uint32_t oldest_protocol = 27;
constexpr uint32_t newest_protocol = 30;
constexpr uint32_t default_protocol = 29;

constexpr uint64_t default_max_instructions = 100'000'000;
constexpr uint64_t default_ledger_time = 1'767'225'600;  // 2026-01-01
constexpr uint32_t default_ledger_sequence = 60'000'000;
constexpr const char* default_network_passphrase = "Public Global Stellar Network ; September 2015";

}  // namespace costprof::soroban

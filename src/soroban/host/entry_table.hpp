#pragma once

// What became of each entry of the footprint, in words.

#include "soroban/host/directory.hpp"
#include "soroban/host/invoke.hpp"

namespace costprof::soroban::host {

/// One entry before and after the call. A restored one has its new lifetime on both sides.
struct EntrySides {
    std::optional<LedgerEntry> before;
    std::optional<LedgerEntry> after;
};

/// For each key of the footprint.
std::vector<EntrySides> sides_of_entries(const ParsedCase& parsed, const Outcome& outcome);

/// By key: the value before and after, as `ScVal`s. A side without one is empty.
std::map<Bytes, std::pair<Bytes, Bytes>> changed_instance_keys(const EntrySides& instance);

/// Fills the record's entries, but for their fees and nodes.
void describe_entries(const ParsedCase& parsed, const Outcome& outcome, const Directory& directory,
                      record::Record& record);

}  // namespace costprof::soroban::host

#pragma once

// Gives each part of the fee to the node that caused it. docs/fees.md has the rules.

#include "soroban/host/entry_uses.hpp"
#include "soroban/host/fees.hpp"

namespace costprof::soroban::host {

struct FeePayers {
    /// Empty if the host did not run.
    EntryUses entries;
    /// Of each event that was not rolled back.
    std::vector<record::NodeId> events;
};

/// Places all but the fee for instructions, and completes the record's entries.
void place_fee(const ParsedCase& parsed, const Invoked& invoked, const FeeParts& fee,
               const FeePayers& payers, record::Record& record);

}  // namespace costprof::soroban::host

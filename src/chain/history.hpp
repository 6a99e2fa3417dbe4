#pragma once

// What a Soroban run did, in the order of time, so that a debugger needs no host to go through it.
//
// Time is counted in boundaries between the host and Wasm: an invocation's start and end, and a
// host call's. Those are the four calls that an `Observer` gets.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "chain/shown_value.hpp"
#include "engine/instance.hpp"
#include "record/facts.hpp"

namespace costprof::chain {

struct Effect {
    enum class Kind : uint8_t { write, removal, event, authorisation, failure, rollback };

    Kind kind = Kind::write;
    /// How many boundaries precede it.
    size_t boundaries = 0;
    std::string contract;
    /// Its name is an entry's key, "persistent Balance(alice)", or a signer. A built-in contract's
    /// write has no text.
    ShownValue value;
    /// For a rollback: the first effect that it undoes. For a failure: its index in the record's
    /// `caught`, if it is there.
    std::optional<size_t> index;
    /// For a failure.
    bool is_caught = false;
};

struct History {
    /// The call's cost at each boundary.
    std::vector<record::Cost> costs;
    /// A write for each key that the call may touch, with the value that it starts from.
    std::vector<Effect> stored;
    std::vector<Effect> effects;
    /// A value as that invocation's Wasm holds it; nothing if it is no value.
    std::function<std::optional<ShownValue>(uint32_t invocation, engine::Cell)> read;
};

}  // namespace costprof::chain

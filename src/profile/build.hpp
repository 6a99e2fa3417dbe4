#pragma once

#include <functional>
#include <string>

#include "diagnose/symbolized_record.hpp"
#include "profile/profile.hpp"
#include "record/record.hpp"
#include "support/setting.hpp"
#include "symbols/store.hpp"

namespace costprof::profile {

/// A record whose profile is being built.
struct Resolved {
    diagnose::SymbolizedRecord& symbolized;
    /// The line that led to a node without Wasm.
    std::function<SourceLine(record::NodeId)> line_of;
};

struct BuildOptions {
    /// Keep the SDK's and the standard library's inner frames.
    bool all_frames = false;
    /// How the profile's notes, warnings and failures name settings.
    Spelling spelling = Spelling::name;
    /// May be empty.
    std::function<std::vector<Advice>(const Resolved&)> advise;
};

/// Resolves a record's offsets and explains its failure. Problems with the symbols become notes and
/// warnings, but a bad path in the store is an `InputError`. Threads may share the store, and the
/// result does not depend on what else it was used for.
Profile build(const record::Record& record, std::string name, symbols::SymbolStore& store,
              const BuildOptions& options = {});

}  // namespace costprof::profile

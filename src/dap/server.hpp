#pragma once

// A Debug Adapter Protocol server. docs/debugging.md says what it offers.

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "chain/chain.hpp"
#include "symbols/store.hpp"

namespace costprof::dap {

/// What a launch's arguments ask for. What its members print goes to the client's console.
class Debuggee {
public:
    virtual ~Debuggee() = default;

    virtual symbols::SymbolStore& store() = 0;
    /// Reports a call that the user has gone through.
    virtual void report(const chain::ProfiledCall& call) = 0;
    /// After the last: the command's exit status.
    virtual int finish() = 0;

    record::Platform platform = record::Platform::soroban;
    /// At least one.
    std::vector<chain::ProfiledCall> calls;
    bool all_frames = false;
};

/// Takes the command's words. Throws `InputError`.
using Launcher =
    std::function<std::unique_ptr<Debuggee>(const std::vector<std::string>&, const StopToken&)>;

/// Serves one session on standard input and output, until the client leaves or `stop` stops.
void serve(const Launcher& launcher, const StopToken& stop);

}  // namespace costprof::dap

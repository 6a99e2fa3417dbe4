#pragma once

// Advice for a whole suite. Measuring it runs a call many times, so only each function's most
// expensive calls get any.

#include <map>

#include "chain/chain.hpp"
#include "profile/suite.hpp"
#include "symbols/store.hpp"

namespace costprof::suite {

class SuiteAdviser {
public:
    void add(const chain::ProfiledCall& profiled, const profile::SuiteCall& call);

    /// Has each kind once for each line.
    [[nodiscard]] std::vector<profile::SuiteAdvice> advise(symbols::SymbolStore& store,
                                                           const StopToken& stop) const;

private:
    struct Kept {
        chain::ProfiledCall profiled;
        profile::SuiteCall call;
    };

    /// By function, and by the figure that it has the most of.
    std::map<std::pair<std::string, profile::Figure>, std::shared_ptr<const Kept>> m_kept;
    uint64_t m_deepest_stack = 0;
};

}  // namespace costprof::suite

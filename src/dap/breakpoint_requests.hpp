#pragma once

// The requests that set breakpoints.

#include "dap/stop_view.hpp"
#include "debug/breakpoints.hpp"

namespace costprof::dap {

/// Each member takes a request's arguments and gives its response's body, or throws `InputError`.
class BreakpointRequests {
public:
    /// All must outlive this.
    BreakpointRequests(debug::Breakpoints& breakpoints, const Listings& listings,
                       const Origins& origins)
        : m_breakpoints(breakpoints), m_listings(listings), m_origins(origins) {}

    /// For the capabilities.
    static Json exception_filters();
    /// `view` is null while the call runs.
    static Json data_info(const Json& arguments, const StopView* view);

    Json set_lines(const Json& arguments);
    Json set_functions(const Json& arguments);
    Json set_instructions(const Json& arguments);
    Json set_data(const Json& arguments);
    Json set_filters(const Json& arguments);

    [[nodiscard]] Json described(const debug::Breakpoint& breakpoint) const;

private:
    Json replace(const std::string& group, std::vector<debug::Breakpoint> wanted);

    debug::Breakpoints& m_breakpoints;
    const Listings& m_listings;
    const Origins& m_origins;
};

}  // namespace costprof::dap

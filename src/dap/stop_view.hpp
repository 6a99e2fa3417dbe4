#pragma once

// Answers the requests that look at a paused run. Its frames and references last until it goes on.

#include <vector>

#include "dap/listings.hpp"
#include "debug/debugger.hpp"

namespace costprof::dap {

/// A call has one thread.
constexpr int thread_id = 1;

/// What the client counts lines and columns from.
struct Origins {
    int line = 1;
    int column = 1;
};

/// Each member takes a request's arguments and gives its response's body, or throws `InputError`.
class StopView {
public:
    StopView(const debug::Stop& stop, debug::Paused& paused, Listings& listings, Origins origins)
        : m_stop(stop), m_paused(paused), m_listings(listings), m_origins(origins) {}

    [[nodiscard]] Json stopped_event() const;

    Json stack_trace(const Json& arguments);
    Json scopes(const Json& arguments);
    Json variables(const Json& arguments);
    Json evaluate(const Json& arguments);
    Json exception_info(const Json& arguments);
    /// The contract whose storage has that reference; empty if it is another's.
    [[nodiscard]] std::string storage_owner(int64_t reference) const;

private:
    const debug::Frame& frame_of(const Json& arguments);
    Json frame_json(size_t index);
    /// With a reference to its parts, if it has any.
    Json described(const chain::ShownValue& value, const char* text_key, std::string path);

    struct Referenced {
        chain::ShownValue value;
        /// An expression that gives it; empty for a scope of variables.
        std::string path;
        std::string storage_owner;
    };

    const debug::Stop& m_stop;
    debug::Paused& m_paused;
    Listings& m_listings;
    Origins m_origins;
    /// By reference, less one.
    std::vector<Referenced> m_values;
};

}  // namespace costprof::dap

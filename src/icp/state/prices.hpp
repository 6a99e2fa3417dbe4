#pragma once

// The rules that have changed over time. The dates are those of the replica's release candidates.

#include <cstdint>
#include <string_view>

namespace costprof::icp {

struct Prices {
    /// The first day, as YYYY-MM-DD.
    std::string_view since;
    /// Profiles under prices with different names are not comparable.
    std::string_view name;
    /// Instructions for each dirtied 4 KiB. Stable memory pays at the write, the heap at the end.
    uint64_t dirty_block = 0;
    /// Instructions at the first access to a Wasm page, and again at the first write. No recorded
    /// total confirms these, so they are kept apart as an estimate.
    uint64_t touched_page = 0;
    /// Whether the ingress fee is for the whole signed envelope.
    bool bills_envelope = true;
};

/// `day` is YYYY-MM-DD, or empty for the newest. Throws `InputError` for any other text.
const Prices& prices_on(std::string_view day);

}  // namespace costprof::icp

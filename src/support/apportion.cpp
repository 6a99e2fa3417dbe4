#include "support/apportion.hpp"

#include <numeric>

namespace costprof {

std::vector<uint64_t> apportion(uint64_t total, std::span<const uint64_t> weights) {
    const __uint128_t all = std::accumulate(weights.begin(), weights.end(), __uint128_t{0});
    std::vector<uint64_t> shares(weights.size());
    __uint128_t weighed = 0;
    uint64_t given = 0;
    for (size_t index = 0; index < weights.size() && all != 0; ++index) {
        weighed += weights[index];
        shares[index] = static_cast<uint64_t>((total * weighed + all / 2) / all) - given;
        given += shares[index];
    }
    return shares;
}

}  // namespace costprof

#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::icp {

/// A user's or a canister's identity. The empty one is the management canister.
using Principal = Bytes;

constexpr size_t max_principal_size = 29;

std::string to_text(const Principal& principal);

/// What the user's names stand for. A name that is no canister and no saved result is a user.
class Names {
public:
    Names();

    /// With no `id`, the name itself if that is a principal, else one that it always gives.
    void add_canister(const std::string& name, const std::string& id = {});
    /// `value` is Candid text.
    void add_result(const std::string& name, std::string value);

    /// A name, or a principal's text. Throws `InputError` for a mistyped principal.
    [[nodiscard]] Principal resolve(const std::string& text) const;
    /// A canister's name, else the principal's text.
    [[nodiscard]] std::string name_of(const Principal& principal) const;

    /// Candid text with `principal "alice"`, and canisters' and results' bare names, spelt out.
    [[nodiscard]] std::string expand(const std::string& candid) const;

private:
    std::map<std::string, Principal> m_principals;
    std::map<Principal, std::string> m_canister_names;
    std::map<std::string, std::string> m_results;
};

}  // namespace costprof::icp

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

/// Resolves the names in a plan. Any name that is not a canister or a saved result is a user.
class Names {
public:
    Names();

    /// Without `id`, the id is the name if that is a principal, or else is derived from the name.
    void add_canister(const std::string& name, const std::string& id = {});
    /// `value` is Candid text.
    void add_result(const std::string& name, std::string value);

    /// A name, or a principal's text. Throws `InputError` for a mistyped principal.
    [[nodiscard]] Principal resolve(const std::string& text) const;
    /// A canister's name, else the principal's text.
    [[nodiscard]] std::string name_of(const Principal& principal) const;

    /// Replaces `principal "alice"` and the bare names of canisters and results in Candid text.
    [[nodiscard]] std::string expand(const std::string& candid) const;

private:
    std::map<std::string, Principal> m_principals;
    std::map<Principal, std::string> m_canister_names;
    std::map<std::string, std::string> m_results;
};

}  // namespace costprof::icp

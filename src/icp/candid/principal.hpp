#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/bytes.hpp"

namespace costprof::icp {

/// A user's or a canister's identity. The empty one is the management canister.
using Principal = Bytes;

constexpr size_t max_principal_size = 29;

inline Principal anonymous_principal() {
    return {0x04};
}

std::string to_text(const Principal& principal);

/// The same in every run.
Principal canister_id_from(std::string_view seed);

/// Resolves the names in a plan. Any name that is not a canister or a saved result is a user.
class Names {
public:
    Names();

    /// Without `id`, the id is the name if that is a principal, or else is derived from the name.
    void add_canister(const std::string& name, const std::string& id = {});
    /// Gives a canister that name, or "name#2" if it is taken, and returns it.
    std::string name_canister(const Principal& id, const std::string& wanted);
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

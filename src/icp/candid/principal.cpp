#include "icp/candid/principal.hpp"

#include <algorithm>
#include <cctype>
#include <optional>

#include "bridge/formats.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::icp {
namespace {

std::optional<Principal> parse_principal(const std::string& text) {
    try {
        const auto bytes = formats::principal_from_text(valid_utf8(text));
        return Principal(bytes.begin(), bytes.end());
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// A prefix of the name's hash, then the suffix that marks the principal's class.
Principal derive_principal(std::string_view name, size_t length, const Bytes& suffix) {
    const auto hash = formats::sha256({as_bytes(name).data(), name.size()});
    Principal principal(hash.begin(), hash.begin() + static_cast<ptrdiff_t>(length));
    principal.insert(principal.end(), suffix.begin(), suffix.end());
    return principal;
}

/// A principal's text is in groups of five; the shortest is "aaaaa-aa".
bool looks_like_principal(std::string_view text) {
    return text.size() >= 8 && text[5] == '-' && (text.size() < 12 || text[11] == '-') &&
           std::ranges::all_of(text, [](unsigned char c) { return c == '-' || std::isalnum(c); });
}

[[noreturn]] void refuse_principal(const std::string& text) {
    throw InputError(
        "'{}' is not a valid principal; check it for a typo, or use a plain name such as alice",
        printable(text));
}

}  // namespace

std::string to_text(const Principal& principal) {
    return std::string(formats::principal_to_text({principal.data(), principal.size()}));
}

Principal canister_id_from(std::string_view seed) {
    return derive_principal(seed, 8, {0x01, 0x01});
}

Names::Names() : m_principals{{"anonymous", anonymous_principal()}, {"management", {}}} {
    m_canister_names[{}] = "management";
}

void Names::add_canister(const std::string& name, const std::string& id) {
    if (id.empty() && m_principals.contains(name)) return;
    const std::optional<Principal> given = parse_principal(id.empty() ? name : id);
    if (!given && !id.empty()) {
        throw InputError("'{}' is not a valid canister id; one looks like {}", printable(id),
                         "ryjl3-tyaaa-aaaaa-aaaba-cai");
    }
    const Principal principal = given.value_or(canister_id_from(name));
    m_principals[name] = principal;
    m_canister_names.emplace(principal, name);
}

std::string Names::name_canister(const Principal& id, const std::string& wanted) {
    if (const auto old = m_canister_names.find(id); old != m_canister_names.end())
        m_principals.erase(old->second);
    std::string name = wanted;
    for (size_t copy = 2; !m_principals.try_emplace(name, id).second; ++copy)
        name = fmt::format("{}#{}", wanted, copy);
    return m_canister_names[id] = name;
}

void Names::add_result(const std::string& name, std::string value) {
    m_results[name] = std::move(value);
}

Principal Names::resolve(const std::string& text) const {
    if (const auto saved = m_results.find(text); saved != m_results.end()) {
        const auto quoted = formats::candid_names(saved->second);
        const auto principal =
            quoted.size() == 1 ? parse_principal(std::string(quoted[0].name)) : std::nullopt;
        if (principal) return *principal;
        throw InputError("the result '{}' is not a principal", printable(text));
    }
    if (const auto known = m_principals.find(text); known != m_principals.end()) {
        return known->second;
    }
    if (const auto principal = parse_principal(text)) return *principal;
    if (text.empty() || looks_like_principal(text)) refuse_principal(text);
    return derive_principal(text, max_principal_size - 1, {0x02});
}

std::string Names::name_of(const Principal& principal) const {
    const auto known = m_canister_names.find(principal);
    return known == m_canister_names.end() ? to_text(principal) : known->second;
}

std::string Names::expand(const std::string& candid) const {
    std::string expanded;
    size_t copied = 0;
    for (const formats::CandidName& found : formats::candid_names(candid)) {
        const std::string name(found.name);
        if (!found.quoted && !m_results.contains(name) && !m_principals.contains(name)) continue;
        expanded.append(candid, copied, found.begin - copied);
        copied = found.end;
        if (!found.quoted && m_results.contains(name)) {
            expanded += fmt::format("({})", m_results.at(name));
        } else {
            const std::string_view keyword = found.quoted ? "" : "principal ";
            expanded += fmt::format("{}\"{}\"", keyword, to_text(resolve(name)));
        }
    }
    return expanded.append(candid, copied);
}

}  // namespace costprof::icp

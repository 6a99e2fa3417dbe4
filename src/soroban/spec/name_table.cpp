#include "soroban/spec/name_table.hpp"

#include "soroban/spec/expressions.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/secrets.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {

void NameTable::add_contract(const std::string& name, const std::string& address) {
    if (!m_contracts.emplace(name, address).second || m_results.contains(name)) {
        throw InputError("two contracts are called '{}'; give each a name of its own", name);
    }
    const auto [shown, is_new] = m_shown.addresses.emplace(address, name);
    if (!is_new) {
        throw InputError("'{}' and '{}' are both at {}; give each an address of its own",
                         shown->second, name, address);
    }
}

void NameTable::add_code(const std::string& name, const record::Code& code) {
    const Hash hash = parse_hash(code.hash, "a code hash");
    if (m_code_hashes.emplace(name, hash).first->second != hash) {
        throw InputError("two modules are called '{}'; give each a name of its own", name);
    }
    m_shown.modules.emplace(hash, code);
}

void NameTable::offer_contract(const std::string& name, const std::string& address) {
    if (!m_contracts.contains(name) && !m_code_hashes.contains(name) && !m_results.contains(name) &&
        !m_accounts.contains(name) && !m_shown.addresses.contains(address)) {
        add_contract(name, address);
    }
}

void NameTable::withdraw_contract(const std::string& name, std::string reason) {
    m_contracts.erase(name);
    m_withdrawn[name] = std::move(reason);
}

void NameTable::announce_result(const std::string& name) {
    if (m_contracts.contains(name) || m_code_hashes.contains(name)) {
        throw InputError("'{}' is already a contract's name; choose another for the result", name);
    }
    m_results.emplace(name, std::nullopt);
}

void NameTable::save_result(const std::string& name, Bytes value) {
    const Value decoded = read_value(value);
    // A name that is saved again stays with its first address, so that no two share one.
    if (decoded.kind == Value::Kind::address && !m_results[name]) {
        m_shown.addresses.emplace(decoded.text, name);
    }
    m_results[name] = std::move(value);
}

std::optional<Bytes> NameTable::result(const std::string& name) const {
    auto found = m_results.find(name);
    if (found == m_results.end()) found = m_results.find(name.substr(0, name.find_first_of(".[")));
    if (found == m_results.end()) return std::nullopt;
    const auto& [whole, value] = *found;
    if (!value) {
        throw InputError("'{}' is the result of a step that comes later, or that failed", whole);
    }
    return with_context(printable(name),
                        [&] { return part_of_value(*value, name.substr(whole.size())); });
}

std::optional<std::string> NameTable::number(const std::string& name) const {
    if (const auto saved = result(name)) {
        const Value value = read_value(*saved);
        if (value.kind == Value::Kind::number) return value.text;
        throw InputError("the result '{}' is {}, not a number", name, show_value(value));
    }
    return m_clock.contains(name) ? std::optional(std::to_string(m_clock.at(name))) : std::nullopt;
}

std::optional<std::string> NameTable::known_address(const std::string& text) const {
    if (const auto found = m_contracts.find(text); found != m_contracts.end()) {
        return found->second;
    }
    if (const auto saved = result(text)) {
        const Value value = read_value(*saved);
        if (value.kind != Value::Kind::address) {
            throw InputError("the result '{}' is {}, not an address", text, show_value(value));
        }
        return value.text;
    }
    if (const auto found = m_withdrawn.find(text); found != m_withdrawn.end()) {
        throw InputError("'{}' is uploaded but not deployed: {}", text, found->second);
    }
    if (m_code_hashes.contains(text)) {
        throw InputError("'{}' is only uploaded, so it has no address; deploy it", text);
    }
    if (parse_address(text)) {
        return text;
    }
    if (looks_like_strkey(text)) {
        throw InputError("{} is not a valid G, C or M address; copy it again, all of it",
                         short_address(text));
    }
    return outside && !m_accounts.contains(text) ? outside(text) : std::nullopt;
}

std::string NameTable::address(const std::string& text) {
    if (text.empty()) {
        throw InputError("an address cannot be empty; give a name such as alice");
    }
    const auto of_secret = account_of_secret(text);
    const auto known = of_secret ? of_secret : known_address(text);
    if (!known) {
        return account(text).address();
    }
    const auto parsed = parse_address(*known);
    if (parsed && parsed->kind != AddressKind::contract) {
        m_keyless_accounts.insert(account_address(parsed->key));
    }
    if (*known != text && !of_secret && !result(text)) {
        m_shown.addresses.emplace(*known, text);
    }
    return *known;
}

std::string NameTable::contract(const std::string& text) const {
    const auto known = known_address(text);
    if (!known) {
        const auto names = loaded_names();
        throw InputError("no contract is called '{}'{}{}", text,
                         names.empty() ? "" : " (there are " + first_few(names) + ")",
                         suggestion(text, names));
    }
    if (!is_contract_address(*known)) {
        throw InputError("'{}' is an account, and only a contract (C...) can be called", text);
    }
    return *known;
}

std::optional<Hash> NameTable::code_hash(const std::string& name) const {
    const auto found = m_code_hashes.find(name);
    return found == m_code_hashes.end() ? std::nullopt : std::optional(found->second);
}

bool NameTable::is_contract(const std::string& name) const {
    return m_contracts.contains(name);
}

std::vector<std::string> NameTable::loaded_names() const {
    std::set<std::string> names;
    for (const auto& [name, address] : m_contracts) {
        names.insert(name);
    }
    for (const auto& [name, hash] : m_code_hashes) {
        names.insert(name);
    }
    return {names.begin(), names.end()};
}

const TestKey& NameTable::account(const std::string& name) {
    const auto [named, is_new] = m_accounts.try_emplace(name);
    if (is_new) {
        const TestKey key(name);
        named->second = key.address();
        m_keys.emplace(named->second, key);
        m_shown.addresses.emplace(named->second, name);
    }
    return m_keys.at(named->second);
}

bool NameTable::is_mentioned(const std::string& address) const {
    return m_keys.contains(address) || m_keyless_accounts.contains(address);
}

}  // namespace costprof::soroban

#pragma once

// What the user's names stand for: contracts, code hashes, saved results and test accounts.

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "soroban/spec/names.hpp"
#include "soroban/xdr/test_key.hpp"

namespace costprof::soroban {

class NameTable {
public:
    /// These throw if the name already stands for something else of the kind.
    void add_contract(const std::string& name, const std::string& address);
    void add_code(const std::string& name, const record::Code& code);
    /// Does nothing if the name or the address is taken.
    void offer_contract(const std::string& name, const std::string& address);
    /// The name has code but no contract; `reason` ends the error for using it as an address.
    void withdraw_contract(const std::string& name, std::string reason);

    /// A result is announced before the steps run, so that an early use is not taken for an
    /// account.
    void announce_result(const std::string& name);
    void save_result(const std::string& name, Bytes value);
    /// An `ScVal` in XDR, for "loan" or for a part such as "loan.assets.0"; nothing if no result
    /// has that name. Throws if it is yet to come, or has no such part.
    [[nodiscard]] std::optional<Bytes> result(const std::string& name) const;

    void set_clock(uint64_t seconds, uint32_t sequence) {
        m_clock = {{"now", seconds}, {"ledger", sequence}};
    }
    /// In decimal: a result that is a number, the time for "now", or the sequence for "ledger".
    [[nodiscard]] std::optional<std::string> number(const std::string& name) const;

    /// A strkey for a strkey, a contract or a result. Any other name becomes a test account.
    std::string address(const std::string& text);
    /// The same where only a contract will do.
    [[nodiscard]] std::string contract(const std::string& text) const;

    [[nodiscard]] std::optional<Hash> code_hash(const std::string& name) const;
    [[nodiscard]] bool is_contract(const std::string& name) const;
    /// Of contracts and of code.
    [[nodiscard]] std::vector<std::string> loaded_names() const;

    /// Makes the test account if need be.
    const TestKey& account(const std::string& name);
    /// By address.
    [[nodiscard]] const std::map<std::string, TestKey>& test_keys() const { return m_keys; }
    /// Whether the user named this account, by name or by address, so that it ought to exist.
    [[nodiscard]] bool is_mentioned(const std::string& address) const;

    [[nodiscard]] const Names& shown() const { return m_shown; }

    /// Asked before a name becomes a test account: the Stellar CLI's aliases and identities.
    std::function<std::optional<std::string>(const std::string&)> outside;

private:
    [[nodiscard]] std::optional<std::string> known_address(const std::string& text) const;

    std::map<std::string, std::string> m_contracts;
    std::map<std::string, std::string> m_withdrawn;
    std::map<std::string, Hash> m_code_hashes;
    std::map<std::string, std::optional<Bytes>> m_results;
    std::map<std::string, std::string> m_accounts;
    std::map<std::string, TestKey> m_keys;
    std::set<std::string> m_keyless_accounts;
    std::map<std::string, uint64_t> m_clock;
    Names m_shown;
};

}  // namespace costprof::soroban

#include "soroban/capture/substitution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/capture/mock_stub.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban {
namespace {

void replace_hash(Bytes& xdr, const Hash& from, const Hash& to) {
    for (size_t at = 0; (at = as_text(xdr).find(as_text(from), at)) != std::string_view::npos;
         at += to.size()) {
        std::ranges::copy(to, xdr.begin() + static_cast<ptrdiff_t>(at));
    }
}

/// "Oracle", for "pool::test::Oracle<u32>".
std::string bare_type(const std::string& type) {
    const std::string path = type.substr(0, type.find('<'));
    return path.substr(path.rfind(':') + 1);
}

class Substituter {
public:
    Substituter(const CapturedCall& call, const TestContracts& contracts)
        : m_call(call), m_contracts(contracts), m_made{.ledger = call.before} {
        for (const auto& [hash, module] : contracts.modules)
            m_made.names.modules[hash] = module.code;
        add_code(contracts.stand_in, std::nullopt);
    }

    Substitution run() && {
        for (const auto& [hash, imported] : m_contracts.imported) {
            if (imported.rebuilt) replace_code(hash, m_contracts.modules.at(*imported.rebuilt));
        }
        std::set<Hash> seen;
        for (const CapturedFrame& frame : m_call.frames) {
            if (seen.insert(frame.contract).second) take(frame);
        }
        if (m_made.aliases.empty()) return std::move(m_made);
        for (auto& [key, entry] : m_made.ledger.entries) {
            if (key_kind(key) != KeyKind::code)
                entry = make_entry(m_made.for_replay(*entry.xdr), entry.live_until);
        }
        return std::move(m_made);
    }

private:
    void take(const CapturedFrame& frame) {
        const std::string address = contract_address(frame.contract);
        const auto known = m_contracts.by_type.find(frame.native_type);
        if (known != m_contracts.by_type.end()) {
            const UploadedCode& module = m_contracts.modules.at(known->second);
            put(address, module);
            name(address, module.code.file.stem().string());
        } else if (frame.native_type.empty()) {
            name_unchanged(address);
        } else if (only_signs(frame.contract)) {
            put(address, m_contracts.stand_in);
        } else {
            put(address, uploaded(mock_stub(m_call, frame.contract)));
            name(address, std::string(mock_prefix) + bare_type(frame.native_type));
            m_made.mocks.insert(address);
        }
    }

    /// As the contract does that `mock_auths` puts at each signer's address.
    [[nodiscard]] bool only_signs(const Hash& contract) const {
        return std::ranges::all_of(m_call.frames, [&](const CapturedFrame& frame) {
            return frame.contract != contract ||
                   (frame.function == "__check_auth" && !frame.error && frame.actions.empty());
        });
    }

    /// It lives as long as the code that it replaces.
    void add_code(const UploadedCode& code, const std::optional<Hash>& replaced) {
        const LedgerInfo& info = m_made.ledger.info;
        auto& entries = m_made.ledger.entries;
        const auto old = replaced ? entries.find(code_key(*replaced)) : entries.end();
        const auto live_until =
            old != entries.end() ? old->second.live_until
                                 : info.sequence + std::max(info.min_persistent_entry_ttl, 1U) - 1;
        entries.try_emplace(code_key(code.hash), LedgerEntry{code.entry, live_until});
        m_made.names.modules[code.hash] = code.code;
        m_made.protocol = std::max(m_made.protocol, code.protocol);
    }

    /// Not if the ledger has both: one hash could then not be read back as the test's.
    void replace_code(const Hash& uploaded, const UploadedCode& code) {
        const auto& entries = m_made.ledger.entries;
        if (!entries.contains(code_key(uploaded)) || entries.contains(code_key(code.hash))) return;
        add_code(code, uploaded);
        m_made.aliases.emplace_back(uploaded, code.hash);
    }

    void put(const std::string& address, const UploadedCode& code) {
        const Bytes key = instance_key(address);
        m_made.replaced.insert(address);
        if (const auto instance = m_made.ledger.entries.find(key);
            instance != m_made.ledger.entries.end()) {
            add_code(code, executable_of(key, instance->second));
            set_executable(instance->second, code.hash);
        } else if (const std::optional<Hash> deployed = code_deployed_at(key)) {
            // From SDK 28 a test can upload a native contract, for another to deploy by its hash.
            add_code(code, deployed);
            m_made.aliases.emplace_back(*deployed, code.hash);
        }
    }

    [[nodiscard]] std::optional<Hash> code_deployed_at(const Bytes& instance) const {
        const auto made = m_call.after.find(instance);
        return made != m_call.after.end() && made->second ? executable_of(instance, *made->second)
                                                          : std::nullopt;
    }

    void name_unchanged(const std::string& address) {
        constexpr size_t hash_digits = 8;
        const Bytes key = instance_key(address);
        std::optional<Hash> code = executable_of(m_call.before, key);
        if (!code) code = code_deployed_at(key);
        if (code && m_contracts.modules.contains(*code)) {
            const UploadedCode& module = m_contracts.modules.at(*code);
            m_made.protocol = std::max(m_made.protocol, module.protocol);
            name(address, module.code.file.stem().string());
        } else if (code && m_contracts.imported.contains(*code)) {
            name(address, m_contracts.imported.at(*code).name);
        } else if (code) {
            name(address, "wasm:" + to_hex(*code).substr(0, hash_digits));
        } else if (const auto symbol = asset_symbol(m_call.before, address)) {
            name(address, *symbol);
        }
    }

    void name(const std::string& address, const std::string& plain) {
        const size_t count = ++m_instances[plain];
        m_made.names.addresses[address] = count == 1 ? plain : fmt::format("{}#{}", plain, count);
    }

    const CapturedCall& m_call;
    const TestContracts& m_contracts;
    Substitution m_made;
    std::map<std::string, size_t> m_instances;
};

}  // namespace

Bytes Substitution::for_replay(Bytes xdr) const {
    for (const auto& [in_test, in_replay] : aliases) replace_hash(xdr, in_test, in_replay);
    return xdr;
}

Bytes Substitution::as_in_test(Bytes xdr) const {
    for (const auto& [in_test, in_replay] : aliases) replace_hash(xdr, in_replay, in_test);
    return xdr;
}

Substitution substitute(const CapturedCall& call, const TestContracts& contracts) {
    return Substituter(call, contracts).run();
}

}  // namespace costprof::soroban

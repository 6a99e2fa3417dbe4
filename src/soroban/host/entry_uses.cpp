#include "soroban/host/entry_uses.hpp"

#include <algorithm>

#include "soroban/host/handles.hpp"
#include "soroban/host/val.hpp"
#include "soroban/ledger/contracts.hpp"
#include "soroban/xdr/strkey.hpp"

namespace costprof::soroban::host {
namespace {

using Implied = ImpliedUses::Use;

/// A muxed address has the key of its account.
bool is_among(const std::string& owner, std::span<const std::string> addresses) {
    const auto wanted = parse_address(owner);
    return wanted && std::ranges::any_of(addresses, [&](const std::string& address) {
               const auto parsed = parse_address(address);
               return parsed && parsed->key == wanted->key;
           });
}

bool changes_balances(std::string_view function) {
    return function.starts_with("transfer") || function.starts_with("burn") || function == "mint" ||
           function == "clawback" || function == "set_authorized" || function == "trust";
}

class UseFinder {
public:
    UseFinder(const ParsedCase& parsed, const Outcome& outcome, const record::Record& record)
        : uses(parsed.keys.size()), m_parsed(parsed), m_outcome(outcome), m_record(record) {
        for (size_t slot = 0; slot < parsed.keys.size(); ++slot) {
            m_slots.emplace(parsed.keys[slot], slot);
            const KeyParts& parts = parsed.key_parts[slot];
            if (parts.data_key.kind == Value::Kind::instance_key) m_instances[parts.owner] = slot;
            if (parts.kind == KeyKind::code) m_codes[to_hex(parts.code_hash)] = slot;
            if (parts.kind == KeyKind::classic || parts.data_key.kind == Value::Kind::nonce)
                m_of_signers.push_back(slot);
        }
    }

    void add(const KeyUse& key) {
        using enum EntryUse::Kind;
        constexpr auto kinds = std::to_array({read, write, write, extend});
        if (key.access.contract == record::no_contract) return;
        const std::string& own = m_record.contracts[key.access.contract].address;
        EntryUse use{kinds.at(static_cast<size_t>(key.access.kind)),
                     key.access.node,
                     key.first_time,
                     key.last_time,
                     {},
                     key.threshold,
                     key.extend_to,
                     key.is_rolled_back};
        if (key.area == "instance") {
            use.instance_key = key.key;
            add_to(m_instances, own, use);
        } else if (key.area == "persistent" || key.area == "temporary") {
            add_to(m_slots, data_key(own, key.key, key.area == "persistent"), use);
        } else {
            const std::string contract = key.key.empty() ? own : read_value(key.key).text;
            if (key.area.starts_with("instance")) add_to(m_instances, contract, use);
            if (key.area != "instance of") add_to_code_of(contract, use);
        }
    }

    void add(const Implied& implied) {
        const auto& [contract, node, time] = implied.moment;
        const EntryUse read{EntryUse::Kind::read, node, time, time};
        const EntryUse write{EntryUse::Kind::write, node, time, time};
        switch (implied.kind) {
            case Implied::Kind::entered:
                add_entered(implied, read, write);
                break;
            case Implied::Kind::authorised:
            case Implied::Kind::looked_up:
                add_asked_about(implied, read, write);
                break;
            case Implied::Kind::uploaded:
                for (const auto& [hash, slot] : m_codes) {
                    if (m_parsed.is_writable(slot)) uses[slot].push_back(write);
                }
                break;
            case Implied::Kind::created:
                m_creations.push_back(write);
                break;
            case Implied::Kind::upgraded:
                add_to(m_instances, m_record.contracts.at(contract).address, write);
                add_to_code_of(m_record.contracts.at(contract).address, read);
                break;
        }
    }

    /// A module from before constructors is not entered, so only its creator tells who made it.
    void add_unentered_instances() {
        for (const auto& [address, slot] : m_instances) {
            if (m_creations.size() == 1 && uses[slot].empty() && !m_parsed.state.entries[slot] &&
                m_outcome.changed(m_parsed.keys[slot]))
                uses[slot] = m_creations;
        }
    }

    EntryUses uses;

private:
    template <typename Key>
    void add_to(const std::map<Key, size_t>& slots, const Key& key, const EntryUse& use) {
        if (const auto slot = slots.find(key); slot != slots.end())
            uses[slot->second].push_back(use);
    }

    /// That which it ran before the call, and that which it runs after.
    void add_to_code_of(const std::string& contract, const EntryUse& use) {
        const auto slot = m_instances.find(contract);
        if (slot == m_instances.end()) return;
        const Bytes& key = m_parsed.keys[slot->second];
        std::set<std::string> hashes;
        for (const auto& entry : {m_parsed.state.entries[slot->second], m_outcome.changed(key)}) {
            if (const auto hash = entry ? executable_of(key, *entry) : std::nullopt)
                hashes.insert(to_hex(*hash));
        }
        for (const record::Contract& ran : m_record.contracts) {
            if (ran.address == contract && ran.code != record::no_code)
                hashes.insert(m_record.codes[ran.code].hash);
        }
        for (const std::string& hash : hashes) add_to(m_codes, hash, use);
    }

    void add_entered(const Implied& implied, const EntryUse& read, const EntryUse& write) {
        const record::Contract& contract = m_record.contracts[implied.moment.contract];
        const auto instance = m_instances.find(contract.address);
        if (instance == m_instances.end()) return;
        const auto& before = m_parsed.state.entries[instance->second];
        if (!before && implied.creator != record::root_node) {
            uses[instance->second].push_back(
                {EntryUse::Kind::write, implied.creator, write.first_time, write.last_time});
        }
        uses[instance->second].push_back(read);
        if (contract.code != record::no_code) {
            add_to(m_codes, m_record.codes[contract.code].hash, read);
        } else if (before && !m_of_signers.empty()) {
            add_asset_call(implied, *before, read, write);
        }
    }

    /// An asset contract keeps an account's balance in its trustline, or in the account for XLM.
    void add_asset_call(const Implied& call, const LedgerEntry& instance, const EntryUse& read,
                        const EntryUse& write) {
        const std::string& address = m_record.contracts[call.moment.contract].address;
        const auto [known, is_new] = m_symbols.try_emplace(address);
        if (is_new) known->second = asset_symbol(m_parsed.run.ledger, address).value_or("");
        const bool has_spender = call.function.ends_with("_from") && !call.addresses.empty();
        const auto holders = std::span(call.addresses).subspan(has_spender ? 1 : 0);
        for (const size_t slot : m_of_signers) {
            const KeyParts& parts = m_parsed.key_parts[slot];
            if (parts.kind != KeyKind::classic) continue;
            const bool is_balance = (parts.asset.empty() ? "XLM" : parts.asset) == known->second;
            // An account counts its trustlines.
            const bool is_counted = call.function == "trust" && parts.asset.empty();
            if ((is_balance || is_counted) && is_among(parts.owner, holders)) {
                uses[slot].push_back(changes_balances(call.function) ? write : read);
            } else if (parts.asset.empty() && !parts.owner.empty() &&
                       changes_balances(call.function) &&
                       as_text(*instance.xdr).find(parts.owner) != std::string_view::npos) {
                // The issuer, which the asset's name has.
                uses[slot].push_back(read);
            }
        }
    }

    void add_asked_about(const Implied& implied, const EntryUse& read, const EntryUse& write) {
        add_to(m_instances, implied.addresses.front(), read);
        for (const size_t slot : m_of_signers) {
            const KeyParts& parts = m_parsed.key_parts[slot];
            if (parts.owner != implied.addresses.front() || !parts.asset.empty()) continue;
            if (parts.kind == KeyKind::classic) {
                // The source signs the transaction, so its account is not read for a signature.
                if (implied.kind == Implied::Kind::looked_up || has_nonce(parts.owner))
                    uses[slot].push_back(read);
            } else if (implied.kind == Implied::Kind::authorised && uses[slot].empty()) {
                // The first check spends the nonce, and covers the calls under it.
                uses[slot].push_back(write);
            }
        }
    }

    [[nodiscard]] bool has_nonce(const std::string& owner) const {
        return std::ranges::any_of(m_of_signers, [&](size_t slot) {
            const KeyParts& parts = m_parsed.key_parts[slot];
            return parts.kind != KeyKind::classic && parts.owner == owner;
        });
    }

    const ParsedCase& m_parsed;
    const Outcome& m_outcome;
    const record::Record& m_record;
    /// Slots: by key, by a contract's address, and by the code's hash in hex.
    std::map<Bytes, size_t> m_slots;
    std::map<std::string, size_t> m_instances;
    std::map<std::string, size_t> m_codes;
    /// Those of accounts, trustlines and nonces.
    std::vector<size_t> m_of_signers;
    std::map<std::string, std::string> m_symbols;
    std::vector<EntryUse> m_creations;
};

}  // namespace

void ImpliedUses::add(Use use, Bytes address) {
    if (m_uses.size() < StorageLog::max_accesses &&
        m_seen.emplace(use.moment.node, use.handles, address).second) {
        if (!address.empty()) use.addresses.push_back(read_value(address).text);
        m_uses.push_back(std::move(use));
    }
}

void ImpliedUses::entered(const Moment& moment, std::string_view asset_function,
                          std::span<const uint32_t> handles) {
    Use use{.moment = moment, .creator = m_creator, .function = std::string(asset_function)};
    if (!asset_function.empty()) use.handles.assign(handles.begin(), handles.end());
    add(std::move(use));
}

void ImpliedUses::asked_about(ByteView address, std::string_view function, const Moment& moment) {
    const auto kind =
        function == "get_address_executable" ? Use::Kind::looked_up : Use::Kind::authorised;
    if (!address.empty()) add({kind, moment}, to_bytes(address));
}

void ImpliedUses::called(std::string_view function, const Moment& moment) {
    if (function.starts_with("create_")) {
        m_creator = moment.node;
        add({Use::Kind::created, moment});
    }
    if (function == "upload_wasm") add({Use::Kind::uploaded, moment});
    if (function.starts_with("update_current_contract")) add({Use::Kind::upgraded, moment});
}

void ImpliedUses::read_arguments(const hosts::Objects& objects) {
    for (Use& use : m_uses) {
        for (const uint32_t handle : use.handles) {
            if (handle == 0) continue;
            const auto value = read_host_value(objects, val::object(handle));
            if (value && value->kind == Value::Kind::address) use.addresses.push_back(value->text);
        }
    }
}

EntryUses find_entry_uses(const ParsedCase& parsed, const Outcome& outcome,
                          const record::Record& record, std::span<const KeyUse> keys,
                          const ImpliedUses& implied) {
    UseFinder finder(parsed, outcome, record);
    for (const Implied& use : implied.uses()) finder.add(use);
    for (const KeyUse& key : keys) finder.add(key);
    finder.add_unentered_instances();
    for (std::vector<EntryUse>& uses : finder.uses)
        std::ranges::stable_sort(uses, {}, &EntryUse::first_time);
    return std::move(finder.uses);
}

}  // namespace costprof::soroban::host

#include "soroban/host/entry_table.hpp"

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

using Change = record::Entry::Change;

std::string short_hash(const Hash& hash) {
    constexpr size_t digits = 8;
    return to_hex(hash).substr(0, digits);
}

bool has_other_content(const EntrySides& sides) {
    if (!sides.before || !sides.after) return sides.before || sides.after;
    return sides.before->xdr != sides.after->xdr && *sides.before->xdr != *sides.after->xdr;
}

class EntryDescriber {
public:
    EntryDescriber(const ParsedCase& parsed, const Outcome& outcome, const Directory& directory,
                   const record::Record& record)
        : m_parsed(parsed),
          m_succeeded(outcome.result.has_value()),
          m_directory(directory),
          m_record(record),
          m_sides(sides_of_entries(parsed, outcome)) {}

    [[nodiscard]] record::Entry describe(size_t slot) const {
        const KeyParts& parts = m_parsed.key_parts[slot];
        const auto& [before, after] = m_sides[slot];
        record::Entry entry{.contract = owner_of(parts),
                            .key = key_text(parts),
                            .change = change_of(slot),
                            .bytes_before = before ? before->xdr->size() : 0,
                            .bytes = after ? after->xdr->size() : 0,
                            .ttl_before = ttl_of(before),
                            .ttl = ttl_of(after)};
        if (m_parsed.is_restored(slot)) {
            entry.ttl_before.reset();
            if (!m_succeeded) entry.ttl.reset();
        }
        if (has_other_content(m_sides[slot])) entry.values = changed_values(slot);
        return entry;
    }

private:
    [[nodiscard]] std::optional<uint32_t> ttl_of(const std::optional<LedgerEntry>& entry) const {
        if (!entry || !entry->live_until) return std::nullopt;
        return *entry->live_until - m_parsed.run.ledger.info.sequence;
    }

    [[nodiscard]] Change change_of(size_t slot) const {
        const auto& [before, after] = m_sides[slot];
        if (!m_succeeded || (!before && !after)) return Change::read;
        if (!after) return Change::removed;
        if (!before) return Change::created;
        if (m_parsed.is_restored(slot)) return Change::restored;
        if (m_parsed.is_writable(slot)) return Change::updated;
        return before->live_until == after->live_until ? Change::read : Change::extended;
    }

    [[nodiscard]] std::string owner_of(const KeyParts& parts) const {
        if (parts.kind != KeyKind::code) return show_address(parts.owner, m_directory.names());
        const std::string hash = to_hex(parts.code_hash);
        for (const record::Contract& contract : m_record.contracts) {
            if (contract.code != record::no_code && m_record.codes[contract.code].hash == hash)
                return contract.name;
        }
        for (size_t slot = 0; slot < m_sides.size(); ++slot) {
            const auto& instance = m_sides[slot].after;
            if (instance && executable_of(m_parsed.keys[slot], *instance) == parts.code_hash)
                return show_address(m_parsed.key_parts[slot].owner, m_directory.names());
        }
        return short_hash(parts.code_hash);
    }

    [[nodiscard]] std::string key_text(const KeyParts& parts) const {
        if (parts.kind == KeyKind::code) return "code";
        if (parts.kind == KeyKind::classic)
            return parts.asset.empty() ? "account" : printable(parts.asset) + " trustline";
        if (parts.data_key.kind == Value::Kind::instance_key) return "instance";
        if (parts.data_key.kind == Value::Kind::nonce) return "nonce";
        return (parts.kind == KeyKind::temporary_data ? "temporary " : "persistent ") +
               show_value(parts.data_key, m_directory.names());
    }

    [[nodiscard]] std::string shown(const Value& value, const KeyParts& parts) const {
        return show_typed(value, nullptr, m_directory.spec_at(parts.owner), m_directory.names());
    }

    [[nodiscard]] std::vector<record::ValueChange> changed_values(size_t slot) const {
        const KeyParts& parts = m_parsed.key_parts[slot];
        if (parts.kind == KeyKind::code || parts.data_key.kind == Value::Kind::nonce) return {};
        if (parts.data_key.kind == Value::Kind::instance_key) return changes_in_instance(slot);
        const auto text = [&](const std::optional<LedgerEntry>& entry) -> std::string {
            if (!entry) return "";
            return parts.kind == KeyKind::classic
                       ? "balance " + std::to_string(classic_balance(*entry->xdr))
                       : shown(entry_value(*entry->xdr), parts);
        };
        return {{"", text(m_sides[slot].before), text(m_sides[slot].after)}};
    }

    [[nodiscard]] std::vector<record::ValueChange> changes_in_instance(size_t slot) const {
        const KeyParts& parts = m_parsed.key_parts[slot];
        const auto& [before, after] = m_sides[slot];
        const auto code_of = [&](const std::optional<LedgerEntry>& entry) {
            const auto hash = entry ? executable_of(m_parsed.keys[slot], *entry) : std::nullopt;
            return hash ? short_hash(*hash) : "";
        };
        std::vector<record::ValueChange> changes;
        if (code_of(before) != code_of(after))
            changes.push_back({"(code)", code_of(before), code_of(after)});
        const auto text = [&](const Bytes& value) {
            return value.empty() ? "" : shown(read_value(value), parts);
        };
        for (const auto& [key, sides] : changed_instance_keys(m_sides[slot])) {
            changes.push_back(
                {show_value(key, m_directory.names()), text(sides.first), text(sides.second)});
        }
        return changes;
    }

    const ParsedCase& m_parsed;
    bool m_succeeded;
    const Directory& m_directory;
    const record::Record& m_record;
    std::vector<EntrySides> m_sides;
};

}  // namespace

std::vector<EntrySides> sides_of_entries(const ParsedCase& parsed, const Outcome& outcome) {
    std::map<std::string_view, const LedgerChange*> changes;
    for (const LedgerChange& change : outcome.changes) changes[as_text(change.key)] = &change;
    std::vector<EntrySides> sides;
    sides.reserve(parsed.keys.size());
    for (size_t slot = 0; slot < parsed.keys.size(); ++slot) {
        const auto& before = parsed.state.entries[slot];
        const auto change = changes.find(as_text(parsed.keys[slot]));
        sides.push_back({before, change == changes.end() ? before : change->second->entry});
    }
    return sides;
}

std::map<Bytes, std::pair<Bytes, Bytes>> changed_instance_keys(const EntrySides& instance) {
    std::map<Bytes, std::pair<Bytes, Bytes>> values;
    if (instance.before) {
        for (auto& [key, value] : instance_storage(*instance.before->xdr))
            values[key].first = std::move(value);
    }
    if (instance.after) {
        for (auto& [key, value] : instance_storage(*instance.after->xdr))
            values[key].second = std::move(value);
    }
    std::erase_if(values, [](const auto& item) { return item.second.first == item.second.second; });
    return values;
}

void describe_entries(const ParsedCase& parsed, const Outcome& outcome, const Directory& directory,
                      record::Record& record) {
    const EntryDescriber describer(parsed, outcome, directory, record);
    for (size_t slot = 0; slot < parsed.keys.size(); ++slot)
        record.entries.push_back({describer.describe(slot)});
}

}  // namespace costprof::soroban::host

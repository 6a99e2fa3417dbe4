#include "soroban/host/fee_placement.hpp"

#include <algorithm>
#include <numeric>

#include "soroban/host/entry_table.hpp"
#include "soroban/host/fixed_costs.hpp"
#include "support/apportion.hpp"

namespace costprof::soroban::host {
namespace {

using record::NodeId;
using Amounts = std::vector<uint64_t>;

/// What one entry owes.
struct EntryBill {
    uint64_t read = 0;
    uint64_t write = 0;
    hosts::Rent rent{};
};

std::vector<EntryBill> bill_entries(const ParsedCase& parsed, const Invoked& invoked,
                                    const FeeParts& fee, const record::Record& record) {
    const size_t count = parsed.keys.size();
    std::vector<EntryBill> bills(count);
    const auto share = [&](uint64_t amount, uint64_t EntryBill::* owed, auto weight_of) {
        Amounts weights(count);
        for (size_t slot = 0; slot < count; ++slot) weights[slot] = weight_of(slot);
        const Amounts shares = apportion(amount, weights);
        for (size_t slot = 0; slot < count; ++slot) bills[slot].*owed += shares[slot];
    };
    const DeclaredResources& declared = parsed.transaction.resources;
    share(fee.read_entries, &EntryBill::read, [&](size_t slot) {
        // A key that is declared archived pays for a read, even if it is live after all.
        return parsed.is_on_disk(slot) ||
               std::ranges::count(declared.archived, slot - declared.read_only.size()) != 0;
    });
    share(fee.read_bytes, &EntryBill::read, [&](size_t slot) {
        return parsed.is_on_disk(slot) ? record.entries[slot].fact.bytes_before : 0;
    });
    share(fee.write_entries, &EntryBill::write,
          [&](size_t slot) { return parsed.is_writable(slot); });
    share(fee.write_bytes, &EntryBill::write, [&](size_t slot) {
        return parsed.is_writable(slot) ? record.entries[slot].fact.bytes : 0;
    });
    std::multimap<Bytes, hosts::Rent> unpaid = invoked.rents;
    for (size_t slot = 0; slot < count && fee.rent != 0; ++slot) {
        if (const auto rent = unpaid.extract(parsed.keys[slot])) bills[slot].rent = rent.mapped();
    }
    return bills;
}

/// Places the bill of one entry. What no node is known to have caused goes to the footprint.
class EntryPayers {
public:
    EntryPayers(const ParsedCase& parsed, size_t slot, std::span<const EntryUse> uses,
                record::Record& record)
        : m_parsed(parsed),
          m_slot(slot),
          m_uses(uses),
          m_record(record),
          m_entry(record.entries[slot].fact),
          m_noun(m_entry.key == "code" || m_entry.key == "instance" ? m_entry.key : "entry") {}

    void place(const EntryBill& bill, const EntrySides& sides) {
        const uint64_t for_size = bill.rent.fee - bill.rent.for_extension;
        const EntryUse* first = m_uses.empty() ? nullptr : m_uses.data();
        if (m_parsed.is_restored(m_slot)) {
            charge(first, "restore", bill.read + bill.write + for_size);
        } else {
            charge(first, "read", bill.read);
            charge(writer(), "write", bill.write);
            charge_growth(for_size, sides);
        }
        const EntryUse* extension = bill.rent.for_extension != 0 ? extender() : nullptr;
        charge(extension, "extension", bill.rent.for_extension);
        if (extension != nullptr) m_record.entries[m_slot].extender = extension->node;
        m_entry.rent = bill.rent.fee;
        m_entry.rent_bytes = bill.rent.bytes;

        const auto most = std::ranges::max_element(m_paid, {}, &Paid::value_type::second);
        if (most != m_paid.end()) {
            m_record.entries[m_slot].node = most->first;
        } else if (first != nullptr) {
            m_record.entries[m_slot].node = first->node;
        }
    }

private:
    using Paid = std::map<NodeId, uint64_t>;

    void charge(const EntryUse* payer, std::string_view what, uint64_t amount) {
        if (amount == 0) return;
        const NodeId node = payer != nullptr
                                ? payer->node
                                : m_record.part(transaction_node(m_record), parts::footprint);
        m_record.add_fee(node, m_noun + " " + std::string(what), amount);
        m_entry.fee += amount;
        m_paid[node] += amount;
    }

    /// The first whose write was kept, else the first.
    [[nodiscard]] const EntryUse* writer() const {
        const EntryUse* found = nullptr;
        for (const EntryUse& use : m_uses) {
            if (use.kind != EntryUse::Kind::write) continue;
            if (!use.is_rolled_back) return &use;
            if (found == nullptr) found = &use;
        }
        return found;
    }

    [[nodiscard]] const EntryUse* last_writer(const Bytes& instance_key) const {
        const EntryUse* last = nullptr;
        for (const EntryUse& use : m_uses) {
            if (use.kind == EntryUse::Kind::write && !use.is_rolled_back &&
                use.instance_key == instance_key && (!last || use.last_time > last->last_time))
                last = &use;
        }
        return last != nullptr ? last : writer();
    }

    /// The first that asked for as much as the entry got, else the last.
    [[nodiscard]] const EntryUse* extender() const {
        const LedgerInfo& ledger = m_parsed.run.ledger.info;
        const bool is_temporary = m_parsed.key_parts[m_slot].kind == KeyKind::temporary_data;
        const uint32_t had = m_entry.ttl_before.value_or(
            (is_temporary ? ledger.min_temp_entry_ttl : ledger.min_persistent_entry_ttl) - 1);
        const EntryUse* found = nullptr;
        for (const EntryUse& use : m_uses) {
            if (use.kind != EntryUse::Kind::extend || use.is_rolled_back) continue;
            if (use.threshold >= had && use.extend_to >= m_entry.ttl) return &use;
            found = &use;
        }
        // The host itself gives a nonce the lifetime of its signature.
        return found != nullptr ? found : writer();
    }

    /// Within an instance, each key pays for the bytes that it added.
    void charge_growth(uint64_t rent, const EntrySides& sides) {
        if (rent == 0) return;
        std::vector<const EntryUse*> payers{last_writer({})};
        Amounts added{m_entry.bytes - std::min(m_entry.bytes, m_entry.bytes_before)};
        if (m_noun == "instance") {
            for (const auto& [key, values] : changed_instance_keys(sides)) {
                const auto& [before, after] = values;
                if (after.size() <= before.size()) continue;
                payers.push_back(last_writer(key));
                added.push_back(after.size() - before.size() + (before.empty() ? key.size() : 0));
                added.front() -= std::min(added.front(), added.back());
            }
        }
        if (added.size() == 1) added.front() = 1;
        const Amounts shares = apportion(rent, added);
        for (size_t index = 0; index < payers.size(); ++index)
            charge(payers[index], "rent", shares[index]);
    }

    const ParsedCase& m_parsed;
    size_t m_slot;
    std::span<const EntryUse> m_uses;
    record::Record& m_record;
    record::Entry& m_entry;
    std::string m_noun;
    Paid m_paid;
};

void place_events(const Outcome& outcome, uint64_t fee, std::span<const NodeId> emitters,
                  record::Record& record) {
    Amounts sizes;
    for (const Bytes& event : outcome.events) sizes.push_back(event.size());
    sizes.push_back(outcome.result ? outcome.result->size() : 0);
    const Amounts shares = apportion(fee, sizes);
    const NodeId transaction = transaction_node(record);
    const bool are_known = emitters.size() == outcome.events.size();
    for (size_t index = 0; index < outcome.events.size(); ++index)
        record.add_fee(are_known ? emitters[index] : transaction, "event bytes", shares[index]);
    record.add_fee(transaction, "result", shares.back());
}

/// History is also paid for a result of a fixed size, which goes with the rest of the envelope.
void place_envelope(const ParsedCase& parsed, const FeeParts& fee, record::Record& record) {
    constexpr auto names = std::to_array<std::string_view>(
        {"signatures", parts::footprint, parts::authorisation, parts::arguments, "envelope"});
    constexpr uint64_t result_bytes = 300;
    const auto size_of = [](const std::vector<Bytes>& values) {
        uint64_t size = 0;
        for (const Bytes& value : values) size += value.size();
        return size;
    };
    const Transaction& transaction = parsed.transaction;
    Amounts sizes{transaction.signature_bytes, size_of(parsed.keys), size_of(transaction.auth),
                  transaction.host_function.size()};
    sizes.push_back(transaction.size_bytes - std::reduce(sizes.begin(), sizes.end()));
    const Amounts for_size = apportion(fee.size, sizes);
    sizes.back() += result_bytes;
    const Amounts for_history = apportion(fee.history, sizes);
    for (size_t index = 0; index < names.size(); ++index)
        record.add_fee(transaction_node(record), names.at(index),
                       for_size[index] + for_history[index]);
}

}  // namespace

void place_fee(const ParsedCase& parsed, const Invoked& invoked, const FeeParts& fee,
               const FeePayers& payers, record::Record& record) {
    const std::vector<EntryBill> bills = bill_entries(parsed, invoked, fee, record);
    const std::vector<EntrySides> sides = sides_of_entries(parsed, invoked.outcome);
    for (size_t slot = 0; slot < bills.size(); ++slot) {
        const auto uses =
            payers.entries.empty() ? std::span<const EntryUse>() : std::span(payers.entries[slot]);
        EntryPayers(parsed, slot, uses, record).place(bills[slot], sides[slot]);
    }
    place_events(invoked.outcome, fee.events, payers.events, record);
    place_envelope(parsed, fee, record);
    record.add_fee(transaction_node(record), unused_fee_title, fee.unused);
}

}  // namespace costprof::soroban::host

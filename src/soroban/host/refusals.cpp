#include "soroban/host/refusals.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

std::string entry_title(const record::Entry& entry) {
    return fmt::format("[{}] {}", entry.contract, entry.key);
}

/// How much of a resource one key of the footprint takes.
uint64_t taken_by_entry(std::string_view resource, const ParsedCase& parsed, size_t slot,
                        const record::Entry& entry) {
    const KeyKind kind = parsed.key_parts[slot].kind;
    const bool is_data = kind == KeyKind::persistent_data || kind == KeyKind::temporary_data;
    const uint64_t size = std::max(entry.bytes, entry.bytes_before);
    const bool is_written = parsed.is_writable(slot);
    const bool is_read = parsed.is_on_disk(slot);
    const std::map<std::string_view, uint64_t> amounts{
        {"footprint_entries", 1},
        {"transaction_bytes", parsed.keys[slot].size()},
        {"disk_read_entries", is_read ? 1 : 0},
        {"disk_read_bytes", is_read ? entry.bytes_before : 0},
        {"write_entries", is_written ? 1 : 0},
        {"write_bytes", is_written ? entry.bytes : 0},
        {"code_bytes", kind == KeyKind::code ? size : 0},
        {"entry_bytes", is_data ? size : 0},
        {"key_bytes", is_data ? parsed.keys[slot].size() : 0}};
    return amounts.contains(resource) ? amounts.at(resource) : 0;
}

class RefusalFinder {
public:
    RefusalFinder(const ParsedCase& parsed, const Outcome& outcome, const FeePayers& payers,
                  record::Record& record)
        : m_parsed(parsed), m_outcome(outcome), m_payers(payers), m_record(record) {}

    void check_footprint() {
        std::set<Bytes> seen;
        for (size_t slot = 0; slot < m_parsed.keys.size(); ++slot) {
            if (seen.insert(m_parsed.keys[slot]).second) continue;
            add("duplicate_key",
                fmt::format("its footprint has {} twice, which makes the transaction invalid",
                            entry_title(m_record.entries[slot].fact)));
            return;
        }
    }

    void check(const record::Resource& resource) {
        if (resource.used > resource.limit) {
            const bool is_of_one = resource.key == "code_bytes" || resource.key == "entry_bytes" ||
                                   resource.key == "key_bytes";
            is_of_one ? refuse_largest(resource) : refuse_sum(resource);
        } else if (resource.key == "cpu") {
            check_declared_instructions(resource);
        }
    }

private:
    void add(std::string kind, std::string message, record::NodeId node = record::root_node) {
        m_record.refusals.push_back({{std::move(kind), std::move(message)}, node});
    }

    void check_declared_instructions(const record::Resource& cpu) {
        const DeclaredResources& declared = m_parsed.transaction.resources;
        const bool is_simulated = declared.resource_fee != 0;
        const uint64_t amount = is_simulated ? declared.instructions : cpu.padded.value_or(0);
        if (amount <= cpu.limit) return;
        add("padded_cpu", fmt::format("it needs {} instructions, but {} {}, and the limit is {}",
                                      with_commas(cpu.used),
                                      is_simulated ? "declares" : "simulation pads them to",
                                      with_commas(amount), with_commas(cpu.limit)));
    }

    [[nodiscard]] uint64_t taken(const record::Resource& resource, size_t slot) const {
        return taken_by_entry(resource.key, m_parsed, slot, m_record.entries[slot].fact);
    }

    void refuse_largest(const record::Resource& resource) {
        size_t largest = 0;
        for (size_t slot = 1; slot < m_parsed.keys.size(); ++slot) {
            if (taken(resource, slot) > taken(resource, largest)) largest = slot;
        }
        const record::EntryAtNode& entry = m_record.entries[largest];
        add(resource.key,
            fmt::format("{}{} has {} bytes, and the limit is {}",
                        resource.key == "key_bytes" ? "the key of " : "", entry_title(entry.fact),
                        with_commas(resource.used), with_commas(resource.limit)),
            entry.node);
    }

    /// Blames the node that took most of it.
    void refuse_sum(const record::Resource& resource) {
        std::map<record::NodeId, uint64_t> shares;
        for (size_t slot = 0; slot < m_parsed.keys.size(); ++slot)
            shares[m_record.entries[slot].node] += taken(resource, slot);
        std::string remark;
        const auto add_lineless = [&](std::string_view what, uint64_t bytes) {
            shares[record::root_node] += bytes;
            if (bytes > resource.used / 2)
                remark = fmt::format("; {} of them are {}", with_commas(bytes), what);
        };
        if (resource.key == "events_bytes") {
            const bool are_known = m_payers.events.size() == m_outcome.events.size();
            for (size_t index = 0; are_known && index < m_outcome.events.size(); ++index)
                shares[m_payers.events[index]] += m_outcome.events[index].size();
            add_lineless("the result", m_outcome.result.value_or(Bytes()).size());
        } else if (resource.key == "transaction_bytes") {
            add_lineless("arguments", m_parsed.transaction.host_function.size());
            uint64_t authorisations = 0;
            for (const Bytes& entry : m_parsed.transaction.auth) authorisations += entry.size();
            add_lineless("authorisations", authorisations);
        }
        const auto most =
            std::ranges::max_element(shares, {}, [](const auto& share) { return share.second; });
        add(resource.key,
            fmt::format("it needs {} {}, and the limit is {}{}", with_commas(resource.used),
                        resource.title, with_commas(resource.limit), remark),
            most != shares.end() && most->second != 0 ? most->first : record::root_node);
    }

    const ParsedCase& m_parsed;
    const Outcome& m_outcome;
    const FeePayers& m_payers;
    record::Record& m_record;
};

}  // namespace

void add_refusals(const ParsedCase& parsed, const Outcome& outcome, const FeePayers& payers,
                  record::Record& record) {
    RefusalFinder finder(parsed, outcome, payers, record);
    finder.check_footprint();
    if (record.failure) return;
    for (const record::Resource& resource : record.facts.resources) finder.check(resource);
}

}  // namespace costprof::soroban::host

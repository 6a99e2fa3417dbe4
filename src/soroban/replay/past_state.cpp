#include "soroban/replay/past_state.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/key_text.hpp"

namespace costprof::soroban {
namespace {

/// Adds one warning that lists the keys, if there are any.
void warn_of_keys(std::vector<std::string>& warnings, std::string heading,
                  const std::vector<Bytes>& keys) {
    constexpr size_t most_listed = 20;
    if (keys.empty()) {
        return;
    }
    for (const Bytes& key : std::span(keys).first(std::min(keys.size(), most_listed))) {
        heading += "\n  " + describe_key(key);
    }
    if (keys.size() > most_listed) {
        heading += fmt::format("\n  and {} more", keys.size() - most_listed);
    }
    warnings.push_back(std::move(heading));
}

bool is_marked_for_restoring(const DeclaredResources& resources, const Bytes& key) {
    return std::ranges::any_of(resources.archived, [&](uint32_t index) {
        return index < resources.read_write.size() && resources.read_write[index] == key;
    });
}

class Rewinder {
public:
    Rewinder(Ledger& ledger, const DeclaredResources& resources, const Receipt& receipt)
        : m_ledger(ledger), m_resources(resources), m_receipt(receipt) {}

    std::vector<std::string> run() {
        for (const Bytes& key : m_resources.footprint()) {
            rewind_content(key);
            if (const auto found = m_ledger.entries.find(key);
                found != m_ledger.entries.end() && key_kind(key) != KeyKind::classic) {
                rewind_lifetime(key, found->second);
            }
        }
        undo_upgrade();
        warn_of_keys(m_warnings,
                     fmt::format("these entries were modified in or after ledger {}, so the "
                                 "transaction may have seen other values:",
                                 m_receipt.ledger),
                     m_modified);
        warn_of_keys(m_warnings,
                     "these entries have been archived since, and are taken to have been live:",
                     m_archived_since);
        return m_warnings;
    }

private:
    void rewind_content(const Bytes& key) {
        auto& entries = m_ledger.entries;
        const auto before = m_receipt.entries_before.find(key);
        if (before != m_receipt.entries_before.end()) {
            if (before->second) {
                entries[key].xdr = before->second;
            } else {
                entries.erase(key);
            }
        } else if (is_written_after(key, m_receipt.ledger) && is_nonce(key)) {
            entries.erase(key);  // a nonce is written once, so a later attempt spent it
        } else if (is_written_after(key, m_receipt.ledger - 1)) {
            m_modified.push_back(key);
        }
    }

    void rewind_lifetime(const Bytes& key, LedgerEntry& entry) {
        const auto before = m_receipt.lifetimes_before.find(sha256(key));
        if (before != m_receipt.lifetimes_before.end()) {
            entry.live_until = before->second;
        } else if (m_receipt.entries_before.contains(key)) {
            entry.live_until = std::max(entry.live_until.value_or(0), m_receipt.ledger);
        } else if (is_marked_for_restoring(m_resources, key) && !m_receipt.succeeded()) {
            // A failure restores nothing, so a later transaction that wrote it restored it.
            entry.live_until = is_written_after(key, m_receipt.ledger) ? 0 : entry.live_until;
        } else if (is_archived(key, entry, m_receipt.ledger) &&
                   m_receipt.result.name != "entry_archived") {
            entry.live_until = m_receipt.ledger;
            m_archived_since.push_back(key);
        }
    }

    [[nodiscard]] bool is_written_after(const Bytes& key, uint32_t sequence) const {
        const auto found = m_ledger.entries.find(key);
        return found != m_ledger.entries.end() &&
               entry_last_modified(*found->second.xdr) > sequence;
    }

    [[nodiscard]] bool is_modified(const Bytes& key) const {
        return std::ranges::count(m_modified, key) != 0;
    }

    /// A contract that failed is often upgraded next. The footprint still names its old code.
    void undo_upgrade() {
        const std::vector<Bytes> footprint = m_resources.footprint();
        std::vector<Bytes> unused_code;
        std::ranges::copy_if(footprint, std::back_inserter(unused_code), [&](const Bytes& key) {
            return key_kind(key) == KeyKind::code && !is_code_in_use(m_ledger, footprint, key);
        });
        std::vector<Bytes> upgraded;
        std::ranges::copy_if(footprint, std::back_inserter(upgraded), [&](const Bytes& key) {
            const auto code = executable_of(m_ledger, key);
            return code && std::ranges::count(footprint, code_key(*code)) == 0 &&
                   (is_modified(key) || is_modified(key_that_names_code(m_ledger, key)));
        });
        if (unused_code.size() != 1) {
            return;
        }
        for (const Bytes& instance : upgraded) {
            const Bytes holder = key_that_names_code(m_ledger, instance);
            const Hash old_code = read_key(unused_code[0]).code_hash;
            if (holder != instance && is_modified(holder)) {
                set_referenced_code(m_ledger.entries.at(holder), old_code);
            } else {
                set_executable(m_ledger.entries.at(instance), old_code);
            }
            m_warnings.push_back(fmt::format("the {} has been upgraded since; it runs the {} again",
                                             describe_key(instance), describe_key(unused_code[0])));
        }
    }

    Ledger& m_ledger;
    const DeclaredResources& m_resources;
    const Receipt& m_receipt;
    std::vector<Bytes> m_modified;
    std::vector<Bytes> m_archived_since;
    std::vector<std::string> m_warnings;
};

}  // namespace

std::vector<std::string> rewind(Ledger& ledger, const DeclaredResources& resources,
                                const Receipt& receipt) {
    return Rewinder(ledger, resources, receipt).run();
}

std::vector<std::string> absent_entries(const Ledger& ledger, const DeclaredResources& resources,
                                        const std::optional<Receipt>& receipt) {
    std::vector<Bytes> missing;
    std::vector<Bytes> archived;
    for (const Bytes& key : resources.footprint()) {
        const auto found = ledger.entries.find(key);
        if (found == ledger.entries.end()) {
            if (!is_nonce(key) && !(receipt && receipt->entries_before.contains(key))) {
                missing.push_back(key);
            }
        } else if (is_archived(key, found->second, ledger.info.sequence)) {
            archived.push_back(key);
        }
    }
    std::vector<std::string> warnings;
    warn_of_keys(warnings,
                 "these entries of the footprint are missing, so the call finds none:", missing);
    warn_of_keys(warnings, "these entries of the footprint are archived:", archived);
    return warnings;
}

}  // namespace costprof::soroban

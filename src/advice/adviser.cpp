#include "advice/adviser.hpp"

#include <set>

#include "soroban/host/fees.hpp"
#include "soroban/xdr/keys.hpp"

namespace costprof::advice {
namespace {

/// After a change, a transaction is simulated afresh, so what it declared in vain is no saving.
Savings needs_of(const record::Cost& totals, const std::vector<record::FeePart>& fee) {
    Savings needs{totals.cpu, totals.memory};
    for (const record::FeePart& part : fee) {
        if (part.title != soroban::host::unused_fee_title) needs.fee += part.amount;
    }
    return needs;
}

using Changes = std::map<Bytes, std::pair<Bytes, std::optional<uint32_t>>>;

Changes changes_kept(const soroban::Outcome& outcome, const soroban::Ledger& ledger, Keeps keeps) {
    Changes changes;
    for (const auto& [key, entry] : outcome.changes) {
        if (keeps == Keeps::all_but_instances &&
            soroban::read_key(key).data_key.kind == soroban::Value::Kind::instance_key)
            continue;
        if (!entry) {
            changes[key];
        } else if (keeps != Keeps::all_but_lifetimes) {
            changes[key] = {*entry->xdr, entry->live_until};
        } else if (!ledger.entries.contains(key) || *ledger.entries.at(key).xdr != *entry->xdr) {
            changes[key].first = *entry->xdr;
        }
    }
    return changes;
}

}  // namespace

Adviser::Adviser(const soroban::PreparedCase& call, const profile::Resolved& resolved,
                 bool is_in_suite, StopToken stop)
    : m_call(call),
      m_resolved(resolved),
      m_stop(std::move(stop)),
      m_whole(needs_of(record().totals, record().facts.fee)) {
    const std::string called =
        is_in_suite ? "" : soroban::read_transaction(call.made().transaction).contract;
    for (record::ContractId id = 0; id < record().contracts.size(); ++id) {
        const record::Contract& contract = record().contracts[id];
        m_is_users.push_back(
            contract.code != record::no_code && !record().codes[contract.code].is_generated &&
            (contract.address == called || !record().codes[contract.code].file.empty() ||
             symbols_of(id).detail() == symbols::Detail::dwarf));
    }
}

std::vector<record::ContractId> Adviser::users_modules() const {
    std::vector<record::ContractId> contracts;
    std::set<record::CodeId> seen;
    for (record::ContractId id = 0; id < m_is_users.size(); ++id) {
        if (is_users(id) && seen.insert(record().contracts[id].code).second)
            contracts.push_back(id);
    }
    return contracts;
}

uint64_t Adviser::cpu_of(const record::HostCall& call) const {
    const record::Node& node = record().node(call.node);
    return node.charged.cpu / node.calls;
}

bool Adviser::is_notable(const Savings& saves) const {
    const auto reaches = [](uint64_t saved, uint64_t whole, uint64_t percent, uint64_t least) {
        return saved >= least && 100 * saved >= percent * whole;
    };
    return reaches(saves.cpu, m_whole.cpu, 2, 20'000) ||
           reaches(saves.fee, m_whole.fee, 2, 1'000) ||
           reaches(saves.memory, m_whole.memory, 10, 100'000);
}

std::optional<Savings> Adviser::measure(Trial& trial, const soroban::Case* changed, Keeps keeps) {
    const soroban::Case& original = m_call.made();
    if (!m_outcome) m_outcome = m_call.outcome(m_stop);
    const auto [outcome, fee] = soroban::try_case(changed ? *changed : original, trial, m_stop);
    if (!outcome.result || outcome.result != m_outcome->result ||
        outcome.events != m_outcome->events ||
        changes_kept(outcome, original.ledger, keeps) !=
            changes_kept(*m_outcome, original.ledger, keeps)) {
        return std::nullopt;
    }
    const Savings needs = needs_of(outcome.totals, fee);
    const auto less = [](uint64_t was, uint64_t is) { return was - std::min(was, is); };
    return Savings{less(m_whole.cpu, needs.cpu), less(m_whole.memory, needs.memory),
                   less(m_whole.fee, needs.fee)};
}

bool Adviser::offer(std::string kind, std::string message, const std::optional<Savings>& saves,
                    profile::SourceLine line) {
    if (!saves || !is_notable(*saves)) return false;
    found.push_back({std::move(kind), std::move(message), *saves, true, line});
    return true;
}

}  // namespace costprof::advice

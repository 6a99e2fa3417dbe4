#include "soroban/capture/differences.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "soroban/ledger/contracts.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

constexpr size_t longest_differing_value = 160;

/// A native panic and a trap have other codes, and no caller can tell such codes apart.
bool is_same_failure(const HostError& native, const HostError& wasm, bool has_mock) {
    const auto is_distinct = [&](const HostError& error) {
        // A stub can only trap where its mock lacked an authorisation.
        return error.type == ErrorType::contract || error.type == ErrorType::budget ||
               (error.type == ErrorType::auth && !has_mock);
    };
    return native == wasm || (!is_distinct(native) && !is_distinct(wasm));
}

/// The host's record of a call; nothing for any other diagnostic event.
std::optional<Event> call_event(const Bytes& xdr) {
    if (as_text(xdr).find("fn_call") == std::string_view::npos) return std::nullopt;
    Event event = read_event(xdr);
    return event.is_diagnostic && event.has_topic("fn_call") ? std::optional(std::move(event))
                                                             : std::nullopt;
}

Hash callee_in(const Event& call) {
    return parse_hash(to_hex(as_bytes(call.topics.at(1).text)), "a contract's id");
}

/// A call between contracts, or an event.
struct Happening {
    std::string contract;
    std::vector<Value> head;
    Value data;

    bool operator==(const Happening&) const = default;
};

class DifferenceFinder {
public:
    DifferenceFinder(const CapturedCall& call, const Substitution& made, const Ledger& ran_on,
                     const Outcome& outcome)
        : m_call(call), m_made(made), m_ran_on(ran_on), m_outcome(outcome) {}

    std::vector<std::string> run() && {
        // All else follows from another ending.
        if (!compare_endings()) return std::move(m_found);
        compare_lists("call", calls_in_test(), calls_on_wasm());
        if (m_outcome.result) {
            compare_entries();
            compare_lists("event", own_events(m_call.events), own_events(m_outcome.events));
        }
        return std::move(m_found);
    }

private:
    [[nodiscard]] std::string show(const Value& value) const {
        return show_value(value, m_made.names, longest_differing_value);
    }

    void differ(std::string_view what, std::string_view in_test, std::string_view on_wasm) {
        m_found.push_back(fmt::format("{} {} in the test, and {} on Wasm", what, in_test, on_wasm));
    }

    /// Returns whether both succeeded, or both failed.
    bool compare_endings() {
        const CapturedFrame& own = m_call.frames.front();
        const bool constructs = own.function == constructor_name;
        const auto result = m_outcome.result ? m_made.as_in_test(*m_outcome.result) : Bytes();
        const auto ending = [&](const std::string& error, const Bytes& value) {
            if (!error.empty()) return "fails with " + error;
            return constructs ? "succeeds" : "returns " + show(read_value(value));
        };
        const bool is_same_kind = own.error.has_value() != m_outcome.result.has_value();
        // The host hides a constructor's own error, and gives the new address for its result.
        const bool is_same =
            is_same_kind &&
            (constructs ||
             (own.error ? m_outcome.error &&
                              is_same_failure(*own.error, *m_outcome.error, !m_made.mocks.empty())
                        : own.result == result));
        if (!is_same) {
            differ("it", ending(own.error ? own.error->text() : "", own.result),
                   ending(m_outcome.error_text(), result));
        }
        return is_same_kind;
    }

    /// As the host's diagnostic events have them.
    [[nodiscard]] std::vector<Happening> calls_in_test() const {
        std::vector<Happening> calls;
        for (const CapturedFrame& frame : m_call.frames) {
            if (frame.is_called_by_host()) continue;
            Value data{.kind =
                           frame.arguments.empty() ? Value::Kind::nothing : Value::Kind::vector};
            for (const Bytes& argument : frame.arguments)
                data.items.push_back(read_value(argument));
            if (data.items.size() == 1) data = Value(data.items.front());
            calls.push_back(call_of(frame.contract, frame.function, std::move(data)));
        }
        return calls;
    }

    static Happening call_of(const Hash& contract, const std::string& function, Value data) {
        data.xdr_type = 0;
        return {contract_address(contract),
                {{.kind = Value::Kind::symbol, .text = function}},
                std::move(data)};
    }

    [[nodiscard]] std::vector<Happening> calls_on_wasm() const {
        std::vector<Happening> calls;
        for (const Bytes& xdr : m_outcome.diagnostics) {
            auto event = call_event(m_made.as_in_test(xdr));
            if (!event || event->topics.at(2).text.starts_with("__")) continue;
            calls.push_back(
                call_of(callee_in(*event), event->topics.at(2).text, std::move(event->data)));
        }
        return calls;
    }

    /// A stub publishes none. The asset contract's and the host's change with the protocol.
    [[nodiscard]] std::vector<Happening> own_events(const std::vector<Bytes>& events) const {
        std::vector<Happening> own;
        for (const Bytes& xdr : events) {
            Bytes diagnostic{0, 0, 0, 1};
            diagnostic.insert(diagnostic.end(), xdr.begin(), xdr.end());
            Event event = read_event(m_made.as_in_test(std::move(diagnostic)));
            if (event.contract.empty() || event.has_topic("executable_update") ||
                m_made.mocks.contains(event.contract) ||
                asset_symbol(m_call.before, event.contract)) {
                continue;
            }
            own.push_back({event.contract, std::move(event.topics), std::move(event.data)});
        }
        return own;
    }

    void compare_lists(std::string_view noun, const std::vector<Happening>& in_test,
                       const std::vector<Happening>& on_wasm) {
        const auto index =
            static_cast<size_t>(std::ranges::mismatch(in_test, on_wasm).in1 - in_test.begin());
        if (index == std::max(in_test.size(), on_wasm.size())) return;
        const auto text = [&](const std::vector<Happening>& list) -> std::string {
            if (index == list.size()) return "missing";
            std::vector<std::string> head;
            for (const Value& value : list[index].head) head.push_back(show(value));
            return fmt::format("[{}] {} {}", show_address(list[index].contract, m_made.names),
                               join(head), show(list[index].data));
        };
        differ(fmt::format("{} {} is", noun, index + 1), text(in_test), text(on_wasm));
    }

    [[nodiscard]] std::optional<LedgerEntry> entry_before(const Bytes& key) const {
        const auto found = m_call.before.entries.find(key);
        return found == m_call.before.entries.end() ? std::nullopt : std::optional(found->second);
    }

    /// Without what cannot be equal: its code if that was replaced, and its time of writing.
    [[nodiscard]] std::optional<LedgerEntry> comparable(const Bytes& key, const KeyParts& parts,
                                                        std::optional<LedgerEntry> entry) const {
        if (!entry || (parts.kind == KeyKind::temporary_data &&
                       entry->live_until < m_call.before.info.sequence)) {
            return std::nullopt;
        }
        if (m_made.replaced.contains(parts.owner) && executable_of(key, *entry))
            set_executable(*entry, {});
        Bytes xdr = *entry->xdr;
        std::fill_n(xdr.begin(), sizeof(uint32_t), 0);
        return make_entry(std::move(xdr),
                          has_own_lifetime(parts) ? entry->live_until : std::nullopt);
    }

    /// The SDK chooses the lifetime of an instance that a test registers, and those of the asset
    /// contract's entries change with the protocol.
    [[nodiscard]] bool has_own_lifetime(const KeyParts& parts) const {
        const CapturedFrame& own = m_call.frames.front();
        const bool is_registered = own.function == constructor_name &&
                                   parts.data_key.kind == Value::Kind::instance_key &&
                                   parts.owner == contract_address(own.contract);
        return parts.kind != KeyKind::classic && !is_registered &&
               !asset_symbol(m_call.before, parts.owner);
    }

    /// An account that a stand-in signs for has one more signer, and may not have existed.
    [[nodiscard]] bool is_altered_account(const Bytes& key, const KeyParts& parts) const {
        const auto given = m_ran_on.entries.find(key);
        if (parts.kind != KeyKind::classic || given == m_ran_on.entries.end()) return false;
        const auto before = entry_before(key);
        return !before || *before->xdr != *given->second.xdr;
    }

    void compare_entries() {
        std::map<Bytes, std::optional<LedgerEntry>> on_wasm;
        std::set<Bytes> keys;
        for (const LedgerChange& change : m_outcome.changes) {
            if (key_kind(change.key) == KeyKind::code) continue;
            auto& entry = on_wasm[*keys.insert(m_made.as_in_test(change.key)).first];
            if (change.entry)
                entry = make_entry(m_made.as_in_test(*change.entry->xdr), change.entry->live_until);
        }
        for (const auto& [key, entry] : m_call.after) keys.insert(key);
        for (const Bytes& key : keys) {
            const KeyParts parts = read_key(key);
            if (parts.kind == KeyKind::code || is_nonce(key) ||
                m_made.mocks.contains(parts.owner) || is_altered_account(key, parts)) {
                continue;
            }
            const auto left_by = [&](const std::map<Bytes, std::optional<LedgerEntry>>& changes) {
                return comparable(key, parts,
                                  changes.contains(key) ? changes.at(key) : entry_before(key));
            };
            if (compare_entry(parts, left_by(m_call.after), left_by(on_wasm))) return;
        }
    }

    /// Returns whether they differ.
    bool compare_entry(const KeyParts& parts, const std::optional<LedgerEntry>& in_test,
                       const std::optional<LedgerEntry>& on_wasm) {
        const bool is_same_value =
            in_test && on_wasm ? *in_test->xdr == *on_wasm->xdr : !in_test && !on_wasm;
        if (is_same_value && (!in_test || in_test->live_until == on_wasm->live_until)) return false;
        const std::string owner = show_address(parts.owner, m_made.names);
        if (parts.kind == KeyKind::classic) {
            m_found.push_back(
                fmt::format("the balance of {} ends otherwise on Wasm than in the test", owner));
            return true;
        }
        const std::string entry = fmt::format("[{}] {}", owner, show(parts.data_key));
        if (is_same_value) {
            differ(entry + " lives until ledger", with_commas(in_test->live_until.value_or(0)),
                   with_commas(on_wasm->live_until.value_or(0)));
        } else if (in_test && on_wasm) {
            const auto [first, second] =
                differing_parts(entry_value(*in_test->xdr), entry_value(*on_wasm->xdr));
            differ(entry + " holds", show(first), show(second));
        } else {
            const auto text = [&](const std::optional<LedgerEntry>& left) {
                return left ? show(entry_value(*left->xdr)) : "absent";
            };
            differ(entry + " is", text(in_test), text(on_wasm));
        }
        return true;
    }

    /// Of two maps, only the keys whose values differ.
    static std::pair<Value, Value> differing_parts(const Value& first, const Value& second) {
        const auto without = [](Value value, const Value& other) {
            if (value.kind != other.kind ||
                (value.kind != Value::Kind::map && value.kind != Value::Kind::instance))
                return value;
            std::vector<Value> kept;
            for (size_t at = 0; at + 1 < value.items.size(); at += 2) {
                const auto pair = std::span(value.items).subspan(at, 2);
                if (std::ranges::search(other.items, pair).empty())
                    kept.insert(kept.end(), pair.begin(), pair.end());
            }
            return Value{.kind = Value::Kind::map, .items = std::move(kept)};
        };
        return {without(first, second), without(second, first)};
    }

    const CapturedCall& m_call;
    const Substitution& m_made;
    const Ledger& m_ran_on;
    const Outcome& m_outcome;
    std::vector<std::string> m_found;
};

}  // namespace

void add_deployed_aliases(const CapturedCall& call, const Outcome& outcome, Substitution& made) {
    auto next = call.frames.begin();
    for (const Bytes& xdr : outcome.diagnostics) {
        const auto event = call_event(xdr);
        if (!event || event->topics.at(2).text != constructor_name) continue;
        next =
            std::ranges::find(next, call.frames.end(), constructor_name, &CapturedFrame::function);
        if (next == call.frames.end()) return;
        made.aliases.emplace_back((next++)->contract, callee_in(*event));
    }
}

std::vector<std::string> differences_from_test(const CapturedCall& call, const Substitution& made,
                                               const Ledger& ran_on, const Outcome& outcome) {
    return DifferenceFinder(call, made, ran_on, outcome).run();
}

}  // namespace costprof::soroban

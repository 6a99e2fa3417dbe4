#include "soroban/host/history_log.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "soroban/host/shown_values.hpp"
#include "soroban/host/slices.hpp"
#include "soroban/host/val.hpp"
#include "soroban/spec/show.hpp"
#include "soroban/xdr/entries.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {
namespace {

using EffectKind = chain::Effect::Kind;

std::vector<chain::Effect> stored_values(const ParsedCase& parsed,
                                         const std::shared_ptr<const Names>& names) {
    std::vector<chain::Effect> stored;
    for (size_t slot = 0; slot < parsed.keys.size(); ++slot) {
        const KeyParts& parts = parsed.key_parts[slot];
        const auto& entry = parsed.state.entries[slot];
        if (!entry || parts.kind == KeyKind::classic || parts.kind == KeyKind::code ||
            parts.data_key.kind == Value::Kind::nonce) {
            continue;
        }
        const auto add = [&](const char* area, const Value& key, Value value) {
            stored.push_back({.contract = show_address(parts.owner, *names),
                              .value = value_tree(std::move(value), names)});
            stored.back().value.name = fmt::format("{} {}", area, show_value(key, *names));
        };
        Value value = entry_value(*entry->xdr);
        if (parts.data_key.kind != Value::Kind::instance_key) {
            add(parts.kind == KeyKind::temporary_data ? "temporary" : "persistent", parts.data_key,
                std::move(value));
            continue;
        }
        for (size_t key = 0; key < value.items.size(); key += 2)
            add("instance", value.items[key], std::move(value.items[key + 1]));
    }
    return stored;
}

}  // namespace

chain::Effect& HistoryLog::add(EffectKind kind, record::ContractId contract) {
    m_last_is_pending = false;
    m_sources.emplace_back();
    return m_history.effects.emplace_back(chain::Effect{
        .kind = kind,
        .boundaries = m_history.costs.size(),
        .contract = contract == record::no_contract ? "" : m_record.contracts[contract].name});
}

void HistoryLog::begin_invocation(std::shared_ptr<const Handles> handles) {
    m_handles.push_back(std::move(handles));
}

void HistoryLog::enter_frame() {
    m_frames.push_back(m_history.effects.size());
}

void HistoryLog::leave_frame(bool failed) {
    if (failed) add(EffectKind::rollback, record::no_contract).index = m_frames.back();
    m_frames.pop_back();
}

void HistoryLog::store(const hosts::StorageUse& use, record::ContractId contract,
                       const WasmCall* call) {
    if (use.kind != hosts::UseKind::write && use.kind != hosts::UseKind::remove) return;
    add(use.kind == hosts::UseKind::write ? EffectKind::write : EffectKind::removal, contract);
    m_sources.back() = {std::string(view(use.area)), to_bytes(view(use.key)),
                        std::string(view(use.key_text))};
    if (call != nullptr) {
        m_sources.back().arguments.assign(call->arguments.begin(), call->arguments.end());
        m_sources.back().invocation = call->invocation;
    }
    m_last_is_pending = true;
}

void HistoryLog::emit(record::ContractId contract) {
    add(EffectKind::event, contract);
    m_last_is_pending = true;
}

void HistoryLog::end_function(bool failed) {
    if (!std::exchange(m_last_is_pending, false) || !failed) return;
    m_history.effects.pop_back();
    m_sources.pop_back();
}

void HistoryLog::authorise(const AuthLog::Request& request) {
    const AuthLog::Caller& callee = request.stack.back();
    chain::Effect& effect = add(EffectKind::authorisation, callee.contract);
    effect.value = {
        .name = request.signer,
        .text = fmt::format("{} {}.{}", request.failed ? "did not authorise" : "authorised",
                            effect.contract, printable(callee.function))};
}

void HistoryLog::raise() {
    m_last_failure = m_history.effects.size();
    add(EffectKind::failure, record::no_contract);
}

void HistoryLog::catch_failure(size_t number) {
    m_history.effects[m_last_failure].is_caught = true;
    m_history.effects[m_last_failure].index = number;
}

void HistoryLog::read_objects(const hosts::Objects& objects) {
    std::set<uint32_t> wanted;
    for (const auto& handles : m_handles) {
        for (const uint32_t handle : handles->objects()) wanted.insert(handle);
    }
    for (size_t bytes = 0; !wanted.empty() && bytes < max_object_bytes;) {
        const auto next = m_objects.size() % 2 == 0 ? wanted.begin() : std::prev(wanted.end());
        const uint32_t handle = wanted.extract(next).value();
        const ByteView xdr = view(objects.read(objects.host, val::object(handle)));
        m_objects[handle] = to_bytes(xdr);
        bytes += xdr.size();
    }
}

void HistoryLog::describe_write(chain::Effect& effect, const Source& source,
                                const Names& names) const {
    std::string key = source.key.empty() ? source.key_text : show_value(source.key, names);
    if (source.arguments.size() > 1) {
        if (const auto small = small_value(source.arguments[0])) key = show_value(*small, names);
        if (effect.kind == EffectKind::write) {
            effect.value = m_history.read(source.invocation, source.arguments[1])
                               .value_or(chain::ShownValue{.text = "…"});
        }
    }
    effect.value.name = fmt::format("{} {}", source.area, key);
}

void HistoryLog::finish(const ParsedCase& parsed, const Diagnostics& diagnostics,
                        const Names& names, const std::vector<std::optional<size_t>>& caught) {
    const auto kept_names = std::make_shared<const Names>(names);
    m_history.stored = stored_values(parsed, kept_names);
    m_history.read = [kept_names, handles = std::move(m_handles), objects = std::move(m_objects)](
                         uint32_t invocation,
                         engine::Cell cell) -> std::optional<chain::ShownValue> {
        const auto object = [&](uint32_t handle) -> std::optional<Value> {
            const auto known = objects.find(handle);
            if (known == objects.end() || known->second.empty()) return std::nullopt;
            return read_value(known->second);
        };
        std::optional<Value> value = handles.at(invocation)->read(object, cell);
        if (!value) return std::nullopt;
        return value_tree(std::move(*value), kept_names);
    };

    // A loop that emits can outgrow the host's diagnostics.
    const std::vector<size_t> events = diagnostics.events();
    const bool has_events = std::cmp_equal(
        std::ranges::count(m_history.effects, EffectKind::event, &chain::Effect::kind),
        events.size());
    size_t event = 0;
    for (size_t index = 0; index < m_sources.size(); ++index) {
        chain::Effect& effect = m_history.effects[index];
        if (effect.kind == EffectKind::write || effect.kind == EffectKind::removal) {
            describe_write(effect, m_sources[index], names);
        } else if (effect.kind == EffectKind::event) {
            effect.value.text = has_events ? diagnostics.emitted(events[event++]).text : "…";
        } else if (effect.kind == EffectKind::authorisation) {
            effect.value.name = show_address(effect.value.name, names);
        } else if (effect.is_caught) {
            effect.index = *effect.index < caught.size() ? caught[*effect.index] : std::nullopt;
        }
    }
}

}  // namespace costprof::soroban::host

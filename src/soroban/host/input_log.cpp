#include "soroban/host/input_log.hpp"

#include <fmt/format.h>

#include "soroban/host/handles.hpp"
#include "soroban/host/linear_memory.hpp"
#include "soroban/host/val.hpp"
#include "soroban/spec/mismatch.hpp"
#include "soroban/spec/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {

namespace {

bool is_contract_call(std::string_view function) {
    return function == "call" || function == "try_call";
}

bool takes_item(std::string_view function) {
    return function == "vec_get" || function == "vec_front" || function == "vec_back" ||
           function == "map_get" || function == "map_key_by_pos" || function == "map_val_by_pos";
}

/// An access's key is its area, a space, and the key itself.
std::pair<std::string, std::string> area_and_key(const record::StorageAccess& access) {
    const size_t space = access.key.find(' ');
    return {access.key.substr(0, space), access.key.substr(space + 1)};
}

/// The last ledger in which a temporary entry lived, if it has expired.
std::optional<uint32_t> expiry_of(const EndedRun& run, const std::string& contract,
                                  const std::string& key) {
    const Ledger& ledger = run.parsed.run.ledger;
    for (const auto& [xdr, entry] : ledger.entries) {
        if (entry.live_until.value_or(UINT32_MAX) >= ledger.info.sequence) continue;
        const KeyParts parts = read_key(xdr);
        if (parts.kind == KeyKind::temporary_data && parts.owner == contract &&
            show_value(parts.data_key, run.names) == key) {
            return entry.live_until;
        }
    }
    return std::nullopt;
}

std::optional<Mismatch> bad_argument_of(const EndedRun& run, record::CodeId code,
                                        const std::string& function,
                                        const std::vector<engine::Cell>& arguments) {
    const Spec spec = readable_spec(*run.record.codes[code].bytes);
    const SpecFunction* declared = spec.find_function(function);
    if (declared == nullptr) return std::nullopt;
    std::vector<Value> values;
    for (const engine::Cell argument : arguments) {
        std::optional<Value> value = read_host_value(run.objects, argument);
        if (!value) break;
        values.push_back(std::move(*value));
    }
    return find_mismatch(values, *declared, spec, run.names);
}

}  // namespace

bool InputLog::needs_handle(std::string_view function) {
    return function == "get_contract_data" || is_contract_call(function) || takes_item(function);
}

void InputLog::called(record::ContractId contract, std::string function) {
    m_callee = {contract, std::move(function)};
}

void InputLog::take(Last last, engine::Cell result, uint32_t handle) {
    m_last = last;
    m_last_access = m_access;
    m_own_value = result;
    m_value = val::with_handle(result, handle);
    m_unpacking.clear();
}

void InputLog::left_host(std::string_view function, std::span<const engine::Cell> given,
                         std::optional<engine::Cell> result, uint32_t handle) {
    if (function == "fail_with_error" || function == "log_from_linear_memory") return;
    if (function.ends_with("map_unpack_to_linear_memory") && given[0] == m_own_value) {
        m_unpacking.assign(given.begin(), given.end());
    } else if (!result) {
        const bool needs_entry =
            function == "get_contract_data" || function.starts_with("extend_contract_data_ttl");
        take(needs_entry ? Last::absent : Last::nothing, 0, 0);
    } else if (function == "has_contract_data") {
        take(*result == val::false_value ? Last::absent : Last::nothing, 0, 0);
    } else if (function == "get_contract_data") {
        take(Last::stored, *result, handle);
    } else if (is_contract_call(function)) {
        take(val::is_error(*result) ? Last::nothing : Last::returned, *result, handle);
        m_last_callee = std::move(m_callee);
    } else if (takes_item(function)) {
        m_item = val::with_handle(*result, handle);
    } else if (m_last == Last::absent || m_value == val::void_value) {
        // The contract went on without a value, so the lack of it did not end the call.
        m_last = Last::nothing;
    }
}

void InputLog::read_wanted_fields(ByteView memory) {
    if (!m_unpacking.empty()) m_wanted_fields = unpacked_fields(m_unpacking, memory);
}

std::string InputLog::absence(const EndedRun& run) const {
    const record::StorageAccess& access = run.record.storage[m_last_access];
    const auto [area, key] = area_and_key(access);
    const std::string& owner = run.record.contracts[access.contract].address;
    if (const auto expiry = area == "temporary" ? expiry_of(run, owner, key) : std::nullopt) {
        const uint32_t now = run.parsed.run.ledger.info.sequence;
        return fmt::format(
            "The temporary entry `{}` had expired: it lived until ledger {}, and this is ledger {}",
            key, with_commas(*expiry), with_commas(now));
    }
    return fmt::format("The key `{}` is absent from {} storage", key, area);
}

void InputLog::describe_value(const EndedRun& run, record::Inputs& inputs) const {
    const std::optional<Value> value = read_host_value(run.objects, m_value);
    if (!value) return;
    const std::string shown = value_with_type(*value, run.names);
    if (m_last == Last::stored) {
        const auto [area, key] = area_and_key(run.record.storage[m_last_access]);
        inputs.stored = fmt::format("The {} key `{}` holds {}", area, key, shown);
    } else {
        inputs.returned = printable(fmt::format("`{}.{}` returned {}",
                                                run.record.contracts[m_last_callee.first].name,
                                                m_last_callee.second, shown));
    }
    inputs.is_void = value->kind == Value::Kind::nothing;
    for (const std::string& field : m_wanted_fields) {
        if (value->field(field) == nullptr) inputs.missing_fields.push_back(printable(field));
    }
}

record::Inputs InputLog::describe(const EndedRun& run, record::ContractId contract,
                                  const std::string& function) const {
    record::Inputs inputs;
    if (m_last == Last::absent) inputs.absent = absence(run);
    if (m_last == Last::stored || m_last == Last::returned) describe_value(run, inputs);
    if (const auto item = m_item ? read_host_value(run.objects, *m_item) : std::nullopt) {
        inputs.item = "The item is " + value_with_type(*item, run.names);
    }
    const record::CodeId code = run.record.contracts[contract].code;
    if (const auto mismatch = bad_argument_of(run, code, function, arguments)) {
        inputs.bad_argument = mismatch->text;
        inputs.is_bad_item = mismatch->is_item;
    }
    return inputs;
}

}  // namespace costprof::soroban::host

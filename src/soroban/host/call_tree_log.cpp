#include "soroban/host/call_tree_log.hpp"

#include "soroban/spec/show.hpp"
#include "support/text.hpp"

namespace costprof::soroban::host {

std::optional<size_t> CallTreeLog::add_row(record::CallTreeRow row, record::ContractId contract,
                                           record::NodeId node) {
    if (m_record.call_tree.size() == max_rows) {
        ++m_record.call_tree_dropped;
        return std::nullopt;
    }
    row.depth = static_cast<uint32_t>(m_open.size());
    if (contract != record::no_contract) row.contract = m_record.contracts[contract].name;
    m_record.call_tree.push_back({std::move(row), node});
    return m_record.call_tree.size() - 1;
}

bool CallTreeLog::enter(Call call, size_t mark) {
    const auto row = add_row({.function = call.function}, call.contract, call.node);
    m_open.push_back({std::move(call), row, m_events.size(), mark});
    return row.has_value();
}

bool CallTreeLog::leave(const std::optional<HostError>& error, uint64_t cpu, size_t mark) {
    LoggedCall logged = std::move(m_open.back());
    m_open.pop_back();
    if (error) {
        for (LoggedEvent& event : std::span(m_events).subspan(logged.first_event))
            event.is_rolled_back = true;
    }
    if (!logged.row) return false;
    record::CallTreeRow& row = m_record.call_tree[*logged.row].fact;
    row.cpu = cpu - logged.call.cpu;
    row.failed = error.has_value();
    if (error) {
        row.result = error->text();
    } else {
        logged.result_mark = mark;
    }
    m_ended.push_back(std::move(logged));
    return !error;
}

void CallTreeLog::emit(record::ContractId contract, record::NodeId node) {
    m_events.push_back({node, add_row({.kind = record::CallTreeRow::Kind::event}, contract, node)});
}

void CallTreeLog::add_values(const LoggedCall& logged, const Diagnostics& diagnostics,
                             const Directory& directory) {
    record::CallTreeRow& row = m_record.call_tree[logged.row.value()].fact;
    const Spec& spec = directory.spec_at(m_record.contracts[logged.call.contract].address);
    const SpecFunction* declared = spec.find_function(row.function);

    const auto arguments =
        diagnostics.argument_values(logged.call_mark, logged.call.argument_count);
    const bool are_named = declared && arguments && declared->inputs.size() == arguments->size();
    std::vector<std::string> shown;
    for (size_t index = 0; arguments && index < arguments->size(); ++index) {
        const SpecField* input = are_named ? &declared->inputs[index] : nullptr;
        shown.push_back((input ? printable(input->name) + ": " : "") +
                        show_typed((*arguments)[index], input ? &input->type : nullptr, spec,
                                   directory.names()));
    }
    row.arguments = arguments ? join(shown) : "…";

    if (!logged.result_mark) return;
    const auto result = diagnostics.result_value(*logged.result_mark);
    const SpecType* type = declared && declared->output ? &*declared->output : nullptr;
    row.result = result ? show_typed(*result, type, spec, directory.names()) : "…";
}

void CallTreeLog::add_texts(const Diagnostics& diagnostics, const Directory& directory) {
    for (const LoggedCall& logged : m_ended) add_values(logged, diagnostics, directory);
    // The host logs no event that it failed to make.
    const std::vector<size_t> positions = diagnostics.events();
    for (size_t index = 0; index < m_events.size(); ++index) {
        const LoggedEvent& event = m_events[index];
        if (!event.row) break;
        record::CallTreeRow& row = m_record.call_tree[*event.row].fact;
        row.failed = event.is_rolled_back;
        row.arguments =
            positions.size() == m_events.size() ? diagnostics.emitted(positions[index]).text : "…";
    }
}

std::vector<record::NodeId> CallTreeLog::emitters() const {
    std::vector<record::NodeId> nodes;
    for (const LoggedEvent& event : m_events) {
        if (!event.is_rolled_back) nodes.push_back(event.node);
    }
    return nodes;
}

}  // namespace costprof::soroban::host

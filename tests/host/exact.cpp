#include "host/exact.hpp"

#include <gtest/gtest.h>

#include "support/text.hpp"
#include "testing/reference.hpp"

namespace costprof::testing {
namespace {

std::string node_title(const record::Record& record, record::NodeId id) {
    const record::Node& node = record.node(id);
    switch (node.kind) {
        case record::NodeKind::function:
            return record.contracts[node.contract].name + "#" + std::to_string(node.function);
        case record::NodeKind::builtin:
            return record.contracts[node.contract].name + "." + node.name;
        default:
            return node.name;
    }
}

void expect_sums(const record::Record& record) {
    record::Cost sum;
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        record::Cost by_type;
        for (const auto& [type, cost] : record.node(id).by_cost_type) by_type += cost;
        EXPECT_EQ(by_type, record.node(id).charged);
        EXPECT_LE(by_type.memory, record.totals.memory);
        sum += by_type;
        for (const auto& instruction : record.instruction_costs(id)) sum.cpu += instruction.billed;
    }
    EXPECT_EQ(sum.cpu, record.totals.cpu);
    EXPECT_EQ(sum.memory, record.totals.memory);

    uint64_t placed = 0;
    uint64_t to_place = 0;
    for (const record::Node& node : record.nodes()) placed += node.fee;
    for (const record::FeePart& part : record.facts.fee)
        to_place += part.of_instructions ? 0 : part.amount;
    EXPECT_EQ(placed, to_place);
}

}  // namespace

std::string Recorded::path(record::NodeId node) const {
    const record::NodeId parent = record.node(node).parent;
    return (parent == record::root_node ? "" : path(parent) + ";") + node_title(record, node);
}

std::vector<std::string> Recorded::paths() const {
    std::vector<std::string> all;
    for (record::NodeId id = 1; id < record.nodes().size(); ++id) all.push_back(path(id));
    return all;
}

const record::Node& Recorded::at(const std::string& wanted) const {
    for (record::NodeId id = 1; id < record.nodes().size(); ++id) {
        if (path(id) == wanted) return record.node(id);
    }
    throw std::runtime_error("no node " + wanted + " among\n" + join(paths(), "\n"));
}

std::string Recorded::stack_of(const record::Failure& failure) const {
    std::vector<std::string> titles;
    titles.reserve(failure.stack.size());
    for (const record::StackFrame& frame : failure.stack) {
        titles.push_back(node_title(record, frame.node));
    }
    return join(titles, ";");
}

Recorded profile(const soroban::Case& run, const soroban::Names& names, bool trace,
                 const chain::Session& session) {
    Recorded profiled;
    profiled.outcome =
        soroban::profile_case(run, names, {.trace = trace}, session, profiled.record);
    EXPECT_EQ(profiled.record.totals, profiled.outcome.totals);
    EXPECT_EQ(profiled.record.failure.has_value(), !profiled.outcome.result.has_value());
    expect_sums(profiled.record);
    return profiled;
}

std::vector<Recorded> profile_exactly(std::span<const soroban::Case> cases,
                                      const soroban::Names& names) {
    const std::vector<ReferenceOutcome> reference = run_reference(cases);
    std::vector<Recorded> all;
    for (size_t i = 0; i < cases.size(); ++i) {
        SCOPED_TRACE("case " + std::to_string(i));
        // Every other one is traced, which must cost nothing either.
        all.push_back(profile(cases[i], names, i % 2 == 0));
        EXPECT_EQ(differences(all.back().outcome, reference.at(i)), "");
    }
    return all;
}

Recorded profile_exactly(const soroban::Case& run, const soroban::Names& names) {
    return std::move(profile_exactly(std::span(&run, 1), names).front());
}

}  // namespace costprof::testing

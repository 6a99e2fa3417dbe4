#include "icp/harness.hpp"

#include <gtest/gtest.h>

#include "icp/steps/icp_chain.hpp"
#include "scenario/words.hpp"
#include "support/error.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {
namespace {

std::string import_text(const std::string& import, bool is_wasm64) {
    const size_t name_end = import.find_first_of(" :");
    std::string types;
    std::string_view role = "param";
    for (const char letter : import.substr(name_end)) {
        if (letter == ':') role = "result";
        if (letter == ':' || letter == ' ') continue;
        const bool is_wide = letter == 'I' || (letter == 'a' && is_wasm64);
        types += fmt::format(" ({} {})", role, is_wide ? "i64" : "i32");
    }
    return fmt::format("(import \"ic0\" \"{0}\" (func ${0}{1}))\n", import.substr(0, name_end),
                       types);
}

scenario::Call call_of(const std::string& method, const std::string& arguments) {
    scenario::Call call = scenario::call_named(method);
    if (!arguments.empty()) call.arguments.words = {arguments};
    return call;
}

void expect_sums_to_totals(const record::Record& record) {
    record::Cost sum;
    for (record::NodeId id = 0; id < record.nodes().size(); ++id) {
        sum += record.node(id).charged;
        for (const record::InstructionCost& cost : record.instruction_costs(id))
            sum.cpu += cost.billed;
    }
    EXPECT_EQ(sum.cpu, record.totals.cpu);
    EXPECT_EQ(sum.memory, record.totals.memory);
}

}  // namespace

std::filesystem::path example_canister(std::string_view name) {
    return example(fmt::format("canisters/{}", name));
}

std::string canister_text(const std::vector<std::string>& imports, std::string_view fields,
                          bool is_wasm64) {
    std::string text = "(module\n";
    for (const std::string& import : imports) text += import_text(import, is_wasm64);
    return fmt::format("{}(memory {} 1)\n{})", text, is_wasm64 ? "i64" : "", fields);
}

uint64_t fee_for(const record::Record& record, std::string_view title) {
    for (const record::FeePart& part : record.facts.fee) {
        if (part.title == title) return part.amount;
    }
    return 0;
}

PlanFixture& PlanFixture::add(scenario::ModuleFile module) {
    if (plan.target.empty()) plan.target = module.name;
    plan.modules.push_back(std::move(module));
    return *this;
}

PlanFixture& PlanFixture::example(const std::string& name, const std::string& init) {
    add({.name = name, .file = example_canister(name)});
    if (!init.empty()) plan.modules.back().init = scenario::Arguments{.words = {init}};
    return *this;
}

PlanFixture& PlanFixture::canister(const std::string& name, const std::vector<std::string>& imports,
                                   std::string_view fields) {
    const Bytes module = wat(canister_text(imports, fields), true);
    return add({.name = name, .file = folder.write(name + ".wasm", as_text(module))});
}

PlanFixture& PlanFixture::profile(const std::string& method, const std::string& arguments) {
    scenario::Call call = call_of(method, arguments);
    call.profile = call.function;
    return step(std::move(call));
}

PlanFixture& PlanFixture::before(const std::string& method, const std::string& arguments) {
    return step(call_of(method, arguments));
}

PlanFixture& PlanFixture::step(decltype(scenario::Step::action) action) {
    plan.steps.push_back({std::move(action)});
    return *this;
}

std::vector<chain::ProfiledCall> PlanFixture::calls() {
    session.on_warning = [this](const std::string& warning) { warnings.push_back(warning); };
    std::vector<chain::ProfiledCall> profiled;
    chain::run_steps(*icp::open_chain(plan, session), session, [&](chain::ProfiledCall call) {
        record::Facts& facts = call.record.facts;
        if (finds_cost && chain::ran_out(call.record)) {
            facts.found_cost = chain::find_cost(*call.call, facts.limits, session);
        }
        expect_sums_to_totals(call.record);
        profiled.push_back(std::move(call));
    });
    return profiled;
}

std::vector<record::Record> PlanFixture::run() {
    std::vector<record::Record> records;
    for (chain::ProfiledCall& call : calls()) records.push_back(std::move(call.record));
    return records;
}

record::Record PlanFixture::run_one() {
    std::vector<record::Record> records = run();
    EXPECT_EQ(records.size(), 1U);
    return std::move(records.at(0));
}

std::vector<std::string> PlanFixture::outcomes() {
    std::vector<std::string> texts;
    for (const record::Record& record : run()) {
        texts.push_back(record.failure ? record.failure->error : *record.facts.result);
    }
    return texts;
}

std::string PlanFixture::input_error() {
    try {
        run();
        return "";
    } catch (const InputError& error) {
        return spell_settings(error.what(), Spelling::flag);
    }
}

}  // namespace costprof::testing

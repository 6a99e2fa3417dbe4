// canbench's own figures, beside those that it recorded.

#include <fmt/core.h>

#include <algorithm>

#include "report/sections/suite.hpp"
#include "report/wording.hpp"
#include "support/text.hpp"

namespace costprof::report {
namespace {

using record::Measurement;

Span change_cell(const Measurement& measured, const Measurement* recorded) {
    if (recorded == nullptr) return {"new", Tone::dim};
    if (measured == *recorded) return {"equal", Tone::good};
    std::vector<std::string> changes;
    const auto add = [&](std::string_view unit, uint64_t Measurement::* figure) {
        const uint64_t base = recorded->*figure;
        const uint64_t next = measured.*figure;
        if (base == next) return;
        const std::string share = unit.empty() ? relative_change(base, next) : "";
        changes.push_back(fmt::format("{}{}{}", signed_change(base, next), unit,
                                      share.empty() ? "" : " (" + share + ")"));
    };
    add("", &Measurement::instructions);
    add(" heap", &Measurement::heap_increase);
    add(" stable", &Measurement::stable_memory_increase);
    return {join(changes), Tone::warning};
}

void add_benchmark_rows(Table& table, const profile::SuiteCall& call, bool is_compared) {
    const auto add = [&](const std::string& scope, const Measurement& measured,
                         const Measurement* recorded) {
        table.rows.push_back(
            {{scope.empty() ? call.test : ""},
             {scope},
             number_cell(measured.instructions),
             number_cell(measured.heap_increase, Tone::dim),
             number_cell(measured.stable_memory_increase, Tone::dim),
             scope.empty() ? number_cell(call[profile::Figure::cpu], Tone::dim) : Span{},
             is_compared ? change_cell(measured, recorded) : Span{}});
    };
    if (!call.canbench) {
        table.rows.push_back({{call.test}, {}, {}, {}, {}, {}, {call.outcome, Tone::bad}});
        return;
    }
    add("", call.canbench->total, call.recorded ? &call.recorded->total : nullptr);
    for (const auto& [name, scope] : call.canbench->scopes) {
        const bool is_recorded = call.recorded && call.recorded->scopes.contains(name);
        add(name, scope, is_recorded ? &call.recorded->scopes.at(name) : nullptr);
    }
    if (!call.recorded) return;
    for (const auto& [name, scope] : call.recorded->scopes) {
        if (!call.canbench->scopes.contains(name))
            table.rows.push_back({{}, {name}, {}, {}, {}, {}, {"gone", Tone::warning}});
    }
}

}  // namespace

Section benchmarks_verdict(const profile::Suite& suite) {
    Line line{{counted(suite.tests, "benchmark") + " ran.", Tone::good}};
    if (!suite.failed_tests.empty()) {
        line = {{fmt::format("{} of {} failed.", with_commas(suite.failed_tests.size()),
                             counted(suite.tests, "benchmark")),
                 Tone::bad}};
    }
    uint64_t recorded = 0;
    uint64_t equal = 0;
    for (const profile::SuiteCall& call : suite.calls) {
        if (call.recorded) ++recorded;
        if (call.recorded && call.is_reproduced()) ++equal;
    }
    if (recorded != 0) {
        line.push_back(
            {fmt::format(" {} of the {} in {} are equal to the unit.", with_commas(equal),
                         with_commas(recorded), suite.benchmarks.value().results_file),
             equal == recorded ? Tone::plain : Tone::warning});
    }
    return {"", {Paragraph{std::move(line)}}};
}

Section benchmarks_section(const profile::Suite& suite) {
    const std::string& file = suite.benchmarks.value().results_file;
    Table table{{{"Benchmark", Column::code},
                 {"Scope"},
                 {"Instructions", Column::number},
                 {"Heap pages", Column::number},
                 {"Stable pages", Column::number},
                 {"Whole message", Column::number},
                 {file.empty() ? "" : "Against the recorded"}}};
    for (const profile::SuiteCall& call : suite.calls)
        add_benchmark_rows(table, call, !file.empty());
    Section section{"As canbench measures them (" + chain_of(suite.merged) + ")"};
    section.show(std::move(table), SIZE_MAX);
    if (!std::ranges::all_of(suite.calls, &profile::SuiteCall::is_reproduced))
        section.say("Another Rust version than the one that recorded them also changes them.",
                    Tone::dim);
    return section;
}

}  // namespace costprof::report

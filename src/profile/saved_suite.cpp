#include "profile/json_text.hpp"
#include "profile/suite.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::profile {
namespace {

constexpr int suite_version = 1;

/// The first three figures are a call's `totals`, and the others are among its `resources`.
constexpr std::array<std::pair<const char*, const char*>, all_figures.size()> figure_keys{{
    {"totals", "cpu"},
    {"totals", "memory"},
    {"totals", "fee"},
    {"resources", "write_entries"},
    {"resources", "write_bytes"},
    {"resources", "code_bytes"},
}};

OrderedJson measurement_json(const record::Measurement& measured) {
    return {{"instructions", measured.instructions},
            {"heap_increase", measured.heap_increase},
            {"stable_memory_increase", measured.stable_memory_increase}};
}

void add_benchmark_json(OrderedJson& json, const SuiteCall& call) {
    if (call.canbench) {
        json["canbench"] = measurement_json(call.canbench->total);
        for (const auto& [name, scope] : call.canbench->scopes)
            json["scopes"][name] = measurement_json(scope);
    }
    if (call.recorded) json["recorded"] = measurement_json(call.recorded->total);
}

OrderedJson suite_call_json(const Suite& suite, const SuiteCall& call) {
    OrderedJson json{{"test", call.test},
                     {"package", call.package},
                     {"call", call.call},
                     {"status", call.failed ? "failed" : "ok"},
                     {"reproduced", call.is_reproduced()},
                     {"mocked", !call.mocks.empty()},
                     {"totals",
                      {{"cpu", call[Figure::cpu]},
                       {"memory", call[Figure::memory]},
                       {"fee", call[Figure::fee]}}},
                     {call.failed ? "label" : "result", call.outcome}};
    const auto add_if_any = [&](const char* key, const auto& value) {
        if (!value.empty()) json[key] = value;
    };
    add_if_any("message", call.message);
    add_if_any("place", call.place);
    add_if_any("differences", call.differences);
    add_if_any("over_limits", call.excesses);
    add_if_any("mocks", call.mocks);
    add_if_any("stand_ins", call.stand_ins);
    add_benchmark_json(json, call);
    for (size_t index = 0; index < call.used.size(); ++index) {
        json["resources"][suite.limits.at(index).key] = call.used[index];
    }
    return json;
}

SuiteCall read_suite_call(const nlohmann::json& json) {
    SuiteCall call{.package = json.value("package", ""),
                   .test = json.at("test"),
                   .call = json.at("call"),
                   .failed = json.at("status") != "ok"};
    call.outcome = json.value(call.failed ? "label" : "result", call.failed ? "[failed]" : "");
    for (size_t index = 0; index < figure_keys.size(); ++index) {
        const auto [group, key] = figure_keys.at(index);
        if (!json.contains(group) || !json.at(group).contains(key)) continue;
        const nlohmann::json& amount = json.at(group).at(key);
        if (!amount.is_number_unsigned()) throw InputError("'{}' is not a whole number", key);
        call.figures.at(index) = amount;
    }
    if (json.contains("canbench"))
        call.canbench.emplace().total.instructions = json.at("canbench").at("instructions");
    if (!call.figures.front()) throw InputError("a call has no totals");
    return call;
}

}  // namespace

std::string to_json(const Suite& suite) {
    OrderedJson json{{"format_version", suite_version},
                     {"kind", "suite"},
                     {"tests", suite.tests},
                     {"passed", suite.passed},
                     {"whole", suite.is_whole},
                     {"failed_tests", OrderedJson::array()},
                     {"not_profiled", suite.not_profiled},
                     {"warnings", suite.warnings},
                     {"limits", OrderedJson::object()},
                     {"coverage", OrderedJson::array()},
                     {"advice", OrderedJson::array()},
                     {"calls", OrderedJson::array()}};
    for (const FailedTest& test : suite.failed_tests) {
        json["failed_tests"].push_back({{"test", test.test},
                                        {"package", test.package},
                                        {"last_call", test.last_call},
                                        {"command", test.command}});
    }
    for (const record::Resource& limit : suite.limits) json["limits"][limit.key] = limit.limit;
    for (const CoveredFile& file : suite.coverage) {
        OrderedJson costs = OrderedJson::array();
        for (const auto& [line, total] : file.costs) {
            costs.push_back({{"line", line},
                             {"cpu", total[Metric::cpu]},
                             {"memory", total[Metric::memory]},
                             {"fee", total[Metric::fee]}});
        }
        json["coverage"].push_back({{"file", file.path},
                                    {"lines", file.runs.size()},
                                    {"run", file.lines_run()},
                                    {"costs", std::move(costs)}});
    }
    for (const auto& [advice, place, call, test] : suite.advice) {
        const auto [cpu, memory, fee] = advice.saves;
        json["advice"].push_back({{"kind", advice.kind},
                                  {"message", advice.message},
                                  {"saves", {{"cpu", cpu}, {"memory", memory}, {"fee", fee}}},
                                  {"measured", advice.measured},
                                  {"place", place},
                                  {"call", call},
                                  {"test", test}});
    }
    for (const SuiteCall& call : suite.calls) json["calls"].push_back(suite_call_json(suite, call));
    return lay_out_json(json);
}

std::optional<Suite> suite_from_json(std::string_view text, std::string_view origin) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (!json.is_object() || !json.contains("kind") || json.at("kind") != "suite")
        return std::nullopt;
    if (!json.contains("format_version") || json.at("format_version") != suite_version) {
        throw InputError("{} is a suite of another version than {}; update the profiler",
                         printable(origin), suite_version);
    }
    try {
        Suite suite;
        for (const nlohmann::json& call : json.at("calls"))
            suite.calls.push_back(read_suite_call(call));
        return suite;
    } catch (const std::exception& error) {
        throw InputError("the suite {} is damaged ({}); save it again", printable(origin),
                         printable(error.what()));
    }
}

}  // namespace costprof::profile
